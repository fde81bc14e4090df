// A tournament as the API describes it, and the words for it.
import { titleOf } from "../lib/server-info.js";
import { turnLimitWords } from "../match/wording.js";

/**
 * @typedef {"round-robin" | "swiss" | "knockout"} Format
 *
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {Format} format
 * @property {"open" | "running" | "paused" | "finished" | "cancelled"} state
 * @property {number} round
 * @property {number} rounds
 * @property {number} entrants
 * @property {number} games_per_pairing
 * @property {number} turn_limit
 * @property {boolean} invite_only
 * @property {boolean} rated
 * @property {boolean} clocks_held
 * @property {boolean} stops_after_round
 * @property {string} created_at
 *
 * @typedef {object} Row
 * @property {number} rank
 * @property {string} player
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} byes
 * @property {number} tie_break
 * @property {"in" | "out" | "left" | "removed"} status
 * @property {boolean} absent
 *
 * @typedef {object} Pairing
 * @property {number} round
 * @property {number} board
 * @property {string[]} players
 * @property {number[]} points
 * @property {boolean} bye
 * @property {boolean} done
 * @property {string | null} winner
 * @property {boolean} by_lot
 * @property {{id: string | null, table: string | null, state: string, seats: string[]}[]} matches
 *
 * @typedef {object} EarlyFinish what finishing now would drop
 * @property {number} running_matches
 * @property {number} waiting_matches
 * @property {number} byes
 * @property {number} walkovers
 * @property {number} later_rounds
 * @property {string | null} winner
 *
 * @typedef {{player: string, match: {table: string} | null}} You
 * @typedef {Listing & {winner: string | null, early_finish?: EarlyFinish, standings: Row[], pairings: Pairing[], you?: You}} Tournament
 */

/** @type {Record<Format, string>} */
export const FORMATS = { "round-robin": "Round robin", swiss: "Swiss", knockout: "Knockout" };

/** @param {Listing} tournament */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Such as 2½.
 * @param {number} points
 */
export function score(points) {
  return Number.isInteger(points) ? String(points) : `${Math.floor(points) || ""}½`;
}

/** @param {Listing} tournament */
export function stageOf({ state, round, rounds, stops_after_round: stops }) {
  const last = stops ? ", the last to be played" : "";
  return {
    open: "Open to join",
    running: `Round ${round} of ${rounds}${last}`,
    paused: `Paused in round ${round}${last}`,
    finished: "Finished",
    cancelled: "Cancelled",
  }[state];
}

/** @param {Listing} tournament */
export function termsOf(tournament) {
  return [
    titleOf(tournament.game),
    FORMATS[tournament.format],
    `${counted(tournament.games_per_pairing, "match", "matches")} a pairing`,
    turnLimitWords(tournament.turn_limit),
    tournament.rated && "rated",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * What each of so many entrants will play, as a sentence.
 * @param {Format} format
 * @param {number} entrants at least two
 * @param {number} games of a pairing
 * @param {number} [swissRounds]
 */
export function workload(format, entrants, games, swissRounds) {
  const halvings = Math.ceil(Math.log2(entrants));
  const isOdd = entrants % 2 === 1;
  /** @param {number} pairings */
  const matches = (pairings) => counted(pairings * games, "match", "matches");
  const lead = `With ${entrants} entrants, each plays`;
  if (format === "round-robin") {
    return `${lead} ${matches(entrants - 1)} in ${counted(isOdd ? entrants : entrants - 1, "round")}.`;
  }
  if (format === "swiss") {
    const rounds = Math.min(swissRounds || halvings, isOdd ? entrants : Infinity);
    const caveat = isOdd
      ? `, or ${games} fewer with a bye`
      : rounds < entrants
        ? ""
        : ", and meets opponents again";
    return `${lead} ${matches(rounds)} in ${counted(rounds, "round")}${caveat}.`;
  }
  return `${lead} ${halvings > 1 ? `from ${games} to ` : ""}${matches(halvings)}, and up to 4 more for each tie.`;
}
