#!/usr/bin/env node
// @ts-check
// A Parlor bot for any game. Replace choose() to make it yours. Needs Node 18 and nothing else.
//
//     node bot.mjs                     plays the games that it is given
//     node bot.mjs GAME [TEAM/NAME]    first challenges that bot (a house bot if you name none)
//
// PARLOR_URL names the server. Without PARLOR_TOKEN, it signs up and keeps its token in this folder.
import { createHash, createHmac, randomBytes, randomInt } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {Record<string, any>} Json */

/**
 * The action to play.
 * @param {string} game
 * @param {Json} view what this seat may know
 * @param {Json[]} options its legal actions
 * @returns {Json | Promise<Json>}
 */
function choose(game, view, options) {
  return options[randomInt(options.length)];
}

/**
 * An env file may leave quotes and a carriage return on a value.
 * @type {(name: string) => string}
 */
const setting = (name) => (process.env[name] ?? '').trim().replace(/^["']|["']$/g, '');

const url = (setting('PARLOR_URL') || 'http://127.0.0.1:8080').replace(/\/+$/, '');
const tokenFile = `${basename(process.argv[1])} ${url}`.replace(/\W+/g, '-') + '.token';
let token = setting('PARLOR_TOKEN');
let polling = false; // Set once a proxy has held a stream back.

/** A failure after which it is worth trying again. */
class Outage extends Error {}

/** @type {(failure: any) => never} */
const outage = (failure) => {
  throw new Outage(failure.cause?.message ?? failure.message);
};

/** @type {(why: string) => never} */
const stop = (why) => {
  console.error(why);
  process.exit(1);
};

/** @type {(path: string, body: Json | undefined, signal: AbortSignal) => Promise<Response>} */
async function request(path, body, signal) {
  const [method, headers] = [body ? 'POST' : 'GET', { authorization: `Bearer ${token}` }];
  const reply = await fetch(url + path, { method, headers, signal, body: JSON.stringify(body) }).catch(outage);
  if (reply.status === 429 || reply.status >= 500) throw new Outage(await reply.text().catch(outage));
  return reply;
}

/**
 * The status and the JSON of a reply. It is a POST if there is a body.
 * @type {(path: string, body?: Json) => Promise<[number, any]>}
 */
async function call(path, body) {
  const reply = await request(path, body, AbortSignal.timeout(60_000));
  const text = await reply.text().catch(outage);
  try {
    return [reply.status, JSON.parse(text || 'null')];
  } catch {
    stop(`${url}${path} answers ${reply.status}, and not as Parlor does. Is PARLOR_URL right?`);
  }
}

/**
 * The JSON of a reply that cannot be refused while the token is good.
 * @type {(path: string) => Promise<any>}
 */
async function read(path) {
  const [status, json] = await call(path);
  return status === 200 ? json : stop(`${url}${path} answers ${status}. Are the address and the token right?`);
}

/**
 * A stream's lines, after an empty one that says it is open. A quiet one is opened again.
 * It ends if a proxy holds back the headers, or the first line of a stream that greets at once.
 * @type {(path: string, greets: boolean) => AsyncGenerator<string>}
 */
async function* lines(path, greets) {
  while (!polling) {
    const closer = new AbortController();
    const silence = setTimeout(() => closer.abort(), 5000);
    let heard = false;
    try {
      const { status, body } = await request(path, undefined, closer.signal);
      if (status !== 200 || !body) stop(`${url}${path} answers ${status}. Are the address and the token right?`);
      const reader = body.pipeThrough(new TextDecoderStream()).getReader();
      for (let text = '\n'; ; silence.refresh()) {
        const whole = text.split('\n');
        const rest = whole.pop();
        heard ||= !greets || whole.some(Boolean);
        yield* whole;
        const { done, value } = await reader.read().catch(outage);
        if (done) return;
        text = rest + value;
      }
    } catch (failure) {
      if (!closer.signal.aborted) throw failure;
      if (!heard && !polling) console.error(`${url}: streams are held back, as by a proxy. Polling instead.`);
      polling ||= !heard;
    } finally {
      clearTimeout(silence);
      closer.abort();
    }
  }
}

/**
 * Runs a task until it returns true, however often the connection fails.
 * @type {(task: () => Promise<boolean>) => Promise<void>}
 */
async function keepTrying(task) {
  for (let last = ''; ; await sleep(500)) {
    try {
      if (await task()) return;
    } catch (failure) {
      if (!(failure instanceof Outage)) throw failure;
      if (failure.message !== last) console.error(`${url}: ${(last = failure.message)}. Trying again.`);
    }
  }
}

/**
 * Each path from the root of a Dice Chess move tree to a leaf.
 * @type {(tree: Json) => string[][]}
 */
const turns = (tree) =>
  Object.entries(tree).flatMap(([move, rest]) =>
    Object.keys(rest).length ? turns(rest).map((tail) => [move, ...tail]) : [[move]]);

/**
 * So many dice of a draw, after those of the seats before, sorted, as the seeds give them.
 * @type {(reveal: Json, draw: number, skip: number, count: number) => string}
 */
function roll({ seed, clientSeeds }, draw, skip, count) {
  /** @type {(value: number, bytes: number) => Buffer} */
  const bigEndian = (value, bytes) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
  const given = Array.isArray(clientSeeds) ? clientSeeds : [clientSeeds.white, clientSeeds.black];
  const seeds = given.map((text) => Buffer.from(text));
  const prefix = Buffer.concat([...seeds.flatMap((part) => [bigEndian(part.length, 4), part]), bigEndian(draw, 8)]);
  const dice = [];
  for (let i = 0; dice.length < skip + count; i++) {
    const block = createHmac('sha256', Buffer.from(seed, 'hex')).update(prefix).update(bigEndian(i, 4)).digest();
    dice.push(...[...block].filter((x) => x < 252).map((x) => (x % 6) + 1));
  }
  return dice.slice(skip, skip + count).sort().join('');
}

/** One game, played beside the others. */
class Game {
  commit = '';
  /** @type {[number, string][]} each draw's dice to skip, and those that we saw */
  rolls = [];

  /** @param {Json} entry of the list of games */
  constructor(entry) {
    this.id = entry.gameId;
    this.name = entry.game;
    this.seat = entry.seat;
    this.contest = entry.contest;
  }

  /** @returns {Promise<boolean>} whether the game has ended */
  async follow() {
    for await (const line of lines(`/bot/game/stream/${this.id}`, true)) {
      const { Snapshot, DiceRolled, EventHappened, DecisionAsked, GameEnded } = JSON.parse(line || '{}');
      if (Snapshot) await this.resume(Snapshot.state, Snapshot.history);
      if (DiceRolled) await this.rolled(DiceRolled.v, DiceRolled.seat, DiceRolled);
      if (EventHappened) this.saw(EventHappened.event);
      if (DecisionAsked) await this.act(DecisionAsked.v, DecisionAsked.view, DecisionAsked.options ?? []);
      if (GameEnded) return this.ended(GameEnded).then(() => true);
    }
    return polling && this.poll();
  }

  /** @returns {Promise<boolean>} */
  async poll() {
    for (let seen = ''; ; ) {
      const { state, history } = await read(`/bot/game/${this.id}/snapshot`);
      const stage = JSON.stringify([state.version, !state.decision, state.status]);
      await (stage === seen ? sleep(250) : this.resume(state, history));
      if (state.status.Ended) return this.ended({ ...state, ...state.status.Ended }).then(() => true);
      seen = stage;
    }
  }

  /** @type {(state: Json, history: Json[]) => Promise<void>} */
  async resume(state, history) {
    this.commit ||= state.commit;
    if (this.name === 'dicechess') {
      this.rolls = history.map((turn) => [0, turn.dice.sort().join('')]);
      if (state.version === 0) await call(`/bot/game/${this.id}/seed`, { seed: randomBytes(16).toString('hex') });
      if (state.dicePending) await this.rolled(state.version, state.activeSeat, state);
    } else {
      this.rolls = [];
      history.forEach((event) => this.saw(event));
      if (state.decision) await this.act(state.decision.v, state.decision.view, state.decision.options ?? []);
    }
  }

  /** @type {(event: Json) => void} */
  saw({ kind, player, counts, dice }) {
    if (this.name !== 'liars-dice' || kind !== 'dice_rolled' || player !== this.seat) return;
    const before = /** @type {number[]} */ (counts).slice(0, player);
    this.rolls.push([before.reduce((sum, count) => sum + count, 0), dice.join('')]);
  }

  /** @type {(version: number, seat: string, position: Json) => Promise<void>} */
  async rolled(version, seat, { dfen, legalMoves }) {
    this.rolls.push([0, [...dfen.slice(-3).toLowerCase()].map((piece) => 'pnbrqk'.indexOf(piece) + 1).join('')]);
    if (seat !== this.seat) return;
    const tree = legalMoves ?? (await call(`/games/${this.id}/moves`))[1].legalMoves;
    const options = turns(tree).map((moves) => ({ type: 'move', moves }));
    if (options.length) await this.act(version, { dfen }, options); // With no legal turn, the server passes for us.
  }

  /** @type {(version: number, view: Json, options: Json[]) => Promise<void>} */
  async act(version, view, options) {
    // With its version quoted, an action that is sent twice is played once.
    const path = `/bot/game/${this.id}/action`;
    const action = await choose(this.name, view, options);
    const [status, verdict] = await call(path, { action, version });
    if (status === 202) throw new Outage('no verdict on a move yet');
    const refused = status === 400 || (status === 409 && verdict.reason === 'illegal turn');
    if (refused && this.contest) {
      // A random move would hide the fault in the score.
      console.error(`${this.id}: ${JSON.stringify(action)} is refused, so resigning: ${JSON.stringify(verdict)}`);
      await call(`/bot/game/${this.id}/resign`, {});
    } else if (refused) {
      console.error(`${this.id}: refused, so playing at random: ${JSON.stringify(verdict)}`);
      await call(path, { action: options[randomInt(options.length)], version });
    }
  }

  /** @type {(end: Json) => Promise<void>} */
  async ended(end) {
    const { result, ranks, termination } = end.over;
    const lost = result.Win ? result.Win.side !== this.seat : ranks?.[this.seat] > 1;
    const report = `${this.id}: ${lost ? 'lost' : result.Win ? 'won' : 'drawn'} (${termination})`;
    while (end.seed === null) {
      await sleep(1000); // A mirror game shows its seeds once its partner has ended.
      [, end] = await call(`/bot/game/${this.id}`);
    }
    const fair = createHash('sha256').update(Buffer.from(end.seed, 'hex')).digest('hex') === this.commit;
    let first = 0;
    if (this.name === 'liars-dice' && this.rolls.length) {
      first = (await call(`/api/matches/${this.id}`))[1].steps[0].draw; // A game that was restarted skips some.
    }
    if (!fair || this.rolls.some(([skip, dice], n) => roll(end, first + n, skip, dice.length) !== dice)) {
      stop(`${report}, but the dice are not those that the server committed to`);
    }
    console.log(report + (this.rolls.length ? `, ${this.rolls.length} rolls verified` : ''));
  }
}

/** @returns {Promise<boolean>} */
async function signIn() {
  const given = Boolean(setting('PARLOR_TOKEN'));
  if (!given && statSync(tokenFile, { throwIfNoEntry: false })?.isFile()) token = readFileSync(tokenFile, 'utf8').trim();
  let [status, me] = await call('/bot/account');
  if (status === 401 && !given) {
    const games = (await call('/api/games'))[1].map((/** @type {Json} */ game) => game.id);
    [status, me] = await call(`/bot/anon?name=starter&games=${games}`, {});
    try {
      if (status === 201) writeFileSync(tokenFile, (token = me.token), { mode: 0o600 });
    } catch (failure) {
      console.error(`The token is not kept, so the next run signs up again: ${failure}`);
    }
  }
  if (status >= 300) stop(`${url} answers ${status}: ${me ?? 'it does not know PARLOR_TOKEN'}`);
  console.log(`Playing as ${me.team}/${me.name} at ${url}. Ctrl-C stops.`);
  return true;
}

/** @type {(game: string, opponent?: string) => Promise<boolean>} */
async function challenge(game, opponent) {
  const bots = (await read('/api/games')).find((/** @type {Json} */ { id }) => id === game)?.house_bots;
  opponent ||= !bots || bots.includes('house/greedy') ? 'house/greedy' : String(bots[0]);
  const [team, name = ''] = opponent.split('/');
  const [status, reply] = await call('/bot/challenge', { team, name, game });
  return status === 201 || stop(reply);
}

/** @type {Set<string>} */
let playing = new Set();

/** @returns {Promise<boolean>} */
async function listen() {
  // The lists hold all that the stream says, and all that we missed without it.
  for await (const _ of polling ? [''] : lines('/bot/stream/event', false)) {
    for (const offer of (await call('/bot/challenges'))[1]?.in ?? []) {
      await call(`/bot/challenge/${offer.id}/accept`, { mirror: offer.mirror });
    }
    /** @type {Json[]} */
    const games = (await read('/bot/games')).games;
    for (const entry of games.filter(({ gameId }) => !playing.has(gameId))) {
      console.log(`${entry.gameId}: ${entry.game}, seat ${entry.seat}`);
      const game = new Game(entry);
      keepTrying(() => game.follow());
    }
    playing = new Set(games.map(({ gameId }) => gameId));
  }
  return false;
}

const args = process.argv.slice(2);
if (args.length > 2 || args.some((arg) => arg.startsWith('-'))) stop('Usage: node bot.mjs [GAME [TEAM/NAME]]');
await keepTrying(signIn);
if (args.length) await keepTrying(() => challenge(args[0], args[1]));
await keepTrying(listen);
