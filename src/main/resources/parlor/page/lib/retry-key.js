// A request for a seat carries a secret, so that sending it again gives the same seat.
import { ifAnswerLost, post } from "./api.js";
import { readStored, writeStored } from "./storage.js";

const MAX_STORED = 20;

/** @returns {[path: string, key: string][]} those that have had no answer yet */
function unanswered() {
  return readStored("retry-keys", []);
}

/**
 * @param {string} path
 * @param {string} [key] none to drop it
 */
function store(path, key) {
  const others = unanswered().filter(([other]) => other !== path);
  writeStored("retry-keys", (key ? [[path, key], ...others] : others).slice(0, MAX_STORED));
}

/** @param {string} path */
export function hasRetryKey(path) {
  return new Map(unanswered()).has(path);
}

/**
 * The key outlasts a reload and the tab, until what the answer gives has been stored.
 * @param {string} path
 * @param {object} body
 * @param {(answer: any) => void} keep
 */
export async function postForSeat(path, body, keep) {
  const key = new Map(unanswered()).get(path) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  store(path, key);
  const answer = await post(path, { ...body, retry_key: key }).catch(
    ifAnswerLost("Try again: you will get the same seat."),
  );
  keep(answer);
  store(path);
  return answer;
}
