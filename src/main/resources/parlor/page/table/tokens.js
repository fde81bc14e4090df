// The seat tokens and watch tokens that this browser holds.
import { account, isOwnOrGuests, keepTabIdentity, ownerOf, tabKey } from "../account/identity.js";
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} TableToken
 * @property {string} table
 * @property {string} token a seat's token, or a private table's watch token
 * @property {string} [owner] the account that was signed in when it came
 * @property {string} [playing] the game, for as long as the token has a seat at an unfinished table
 * @property {(string | null)[]} [invites] by seat, for the table's host
 * @property {string} [invite] the code that was exchanged for the token
 */

/** Browsers hold data under this key, so it cannot change. */
const STORAGE_KEY = "tickets";
const MAX_STORED = 200;

/** @returns {TableToken[]} */
function all() {
  return readStored(STORAGE_KEY, []);
}

/** Guests' and this tab's account's, newest first. */
export function tableTokens() {
  return all().filter(isOwnOrGuests);
}

/**
 * The token that this tab has used at a table, so that two tabs can hold two of its seats.
 * @param {string} table
 */
export function tabTableToken(table) {
  const own = readStored(tabKey(table), "", "sessionStorage");
  return tableTokens().find((stored) => stored.table === table && stored.token === own);
}

/**
 * @param {string} table
 * @param {string} token empty for none
 */
export function setTabTableToken(table, token) {
  writeStored(tabKey(table), token, "sessionStorage");
  if (token) {
    keepTabIdentity();
  }
}

/** For a guest's tab that has just made an account. */
export function keepGuestTableTokens() {
  tableTokens()
    .filter(({ table, token }) => readStored(table, "", "sessionStorage") === token)
    .forEach(({ table, token }) => setTabTableToken(table, token));
}

/** @param {string} table */
export function tableToken(table) {
  return (
    tabTableToken(table) ??
    all().find((stored) => stored.table === table && ownerOf(stored) === account()?.name)
  );
}

/** @param {TableToken} stored */
export function storeTableToken(stored) {
  /** @param {TableToken} other */
  const isSame = ({ table, token }) => table === stored.table && token === stored.token;
  const kept = { ...(all().find(isSame) ?? { owner: account()?.name }), ...stored };
  writeStored(STORAGE_KEY, [kept, ...all().filter((other) => !isSame(other))].slice(0, MAX_STORED));
  setTabTableToken(stored.table, stored.token);
}

/**
 * It is no longer offered as unfinished, but its tokens still open it.
 * @param {string} table
 */
export function markTableDone(table) {
  const allowed = tableTokens().map(({ token }) => token);
  /** @param {TableToken} stored */
  const isDone = (stored) => stored.table === table && allowed.includes(stored.token);
  writeStored(
    STORAGE_KEY,
    all().map((stored) => (isDone(stored) ? { ...stored, playing: undefined } : stored)),
  );
}

/** @param {(stored: TableToken) => boolean} isDropped */
export function dropTableTokens(isDropped) {
  writeStored(
    STORAGE_KEY,
    all().filter((stored) => !isDropped(stored)),
  );
}
