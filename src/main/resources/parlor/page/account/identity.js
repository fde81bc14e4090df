// The accounts that are signed in on this browser, and which of them this tab is.
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} Account
 * @property {string} name
 * @property {string} token
 * @property {boolean} [fromSignIn] the page got the token itself and showed it to nobody, so no script has it
 */

const MAX_STORED = 100;
/** Stands where an account's name would. */
const GUEST = "";

/** Null until this tab has been anyone, so that a reload still follows a sign-in in another tab. */
let tabName = readStored("tab-account", /** @type {string | null} */ (null), "sessionStorage");

/** @returns {Account[]} the latest used first */
export function accounts() {
  return readStored("accounts", []);
}

/** Who this tab is, unless it is a guest's. */
export function account() {
  return accounts().find(({ name }) => name === tabName);
}

/** @param {string} token */
export function accountWithToken(token) {
  return accounts().find((one) => one.token === token);
}

/** @param {{token: string, owner?: string}} stored an earlier release kept accounts' own tokens, and no owners */
export function ownerOf({ token, owner }) {
  return owner ?? accountWithToken(token)?.name;
}

/** @param {{token: string, owner?: string}} stored */
export function isOwnOrGuests(stored) {
  return [undefined, account()?.name].includes(ownerOf(stored));
}

/**
 * No guest can take an account's name, so one who has it played before making the account.
 * @param {string} name a guest's
 */
export function isAccountsName(name) {
  return name.toLowerCase() === account()?.name.toLowerCase();
}

/**
 * A key of session storage for what a tab does not pass on when it changes hands. A guest's is the bare key.
 * @param {string} key
 */
export function tabKey(key) {
  return [key, account()?.name].join(" ").trim();
}

/** The name that this tab had, if another tab has signed it out since. */
export function signedOutName() {
  return (!account() && tabName) || undefined;
}

/** Whether the last person at this browser may not be the next. */
export function hasHadAccount() {
  return accounts().length > 0 || readStored("signed-out", false);
}

/** @param {string} name */
function setTabName(name) {
  tabName = name;
  writeStored("tab-account", name, "sessionStorage");
}

/** @param {Account} chosen */
export function setAccount({ name, token, fromSignIn }) {
  const others = accounts().filter((other) => other.name !== name);
  writeStored("accounts", [{ name, token, fromSignIn }, ...others].slice(0, MAX_STORED));
  writeStored("signed-out", false);
  setTabName(name);
}

export function setGuest() {
  setTabName(GUEST);
}

/** A tab that has taken a guest's seat stays that guest's, whoever signs in beside it. */
export function keepTabIdentity() {
  setTabName(tabName ?? GUEST);
}

/** @param {string} name */
export function removeAccount(name) {
  // A new tab must not pass to whoever used the computer before.
  if (accounts().at(0)?.name === name) {
    writeStored("signed-out", true);
  }
  writeStored(
    "accounts",
    accounts().filter((other) => other.name !== name),
  );
}

/** A tab of an earlier release knew only the token with which it played in a tournament. */
function initialName() {
  const entry = readStored("entry", /** @type {{token?: string} | null} */ (null), "sessionStorage");
  if (entry?.token) {
    return accountWithToken(entry.token)?.name ?? GUEST;
  }
  return readStored("signed-out", false) ? undefined : accounts().at(0)?.name;
}

const initial = tabName ?? initialName();
if (initial !== undefined) {
  setTabName(initial);
}
