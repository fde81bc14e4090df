// What the tokens that this browser holds open at a table, as the server tells it, and which seats are this tab's.
import { account, isAccountsName, ownerOf } from "../account/identity.js";
import { besideAccount } from "../account/session.js";
import { get, hasStatus } from "../lib/api.js";
import { tabTableToken } from "./tokens.js";

/**
 * @typedef {import("./table.js").TableInfo} TableInfo
 * @typedef {import("./tokens.js").TableToken & {info: TableInfo}} Opened
 */

/**
 * @param {string} table
 * @param {import("../lib/api.js").Credentials} [credentials]
 * @returns {Promise<TableInfo | null>} null if they do not open it
 */
export function readTable(table, credentials) {
  return get(`/api/tables/${table}`, credentials).catch((failure) =>
    hasStatus(failure, 401, 404) ? null : Promise.reject(failure),
  );
}

/**
 * Those that still open their tables.
 * @param {import("./tokens.js").TableToken[]} tokens
 * @returns {Promise<Opened[]>}
 */
export async function openWith(tokens) {
  const infos = await Promise.all(tokens.map(({ table, token }) => readTable(table, besideAccount(token))));
  return infos.flatMap((info, at) => (info ? { ...tokens[at], info } : []));
}

/**
 * Who sits in the seat of the token that read this, if it has one.
 * @param {TableInfo} info
 */
export function seatName({ seat, seat_names: names }) {
  return seat === null ? undefined : names[seat];
}

/**
 * Another guest may have played at this browser before the account signed in.
 * @param {Opened} opened
 */
export function isOwnSeat(opened) {
  const name = seatName(opened.info);
  return (
    name !== undefined &&
    (ownerOf(opened) === account()?.name ||
      tabTableToken(opened.table)?.token === opened.token ||
      isAccountsName(name))
  );
}
