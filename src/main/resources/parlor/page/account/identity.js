// The accounts that are signed in on this browser, and which of them this tab is.
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{name: string, token: string}} Account */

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
export function setAccount({ name, token }) {
  const others = accounts().filter((other) => other.name !== name);
  writeStored("accounts", [{ name, token }, ...others].slice(0, MAX_STORED));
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
