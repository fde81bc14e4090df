// What this browser holds for tournaments beside its accounts: guests' entries, and other organisers' tokens.
import {
  account,
  accountWithToken,
  isOwnOrGuests,
  keepTabIdentity,
  ownerOf,
  tabKey,
} from "../account/identity.js";
import { readStored, writeStored } from "../lib/storage.js";

/**
 * Browsers hold these from earlier releases, with accounts' own tokens among them and no owners.
 * @typedef {[id: string, token: string, owner?: string]} Stored
 * @typedef {"organiser" | "entrant"} Role
 */

const MAX_STORED = 100;
/** A projector goes on when its teacher signs out. */
export const PROJECTOR_KEY = "projector-tokens";

/**
 * @param {Role} role
 * @returns {Stored[]} newest first
 */
function tokensOf(role) {
  return readStored(`${role}-tokens`, []);
}

/**
 * @param {Role} role
 * @param {(stored: Stored) => boolean} isDropped
 * @param {...Stored} added
 */
function replace(role, isDropped, ...added) {
  const kept = tokensOf(role).filter((stored) => !isDropped(stored));
  writeStored(`${role}-tokens`, [...added, ...kept].slice(0, MAX_STORED));
}

/**
 * The one that was pasted into this tab. It may be the admin token, so it must not outlast the tab.
 * @param {string} id
 */
export function organiserToken(id) {
  moveOrganiserTokenToTab(id);
  return readStored(tabKey(`organiser-${id}`), "", "sessionStorage") || undefined;
}

/**
 * An earlier release kept them in local storage, once for each tournament.
 * @param {string} id
 */
function moveOrganiserTokenToTab(id) {
  const stored = tokensOf("organiser");
  const moved = stored.find(([other, token, owner]) => other === id && isOwnOrGuests({ token, owner }))?.[1];
  if (moved && moved !== account()?.token) {
    stored.filter(([, token]) => token === moved).forEach(([other]) => setOrganiserToken(other, moved));
    replace("organiser", ([, token]) => token === moved);
  }
}

/**
 * @param {string} id
 * @param {string} token empty for none
 */
export function setOrganiserToken(id, token) {
  keepTabIdentity();
  writeStored(tabKey(`organiser-${id}`), token, "sessionStorage");
}

/**
 * A tab of an earlier release played in one tournament.
 * @returns {{id: string, token?: string} | null}
 */
function earlierEntry() {
  return readStored("entry", null, "sessionStorage");
}

/** The ids of those that a guest of this browser has entered, the latest first. */
export function enteredAsGuest() {
  return [...new Set(tokensOf("entrant").map(([id]) => id))];
}

/**
 * @param {string} id
 * @param {string} [token] a guest's, or an empty one for a tab that is none of this browser's guests
 */
export function setTabEntrant(id, token) {
  keepTabIdentity();
  if (token !== undefined) {
    writeStored(tabKey(`entry-${id}`), token, "sessionStorage");
  }
}

/**
 * Those of all the guests who have entered from this browser.
 * @param {string} id
 */
export function guestTokens(id) {
  return tokensOf("entrant").flatMap(([other, token]) =>
    other === id && !accountWithToken(token) ? token : [],
  );
}

/**
 * What `setTabEntrant` was last told under this key.
 * @param {string} id
 * @param {string} key
 * @returns {string | undefined}
 */
function chosenToken(id, key = tabKey(`entry-${id}`)) {
  const earlier = key === `entry-${id}` ? earlierEntry()?.token : undefined;
  return readStored(
    key,
    guestTokens(id).find((token) => token === earlier),
    "sessionStorage",
  );
}

/** @param {string} id */
export function hasChosenEntrant(id) {
  return chosenToken(id) !== undefined;
}

/**
 * This tab's guest's, or that of the guest who its account was before.
 * With several to choose from, a new tab has none until it is told whose it is.
 * @param {string} id
 */
export function entrantToken(id) {
  const held = guestTokens(id);
  const chosen = chosenToken(id);
  return account() ? chosen || undefined : (chosen ?? (held.length === 1 ? held[0] : undefined));
}

/** For a guest's tab that has just made an account. */
export function keepGuestEntries() {
  for (const id of enteredAsGuest()) {
    setTabEntrant(id, chosenToken(id, `entry-${id}`) || undefined);
  }
}

/**
 * @param {string} id
 * @param {string} token a guest's
 */
export function storeEntrantToken(id, token) {
  replace("entrant", ([other, held]) => other === id && held === token, [id, token]);
  setTabEntrant(id, token);
}

/**
 * The code that this tab came with, which its bot needs too.
 * @param {string} id
 * @param {string | null} given
 */
export function joinCode(id, given) {
  if (given) {
    writeStored(`code-${id}`, given, "sessionStorage");
  }
  return readStored(`code-${id}`, "", "sessionStorage");
}

/**
 * @param {string} id
 * @param {string | null} [given] the one in the link that was just opened
 */
export function projectorToken(id, given) {
  const held = new Map(readStored(PROJECTOR_KEY, /** @type {[string, string][]} */ ([]), "sessionStorage"));
  if (given) {
    writeStored(PROJECTOR_KEY, [...held.set(id, given)], "sessionStorage");
  }
  return held.get(id);
}

/** @param {string} dropped */
export function dropTournamentToken(dropped) {
  replace("entrant", ([, token]) => token === dropped);
  replace("organiser", ([, token]) => token === dropped);
}

/** @param {import("../account/identity.js").Account} gone */
export function forgetTournamentTokens(gone) {
  dropTournamentToken(gone.token);
  // One that is nobody's may be the admin token, which must not stay for the next person.
  replace("organiser", ([, token, owner]) => (ownerOf({ token, owner }) ?? gone.name) === gone.name);
}
