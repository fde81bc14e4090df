// Brings a player to a match that has begun while they were looking elsewhere.
import { currentPath, go } from "../lib/router.js";
import { readStored, writeStored } from "../lib/storage.js";
import { adoptTableToken } from "../table/tokens.js";
import { onActivity, ownMatches, ownRequests } from "./activity.js";
import { expectEndOfWait } from "./commands.js";
import { withdraw } from "./requests.js";

/** @typedef {import("./activity.js").OwnMatch} OwnMatch */

const MAX_SHOWN = 50;
/** Time for a window that shows the table already to say so. */
const OTHER_WINDOWS_MS = 250;
/** A match is listed later than its board is drawn, and the player may have left by then. */
const LISTING_LAG_MS = 10_000;
/** Whoever signs in or joins may be someone else, and a projector is nobody's. */
const UNDISTURBED = /^\/(sign-in$|join\/|tournaments\/[^/]+\/projector$)/;

/** @type {Set<string>} those that this tab would go to */
const due = new Set();
/** @type {Map<string, {match: number, path: string, until: number}>} by table, the board that this tab drew last */
const displayed = new Map();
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
export function isOnScreen(match, path = currentPath()) {
  return [addressOf(match), `/tables/${match.table}`].includes(path);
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
function noteBeginnings({ token, now, before, alerts }) {
  const begun = now.matches.filter(
    (match) =>
      match.state === "live" &&
      beginsUnasked(match) &&
      !before?.matches.some(
        (old) => old.state === "live" && old.table === match.table && old.match === match.match,
      ),
  );
  begun.filter(({ timed }) => before || timed).forEach((match) => due.add(keyOf({ ...match, token })));
  if (begun.length && before) {
    expectEndOfWait();
    // Or someone else could start a second match beside it.
    withdraw(alerts ? ownRequests() : []);
  }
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
  const playing = ownMatches().filter((match) => match.state === "live" && isOnScreen(match));
  // A match with no clock can wait for one that has.
  const next = unseen().find(
    (match) =>
      due.has(keyOf(match)) && !isOnScreen(match) && playing.every((shown) => match.timed && !shown.timed),
  );
  if (next && !UNDISTURBED.test(currentPath())) {
    markShown(next);
    goToMatch(next);
  }
}

/**
 * A board that is drawn while the next screen loads does not count, as its player has left.
 * @param {OwnMatch} own
 */
function wasDisplayed(own) {
  const board = displayed.get(own.table);
  return board?.match === own.match && isOnScreen(own, board.path) && performance.now() < board.until;
}

function look() {
  unseen().filter(wasDisplayed).forEach(markShown);
  timer ||= setTimeout(callIfDue, OTHER_WINDOWS_MS);
}

/**
 * An address is not enough to go by: the result of the match before may still be up there.
 * @param {string} table
 * @param {number | null} match null once its board is gone
 */
export function noteDisplayed(table, match) {
  const board = displayed.get(table);
  if (match === null) {
    if (board) {
      board.until = Math.min(board.until, document.hidden ? 0 : performance.now() + LISTING_LAG_MS);
    }
  } else if (board?.match !== match || board.until < Infinity) {
    displayed.set(table, { match, path: currentPath(), until: Infinity });
    look();
  }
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
