// The match before the one that is shown.
import { get, withQuery } from "../lib/api.js";
import { ownPlaceWords } from "../match/placings.js";
import { resultWords } from "../match/wording.js";
import { ownSeatIn } from "./table.js";

/**
 * @typedef {{words: string, replay: string}} LastMatch
 * @typedef {import("./table.js").TableInfo} TableInfo
 */

/**
 * @param {TableInfo} info
 * @param {{id: string, names: string[], seat: number | null}} match
 * @param {import("../match/wording.js").Result} result
 * @returns {LastMatch}
 */
export function asLastMatch(info, { id, names, seat }, result) {
  return {
    words: [resultWords(result, names, seat), ownPlaceWords(result, seat)].filter(Boolean).join(". "),
    replay: withQuery(`/matches/${id}`, { token: info.watch }),
  };
}

/**
 * For a viewer who did not see it end.
 * @param {TableInfo} info
 * @param {import("../lib/api.js").Credentials | undefined} token
 * @param {number} number
 * @returns {Promise<LastMatch | null>} null if it is no longer kept, or cannot be read just now
 */
export async function readLastMatch(info, token, number) {
  /** @type {({match: number, id: string, seats: {name: string}[]} & import("../match/wording.js").Result)[]} */
  const matches = await get(`/api/tables/${info.id}/matches`, token).catch(() => []);
  const listed = matches.find(({ match }) => match === number);
  if (!listed) {
    return null;
  }
  const names = listed.seats.map(({ name }) => name);
  return asLastMatch(info, { id: listed.id, names, seat: ownSeatIn(info, number) }, listed);
}
