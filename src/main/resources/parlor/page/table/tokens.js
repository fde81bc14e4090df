// The seat tokens and watch tokens that this browser holds.
import { account, isOwnOrGuests, keepTabIdentity, ownerOf, tabKey } from "../account/identity.js";
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} TableToken
 * @property {string} table empty for a token that has only asked for a match
 * @property {string} token a seat's token, or a private table's watch token
 * @property {string} [owner] the account that was signed in when it came
 * @property {string} [playing] the game, for as long as the token has a match, an offer or a wait
 * @property {number} [endedAt] the date on which that ended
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
 * Has this tab use a guest's token at a table that the token has come to.
 * @param {string} table
 * @param {string} token
 */
export function adoptTableToken(table, token) {
  const known = tableTokens().find((stored) => stored.token === token);
  if (known) {
    storeTableToken({ table, token, owner: known.owner, playing: known.playing });
  }
}

/**
 * @param {string} token
 * @param {string | undefined} playing a game, unless the token has nothing going on
 * @param {string[]} tables at which it sits
 */
export function noteTokenInUse(token, playing, tables) {
  const before = all();
  const own = before.filter((stored) => stored.token === token);
  const added = tables.filter((table) => !own.some((stored) => stored.table === table));
  if (own.length && (added.length || own.some((stored) => !stored.playing !== !playing))) {
    const state = { playing, endedAt: playing ? undefined : Date.now() };
    const after = [...added.map((table) => ({ table, token, owner: own[0].owner })), ...before];
    writeStored(
      STORAGE_KEY,
      after.map((stored) => (stored.token === token ? { ...stored, ...state } : stored)).slice(0, MAX_STORED),
    );
  }
}

/** @param {(stored: TableToken) => boolean} isDropped */
export function dropTableTokens(isDropped) {
  writeStored(
    STORAGE_KEY,
    all().filter((stored) => !isDropped(stored)),
  );
}
