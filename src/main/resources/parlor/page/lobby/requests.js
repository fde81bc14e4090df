// Takes back the waits and offers of someone who could no longer answer their call.
import { post, remove } from "../lib/api.js";
import { refreshActivity } from "../lib/stream.js";

/** @typedef {{token: string, offer?: string}} MatchRequest a wait, unless it names an offer */

/** @type {Set<string>} the guests' tokens that this tab has asked for a match with */
const askedHere = new Set();

/** @param {string} token */
export function noteAskedHere(token) {
  askedHere.add(token);
}

/** @param {string} token */
export function isAskedHere(token) {
  return askedHere.has(token);
}

/**
 * One that fails has become a match just now, or will lapse.
 * @param {MatchRequest[]} requests
 */
export function withdraw(requests) {
  for (const { token, offer } of requests) {
    (offer ? post(`/api/offers/${offer}/decline`, {}, token) : remove("/api/lobby/wait", token)).then(
      () => refreshActivity(token),
      () => {},
    );
  }
}
