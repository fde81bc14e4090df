// What a player has prepared and not yet sent, such as half a fleet. It is secret, so it stays in the tab.
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {import("./follower.js").FollowedMatch} FollowedMatch
 * @typedef {{match: string, seat: number | null, question?: number, value: unknown}} Draft
 */

const STORAGE_KEY = "drafts";
const MAX_STORED = 20;

/** @returns {Draft[]} the latest first */
function all() {
  return readStored(STORAGE_KEY, [], "sessionStorage");
}

/** @param {FollowedMatch} match */
function isOf({ id, seat }) {
  return (/** @type {Draft} */ draft) => draft.match === id && draft.seat === seat;
}

/** @param {FollowedMatch} match */
function ofOthers(match) {
  return all().filter((draft) => !isOf(match)(draft));
}

/**
 * For the question that the viewer's seat is asked now.
 * @param {FollowedMatch} match
 */
export function readDraft(match) {
  const draft = all().find(isOf(match));
  return draft?.question === match.question?.seq ? draft?.value : undefined;
}

/**
 * @param {FollowedMatch} match
 * @param {unknown} value
 */
export function storeDraft(match, value) {
  const draft = { match: match.id, seat: match.seat, question: match.question?.seq, value };
  writeStored(STORAGE_KEY, [draft, ...ofOthers(match)].slice(0, MAX_STORED), "sessionStorage");
}

/** @param {FollowedMatch} match */
export function dropDraft(match) {
  if (all().some(isOf(match))) {
    writeStored(STORAGE_KEY, ofOthers(match), "sessionStorage");
  }
}

/**
 * Its question may have been answered from another tab, or by a request whose answer was lost.
 * @param {FollowedMatch} match
 */
export function dropPastDraft(match) {
  if (match.result || (match.question && readDraft(match) === undefined)) {
    dropDraft(match);
  }
}
