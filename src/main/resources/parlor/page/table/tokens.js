// The seat tokens and watch tokens that this browser holds.
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} TableToken
 * @property {string} table
 * @property {string} token a seat's token, or a private table's watch token
 * @property {string} [playing] the game, for as long as the token has a seat at an unfinished table
 * @property {(string | null)[]} [invites] by seat, for the table's host
 * @property {string} [invite] the code that was exchanged for the token
 */

/** Browsers hold data under this key, so it cannot change. */
const STORAGE_KEY = "tickets";
const MAX_STORED = 200;

/** @returns {TableToken[]} newest first */
export function tableTokens() {
  return readStored(STORAGE_KEY, []);
}

/**
 * This tab's own token comes first, so that two tabs can hold two seats of one table.
 * @param {string} table
 */
export function tableToken(table) {
  const candidates = tableTokens().filter((stored) => stored.table === table);
  const own = readStored(table, "", "sessionStorage");
  return candidates.find(({ token }) => token === own) ?? candidates.at(0);
}

/** @param {TableToken} stored */
export function storeTableToken(stored) {
  const others = tableTokens().filter(({ table, token }) => table !== stored.table || token !== stored.token);
  writeStored(STORAGE_KEY, [stored, ...others].slice(0, MAX_STORED));
  writeStored(stored.table, stored.token, "sessionStorage");
}

/**
 * It is no longer offered as unfinished, but its tokens still open it.
 * @param {string} table
 */
export function markTableDone(table) {
  writeStored(
    STORAGE_KEY,
    tableTokens().map((stored) => (stored.table === table ? { ...stored, playing: undefined } : stored)),
  );
}
