// Brings a player to a match that has begun while they were looking elsewhere.
import { currentPath, go } from "../lib/router.js";
import { readStored, writeStored } from "../lib/storage.js";
import { adoptTableToken } from "../table/tokens.js";
import { onActivity, ownMatches } from "./activity.js";

/** @typedef {import("./activity.js").OwnMatch} OwnMatch */

const MAX_SHOWN = 50;
/** Time for a window that shows the table already to say so. */
const OTHER_WINDOWS_MS = 250;
/** Whoever signs in or joins may be someone else, and a projector is nobody's. */
const UNDISTURBED = /^\/(sign-in$|join\/|tournaments\/[^/]+\/projector$)/;

/** @type {Set<string>} those that this tab would go to */
const due = new Set();
let timer = 0;

/**
 * A server that has begun afresh numbers its tables from 1 again, but gives out other tokens.
 * @param {import("./activity.js").Held<OwnMatch>} match
 */
function keyOf({ table, match, token }) {
  return `${table} ${match} ${token.slice(0, 4)}`;
}

/** @returns {string[]} a browser is brought to each match once, and is then free to look elsewhere */
function shownMatches() {
  return readStored("shown-matches", []);
}

/** @param {OwnMatch} match */
export function addressOf({ table, tournament }) {
  return tournament ? `/tournaments/${tournament}` : `/tables/${table}`;
}

/** @param {OwnMatch} match */
export function isOnScreen(match) {
  return [addressOf(match), `/tables/${match.table}`].includes(currentPath());
}

/**
 * Whether it can have begun without a move of the player's own.
 * @param {OwnMatch} match
 */
export function beginsUnasked({ tournament, match, seat, seat_names: names }) {
  return !!tournament || match > 1 || names.some((name, at) => at !== seat && !name.startsWith("house/"));
}

/** @param {import("./activity.js").Held<OwnMatch>} match */
export function goToMatch(match) {
  adoptTableToken(match.table, match.token);
  go(addressOf(match));
}

/** @param {import("./activity.js").ActivityChange} change */
function noteBeginnings({ token, now, before }) {
  const wereLive = (before?.matches ?? []).filter(({ state }) => state === "live");
  now.matches
    .filter((match) => match.state === "live" && beginsUnasked(match) && (before || match.timed))
    .filter(({ table, match }) => !wereLive.some((old) => old.table === table && old.match === match))
    .forEach((match) => due.add(keyOf({ ...match, token })));
}

/** The live matches that this browser has yet to show. A hidden tab shows none. */
function unseen() {
  const shown = shownMatches();
  return ownMatches().filter(
    (match) => !document.hidden && match.state === "live" && !shown.includes(keyOf(match)),
  );
}

/** @param {import("./activity.js").Held<OwnMatch>} match */
function markShown(match) {
  writeStored("shown-matches", [keyOf(match), ...shownMatches()].slice(0, MAX_SHOWN));
}

function callIfDue() {
  timer = 0;
  const isPlaying = ownMatches().some((match) => match.state === "live" && isOnScreen(match));
  const next = unseen().find((match) => due.has(keyOf(match)));
  if (next && !isPlaying && !UNDISTURBED.test(currentPath())) {
    markShown(next);
    goToMatch(next);
  }
}

function look() {
  unseen().filter(isOnScreen).forEach(markShown);
  timer ||= setTimeout(callIfDue, OTHER_WINDOWS_MS);
}

export function startCalls() {
  onActivity((change) => {
    if (change) {
      noteBeginnings(change);
    }
    look();
  });
  document.addEventListener("visibilitychange", look);
}
