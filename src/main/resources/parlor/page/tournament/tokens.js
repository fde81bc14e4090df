// The tokens with which this browser organises and enters tournaments.
import { hasStatus, post } from "../lib/api.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{name: string, token: string}} Account */

const MAX_STORED = 100;

/** @returns {Account[]} those made in this browser, the latest used first */
export function accounts() {
  return readStored("accounts", []);
}

/** @param {string} name */
export function accountNamed(name) {
  const wanted = name.trim().normalize().toLowerCase();
  return accounts().find((account) => account.name.toLowerCase() === wanted);
}

/**
 * Acts as the account of this name, which is made if the browser has none that the server knows.
 * @template T
 * @param {string} name
 * @param {(token: string) => Promise<T>} act
 * @returns {Promise<T>}
 */
export async function asAccount(name, act) {
  const stored = accountNamed(name);
  const others = accounts().filter(({ token }) => token !== stored?.token);
  /** @param {Account} account */
  const use = (account) => {
    writeStored("accounts", [account, ...others].slice(0, MAX_STORED));
    return act(account.token);
  };
  const anew = async () => use(await post("/api/accounts", { name }));
  return stored
    ? use(stored).catch((failure) => (hasStatus(failure, 401) ? anew() : Promise.reject(failure)))
    : anew();
}

/**
 * @param {"organiser" | "entrant"} role
 * @returns {[string, string][]} each tournament's id and token, newest first
 */
function tokensOf(role) {
  return readStored(`${role}-tokens`, []);
}

/**
 * @param {"organiser" | "entrant"} role
 * @param {string} id
 * @param {string} token
 */
function storeToken(role, id, token) {
  writeStored(
    `${role}-tokens`,
    [[id, token], ...tokensOf(role).filter(([other]) => other !== id)].slice(0, MAX_STORED),
  );
}

/** @param {string} id */
export function organiserToken(id) {
  return new Map(tokensOf("organiser")).get(id);
}

/**
 * @param {string} id
 * @param {string} token
 */
export function storeOrganiserToken(id, token) {
  storeToken("organiser", id, token);
}

/** @returns {{id: string, token: string} | null} the tournament that this tab plays in */
export function tabEntrant() {
  return readStored("entry", null, "sessionStorage");
}

/** @param {{id: string, token: string} | null} entrant */
export function setTabEntrant(entrant) {
  writeStored("entry", entrant, "sessionStorage");
}

/**
 * This tab's own comes first, so that two tabs can hold two entrants.
 * @param {string} id
 */
export function entrantToken(id) {
  const own = tabEntrant();
  return own?.id === id ? own.token : new Map(tokensOf("entrant")).get(id);
}

/**
 * @param {string} id
 * @param {string} token
 */
export function storeEntrantToken(id, token) {
  storeToken("entrant", id, token);
  setTabEntrant({ id, token });
}
