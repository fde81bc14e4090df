// A table as the API describes it, and how one gets a seat at it.
import { get, hasStatus, post } from "../lib/api.js";
import { go } from "../lib/router.js";
import { readStored } from "../lib/storage.js";
import { storeTableToken, tableToken } from "./tokens.js";

/**
 * @typedef {object} TableInfo
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string[]} seat_names
 * @property {string} state
 * @property {number} match
 * @property {boolean} perpetual
 * @property {number} [best_of]
 * @property {number[]} [score] by the seats of the first match
 * @property {number | null} seat the token's, in that match
 * @property {number[]} open_seats
 * @property {string | null} watch
 * @property {number | null} turn_limit
 * @property {boolean} undo
 * @property {boolean} tournament whether it is one of a tournament's tables
 * @property {boolean} closed
 *
 * @typedef {object} NewGame the body of `POST /api/games`
 * @property {string} game
 * @property {string[]} seats
 * @property {boolean} private
 * @property {number | null} [best_of]
 * @property {number | null} [turn_limit]
 */

/**
 * Finds a table with the best token at hand, and stores that token.
 * @param {string} table
 * @param {string} [given] a token from a link, which never displaces a seat unless it has one itself
 * @returns {Promise<{info: TableInfo, token?: string}>}
 */
export async function findTable(table, given) {
  const stored = tableToken(table);
  const path = `/api/tables/${table}`;
  if (given && given !== stored?.token) {
    /** @type {TableInfo | null} */
    const info = await get(path, given).catch((failure) =>
      stored && hasStatus(failure, 404) ? null : Promise.reject(failure),
    );
    if (info && (info.seat !== null || (info.watch && !stored?.playing))) {
      storeTableToken({ table, token: given, playing: info.seat === null ? undefined : info.game });
      return { info, token: given };
    }
  }
  return { info: await get(path, stored?.token), token: stored?.token };
}

/**
 * Opens a table under the stored name, and goes to it.
 * @param {NewGame} newGame
 */
export async function openTable(newGame) {
  const { table, token, invites } = await post("/api/games", { ...newGame, name: playerName() });
  storeTableToken({ table, token, invites, playing: newGame.game });
  go(`/tables/${table}`);
}

/** Without one, the server makes a name up. */
export function playerName() {
  return readStored("name", "").trim() || undefined;
}

/**
 * Seats rotate from match to match. This is the seat in match `to` of who sat in `seat` in match `from`.
 * @param {TableInfo} info
 * @param {number} seat
 * @param {number} from
 * @param {number} to
 */
export function seatInMatch({ seat_names: { length } }, seat, from, to) {
  return (((seat + from - to) % length) + length) % length;
}
