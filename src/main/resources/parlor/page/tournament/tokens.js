// What this browser holds for tournaments beside its accounts: guests' entries, and other organisers' tokens.
import { account, accountWithToken, keepTabIdentity } from "../account/identity.js";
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

/** @param {string} id */
export function organiserToken(id) {
  return tokensOf("organiser").find(
    ([other, , owner]) => other === id && (!owner || owner === account()?.name),
  )?.[1];
}

/**
 * @param {string} id
 * @param {string} token
 */
export function storeOrganiserToken(id, token) {
  replace("organiser", ([other]) => other === id, [id, token, account()?.name]);
}

/** @param {string} id */
export function dropOrganiserToken(id) {
  replace("organiser", ([other]) => other === id);
}

/**
 * The tournament that this tab plays in. It has no token for an account, and an empty one for a guest who has yet to join.
 * @returns {{id: string, token?: string} | null}
 */
export function tabEntrant() {
  return readStored("entry", null, "sessionStorage");
}

/** @param {{id: string, token?: string} | null} entrant */
export function setTabEntrant(entrant) {
  writeStored("entry", entrant, "sessionStorage");
  if (entrant) {
    keepTabIdentity();
    writeStored(`entry-${entrant.id}`, entrant.token ?? null, "sessionStorage");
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
 * This tab's guest's. With several to choose from, a new tab has none until it is told whose it is.
 * @param {string} id
 */
export function entrantToken(id) {
  const held = guestTokens(id);
  const earlier = tabEntrant()?.id === id ? tabEntrant()?.token : undefined;
  const own = readStored(`entry-${id}`, earlier, "sessionStorage");
  return account() ? undefined : (own ?? (held.length === 1 ? held[0] : undefined));
}

/**
 * @param {string} id
 * @param {string} token a guest's
 */
export function storeEntrantToken(id, token) {
  replace("entrant", ([other, held]) => other === id && held === token, [id, token]);
  setTabEntrant({ id, token });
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

/** @param {import("../account/identity.js").Account} gone */
export function forgetTournamentTokens(gone) {
  replace("entrant", ([, token]) => token === gone.token);
  // One that is nobody's may be the admin token, which must not stay for the next person.
  replace(
    "organiser",
    ([, token, owner]) => (owner ?? accountWithToken(token)?.name ?? gone.name) === gone.name,
  );
}
