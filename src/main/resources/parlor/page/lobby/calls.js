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
/** Whoever signs in or joins may be someone else, and a projector is nobody's. */
const UNDISTURBED = /^\/(sign-in$|join\/|tournaments\/[^/]+\/projector$)/;

/** @type {Set<string>} those that this tab would go to */
const due = new Set();
/** @type {Map<string, number>} by table, the number of the match whose board this tab has drawn */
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

function look() {
  unseen()
    .filter((own) => isOnScreen(own) && displayed.get(own.table) === own.match)
    .forEach(markShown);
  timer ||= setTimeout(callIfDue, OTHER_WINDOWS_MS);
}

/**
 * An address is not enough to go by: the result of the match before may still be up there.
 * @param {string} table
 * @param {number | null} match null once its board is gone
 */
export function noteDisplayed(table, match) {
  if (match === null) {
    displayed.delete(table);
  } else if (displayed.get(table) !== match) {
    displayed.set(table, match);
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
