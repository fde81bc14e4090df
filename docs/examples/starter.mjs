#!/usr/bin/env node
// @ts-check
// A bot to hand in, for any Parlor game. Replace choose(). Needs Node 18 and nothing else.
//
// Parlor writes a question to stdin and reads the action from stdout, each as one line of JSON.
// So print nothing else there. Debug on stderr: console.error(view).

/** @typedef {Record<string, any>} Json */

/**
 * The action to play.
 * @param {Json} view what this seat may know
 * @param {Json[]} options its legal actions
 * @param {Json} question also has game, match, seat, time_ms, and the events since the last question
 * @returns {Json | Promise<Json>}
 */
// eslint-disable-next-line no-unused-vars
function choose(view, options, question) {
  return options[Math.floor(Math.random() * options.length)];
}

/**
 * The lines of stdin, parsed. Node's own readline may also end a line at a character within a string.
 * @returns {AsyncGenerator<Json>}
 */
async function* messages() {
  let line = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const parts = chunk.split('\n');
    const unfinished = parts.pop();
    for (const part of parts) {
      yield JSON.parse(line + part);
      line = '';
    }
    line += unfinished;
  }
}

const input = messages();
for await (const question of input) {
  if (question.options === null) {
    console.log(JSON.stringify({ request: 'options' })); // Over 1,000 come only on request.
    const { done, value } = await input.next();
    if (done) break;
    question.options = value.options;
  }
  console.log(JSON.stringify(await choose(question.view, question.options, question)));
}
