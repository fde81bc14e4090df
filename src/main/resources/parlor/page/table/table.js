// A table as the API describes it, and how one gets a seat at it.
import { account } from "../account/identity.js";
import { besideAccount } from "../account/session.js";
import { get, hasStatus, post } from "../lib/api.js";
import { go } from "../lib/router.js";
import { setTabTableToken, storeTableToken, tabTableToken, tableToken } from "./tokens.js";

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
 * Finds a table with the best token at hand: a link's, a stored one or the account's.
 * @param {string} table
 * @param {string} [given] a token from a link, which never displaces a seat unless it has one itself
 * @returns {Promise<{info: TableInfo, token?: import("../lib/api.js").Credentials}>}
 */
export async function findTable(table, given) {
  const path = `/api/tables/${table}`;
  const stored = tableToken(table);
  /** @type {(token: string) => Promise<TableInfo | null>} */
  const read = (token) =>
    get(path, besideAccount(token)).catch((failure) =>
      hasStatus(failure, 404) ? null : Promise.reject(failure),
    );
  /** @param {TableInfo} info */
  const seatsAccount = (info) => info.seat_names.some((name) => name === account()?.name);

  const linked = given && given !== stored?.token && (await read(given));
  if (linked && (linked.seat !== null || (linked.watch && !stored?.playing && !seatsAccount(linked)))) {
    storeTableToken({ table, token: given, playing: linked.seat === null ? undefined : linked.game });
    return { info: linked, token: besideAccount(given) };
  }
  const info = stored && (await read(stored.token));
  if (info && (!seatsAccount(info) || (info.seat !== null && tabTableToken(table)))) {
    setTabTableToken(table, stored.token);
    return { info, token: besideAccount(stored.token) };
  }
  return { info: await get(path) };
}

/**
 * Opens a table for this tab's account or guest, and goes to it.
 * @param {NewGame} newGame
 * @param {string} [name] a guest's
 */
export async function openTable(newGame, name) {
  const { table, token, invites } = await post("/api/games", { ...newGame, name: guestName(name) });
  storeTableToken({ table, token, invites, playing: newGame.game });
  go(`/tables/${table}`);
}

/**
 * Without one, the server makes a name up.
 * @param {string} [typed]
 */
export function guestName(typed) {
  return (!account() && typed?.trim()) || undefined;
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
