// The seat tokens and watch tokens that this browser holds.
import { account, accountWithToken, keepTabIdentity } from "../account/identity.js";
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

/** @param {TableToken} stored an earlier release kept an account's own token for a tournament's table */
function ownerOf({ owner, token }) {
  return owner ?? accountWithToken(token)?.name;
}

/** Guests' and this tab's account's, newest first. */
export function tableTokens() {
  const allowed = [undefined, account()?.name];
  return all().filter((stored) => allowed.includes(ownerOf(stored)));
}

/**
 * A tab that changes hands does not hand its seats over.
 * @param {string} table
 */
function tabKey(table) {
  return [table, account()?.name].join(" ").trim();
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

/** @param {string} table */
export function tableToken(table) {
  return tabTableToken(table) ?? tableTokens().find((stored) => stored.table === table);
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

/** @param {import("../account/identity.js").Account} gone */
export function forgetTableTokens({ name }) {
  writeStored(
    STORAGE_KEY,
    all().filter((stored) => ownerOf(stored) !== name),
  );
}
