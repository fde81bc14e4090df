// What the leaderboard and a player's page share.
import { withQuery } from "../lib/api.js";
import { el } from "../lib/html.js";
import { games, titleOf } from "../lib/server-info.js";
import { radios } from "./fields.js";

/**
 * @typedef {object} Rating
 * @property {string} player
 * @property {boolean} bot
 * @property {number} rating
 * @property {number} rd
 * @property {boolean} provisional
 * @property {boolean} on_ladder
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 */

/** @param {URLSearchParams} query */
export function ratedGameIn(query) {
  return games.find(({ id }) => id === query.get("game"))?.id;
}

/**
 * @param {string} chosen
 * @param {(game: string) => void} onChoice
 */
export function ratedGameFilter(chosen, onChoice) {
  return radios(
    "Game",
    games.map(({ id, title }) => [id, title]),
    chosen,
    onChoice,
    "chips filter",
  );
}

/**
 * A question mark says that it is provisional.
 * @param {Rating} rating
 */
export function ratingWords({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/**
 * One player's ratings, each a link to its plot.
 * @param {(Rating & {game: string})[]} ratings
 */
export function ratingLinks(ratings) {
  return ratings.map((rating) =>
    el(
      "a",
      { href: withQuery("/player", { name: rating.player, game: rating.game }) },
      `${titleOf(rating.game)} ${ratingWords(rating)}`,
    ),
  );
}
