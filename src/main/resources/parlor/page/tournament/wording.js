// A tournament's settings, stage and points in words.
import { titleOf } from "../lib/server-info.js";
import { turnLimitWords } from "../match/wording.js";

/**
 * @typedef {import("./tournament.js").Format} Format
 * @typedef {import("./tournament.js").TournamentListing} TournamentListing
 */

/** @type {Record<Format, string>} */
export const FORMAT_TITLES = { "round-robin": "Round robin", swiss: "Swiss", knockout: "Knockout" };

/** What follows a bot's name. */
export const BOT_STATUS_WORDS = {
  in: "is entered.",
  out: "is knocked out.",
  left: "has left.",
  removed: "was removed by the organiser.",
  asked: "has asked to be let in.",
  declined: "was not let in.",
};

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function countWords(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Such as 2½.
 * @param {number} points
 */
export function pointsWords(points) {
  return Number.isInteger(points) ? String(points) : `${Math.floor(points) || ""}½`;
}

/**
 * Such as "version 2 · 1 crash", or nothing.
 * @param {import("./tournament.js").StandingsRow} row
 */
export function remarkWords({ version, timeouts, crashes, refused_moves: refused }) {
  return [
    version && `version ${version}`,
    timeouts && countWords(timeouts, "timeout"),
    crashes && countWords(crashes, "crash", "crashes"),
    refused && countWords(refused, "refused move"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {TournamentListing} tournament */
export function stageWords({ state, round, rounds, stops_after_round: stops }) {
  const last = stops ? ", the last to be played" : "";
  return {
    open: "Open to join",
    running: `Round ${round} of ${rounds}${last}`,
    paused: `Paused in round ${round}${last}`,
    finished: "Finished",
    cancelled: "Cancelled",
  }[state];
}

/** @param {TournamentListing} tournament */
export function tournamentSettingsWords(tournament) {
  return [
    titleOf(tournament.game),
    FORMAT_TITLES[tournament.format],
    tournament.seats > 2 && `tables of ${tournament.seats}`,
    `${countWords(tournament.games_per_pairing, "match", "matches")} a ${tournament.seats > 2 ? "table" : "pairing"}`,
    turnLimitWords(tournament.turn_limit),
    tournament.opening > 0 && countWords(tournament.opening, "random opening move"),
    tournament.rated && "rated",
    tournament.group && `for ${tournament.group}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * What each of so many entrants will play, as a sentence.
 * @param {{format: Format, entrants: number, seats: number, games: number, askedRounds?: number}} plan
 */
export function matchCountWords({ format, entrants, seats, games, askedRounds }) {
  if (entrants < seats) {
    return `It needs at least ${seats} entrants.`;
  }
  const halvings = Math.ceil(Math.log2(entrants));
  const isOdd = entrants % 2 === 1;
  /** @param {number} pairings */
  const matches = (pairings) => countWords(pairings * games, "match", "matches");
  const lead = `With ${entrants} entrants, each plays`;
  if (seats > 2) {
    const rounds = askedRounds || halvings;
    const resting = entrants % seats;
    const byes = resting
      ? ` In each round ${format === "swiss" ? "" : "at least "}${resting} ${resting > 1 ? "sit" : "sits"} out, in turn.`
      : "";
    const least = Math.ceil(Math.max((entrants - 1) / (seats - 1), seats / games));
    const asked = Math.floor(((askedRounds ?? 0) * (entrants - resting)) / entrants);
    return {
      "round-robin": `${lead} ${asked > least ? `about ${matches(asked)}` : `at least ${matches(least)}`}. The draw may add more, so that all meet evenly.${byes}`,
      swiss: `${lead} ${resting ? "up to " : ""}${matches(rounds)} in ${countWords(rounds, "round")}.${byes}`,
      knockout: `${lead} ${matches(1)} in each of their rounds, and more after a tie.`,
    }[format];
  }
  if (format === "round-robin") {
    return `${lead} ${matches(entrants - 1)} in ${countWords(isOdd ? entrants : entrants - 1, "round")}.`;
  }
  if (format === "swiss") {
    const rounds = Math.min(askedRounds || halvings, isOdd ? entrants : Infinity);
    const caveat = isOdd
      ? `, or ${games} fewer with a bye`
      : rounds < entrants
        ? ""
        : ", and meets opponents again";
    return `${lead} ${matches(rounds)} in ${countWords(rounds, "round")}${caveat}.`;
  }
  return `${lead} ${halvings > 1 ? `from ${games} to ` : ""}${matches(halvings)}, and up to 4 more for each tie.`;
}
