// A request for a seat carries a secret, so that sending it again gives the same seat.
import { ifAnswerLost, isAnswerLost, post } from "./api.js";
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
  const earlier = new Map(unanswered()).get(path);
  const key = earlier ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  store(path, key);
  const answer = await post(path, { ...body, retry_key: key }).catch((failure) => {
    // A refusal says nothing of an earlier request with the key.
    store(path, isAnswerLost(failure) ? key : earlier);
    return ifAnswerLost("Try again: you will get the same seat.")(failure);
  });
  keep(answer);
  store(path);
  return answer;
}
