// Matches, offers and waits in words.
import { titleOf } from "../lib/server-info.js";
import { withShortNames } from "../match/short-names.js";
import { clockWords, tableSettingsWords } from "../match/wording.js";
import { countWords } from "../tournament/wording.js";

/** @typedef {import("./activity.js").Offer} Offer */

/**
 * @param {string[]} names
 * @param {(seat: number) => boolean} isMeant
 */
function nameList(names, isMeant) {
  return withShortNames(new Intl.ListFormat("en").format(names.filter((_, seat) => isMeant(seat))), names);
}

/** @param {import("./activity.js").OwnMatch} match */
export function opponentWords({ seat, seat_names: names }) {
  return nameList(names, (other) => other !== seat);
}

/** @param {import("./activity.js").OwnMatch} match */
export function turnWords({ state, your_turn: yourTurn, timed }) {
  return {
    waiting: "Waiting for players",
    between_games: "Next match soon",
    live: yourTurn ? `Your turn${timed ? ", on the clock" : ""}` : "Their turn",
  }[state];
}

/**
 * Whether it waits for its reader's answer.
 * @param {Offer} offer
 */
export function isAsking({ state, agreed, seat }) {
  return state === "pending" && !agreed[seat];
}

/** @param {Offer} offer */
export function offerWords(offer) {
  const { state, agreed, maker, seat_names: names, rematch_of: rematchOf } = offer;
  const what = rematchOf ? "rematch" : "challenge";
  if (isAsking(offer)) {
    return `${nameList(names, (seat) => seat === maker)} ${rematchOf ? "offers a rematch" : "challenges you"}`;
  }
  if (state === "pending") {
    return agreed.includes(false) ? `Waiting for ${nameList(names, (seat) => !agreed[seat])}` : "Starting…";
  }
  return `The ${what} ${state === "lapsed" ? "has lapsed" : `was ${state}`}`;
}

/** @param {Offer} offer */
export function offerTerms(offer) {
  const settings = tableSettingsWords({ ...offer, best_of: offer.best_of > 1 ? offer.best_of : 0 });
  return [titleOf(offer.game), settings, offer.private && "Private"].filter(Boolean).join(" · ");
}

/** @param {import("../match/wording.js").ClockTerms & {game: string}} terms */
export function gameAndClockWords(terms) {
  return `${titleOf(terms.game)} · ${clockWords(terms) || "No clock"}`;
}

/** @param {import("./activity.js").Wait} wait */
export function waitWords({ min, ready, starts_in: startsIn }) {
  if (typeof startsIn === "number") {
    return "Starting in a few seconds";
  }
  return min > 2 ? `Waiting for ${countWords(min - ready.length, "more player")}` : "Waiting for anyone";
}
