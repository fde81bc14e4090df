// What this tab's person is in the middle of, as the server knows it: matches, offers and a wait.
import { account } from "../account/identity.js";
import { onStorageChange } from "../lib/storage.js";
import { followActivity } from "../lib/stream.js";
import { tabTableToken } from "../table/tokens.js";
import { followedTokens, noteActivity } from "./followed-tokens.js";
import { isAskedHere, withdraw } from "./requests.js";

/**
 * @typedef {import("../match/wording.js").ClockTerms} ClockTerms
 *
 * @typedef {object} OwnMatch
 * @property {string} table
 * @property {number} match
 * @property {string} game
 * @property {"waiting" | "live" | "between_games"} state
 * @property {number} seat
 * @property {string[]} seat_names
 * @property {boolean} your_turn
 * @property {number | null} seq of the question, if it is
 * @property {boolean} timed
 * @property {string | null} tournament
 *
 * @typedef {object} OfferFields
 * @property {string} id
 * @property {"pending" | "accepted" | "declined" | "withdrawn" | "lapsed"} state
 * @property {string} game
 * @property {string | null} rematch_of
 * @property {number} seat
 * @property {number} maker
 * @property {string[]} seat_names
 * @property {boolean[]} agreed
 * @property {number} best_of
 * @property {boolean} private
 *
 * @typedef {OfferFields & ClockTerms} Offer
 * @typedef {ClockTerms & {game: string, min: number, ready: string[], usual_clock: boolean, starts_in?: number | null}} Wait
 * @typedef {{matches: OwnMatch[], offers: Offer[], waiting: Wait | null}} Activity
 *
 * @typedef {object} ActivityChange
 * @property {string} token
 * @property {Activity} now
 * @property {Activity | null} before null for what was there when the page was opened
 * @property {boolean} alerts whether this is the one tab that should be heard
 */

/**
 * @template T
 * @typedef {T & {token: string}} Held with the token that it is known by
 */

/** @type {Activity} */
const NOTHING = { matches: [], offers: [], waiting: null };

/** @type {Map<string, {stop: () => void, latest: Activity | null}>} by token */
const followed = new Map();
/** @type {Set<(change?: ActivityChange) => void>} */
const listeners = new Set();
/** @type {ReturnType<typeof followedTokens>} */
let tokens = new Map();
let isStarted = false;

/**
 * @param {(change?: ActivityChange) => void} listener
 * @returns {() => void} stops listening
 */
export function onActivity(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * Leaves out what another guest of this browser is in the middle of.
 * @param {string} token
 * @returns {Activity}
 */
function activityOf(token) {
  const { matches, offers, waiting } = followed.get(token)?.latest ?? NOTHING;
  const isOwn = tokens.get(token) ?? (() => false);
  return {
    matches: matches.filter(({ seat, seat_names: names }) => isOwn(names[seat])),
    offers: offers.filter(({ seat, seat_names: names }) => isOwn(names[seat])),
    waiting: isOwn("") ? waiting : null,
  };
}

/**
 * @template T
 * @param {(activity: Activity) => T[]} part
 * @returns {Held<T>[]}
 */
function gather(part) {
  return [...tokens.keys()].flatMap((token) => part(activityOf(token)).map((one) => ({ ...one, token })));
}

/**
 * Two tabs may each hold a seat of one table. This keeps the latest of the one that this tab has used.
 * @template T
 * @param {Held<T>[]} all
 * @param {(one: T) => string} tableOf
 */
function oneForEachTable(all, tableOf) {
  /** @type {Map<string, Held<T>>} */
  const kept = new Map();
  for (const one of all) {
    const earlier = kept.get(tableOf(one)) ?? one;
    if (earlier.token === one.token || tabTableToken(tableOf(one))?.token === one.token) {
      kept.set(tableOf(one), one);
    }
  }
  return [...kept.values()];
}

export function ownMatches() {
  return oneForEachTable(
    gather(({ matches }) => matches),
    ({ table }) => table,
  );
}

export function ownOffers() {
  return oneForEachTable(
    gather(({ offers }) => offers),
    (offer) => offer.rematch_of ?? offer.id,
  );
}

export function ownWaits() {
  return gather(({ waiting }) => (waiting ? [waiting] : []));
}

/** @returns {import("./requests.js").MatchRequest[]} those that someone else could turn into a match */
export function ownRequests() {
  return [
    ...ownWaits().map(({ token }) => ({ token })),
    ...ownOffers()
      .filter(({ state, agreed, seat }) => state === "pending" && agreed[seat] && agreed.includes(false))
      .map(({ token, id }) => ({ token, offer: id })),
  ];
}

/**
 * @param {string} token
 * @param {boolean} isFromBefore
 */
function follow(token, isFromBefore) {
  /** @type {{stop: () => void, latest: Activity | null}} */
  const entry = { stop: () => {}, latest: null };

  followed.set(token, entry);
  entry.stop = followActivity(token, (activity, alerts) => {
    const before = !entry.latest && isFromBefore ? null : activityOf(token);
    entry.latest = activity ?? NOTHING;
    // One tab writes, so that none undoes what another has just stored.
    if (alerts) {
      noteActivity(token, entry.latest);
    }
    listeners.forEach((listener) => listener({ token, now: activityOf(token), before, alerts }));
  });
}

/** Follows the tokens that this tab has now, and no others. */
export function syncActivity() {
  if (isStarted) {
    followTokens(false);
  }
}

/** @param {boolean} isFromBefore whether what they have was there before this page was */
function followTokens(isFromBefore) {
  const asked = ownRequests();
  tokens = followedTokens();
  // A guest who signs in is no longer shown what they asked for.
  const shown = ownRequests().map(({ token }) => token);
  withdraw(asked.filter(({ token }) => !shown.includes(token) && isAskedHere(token)));
  for (const [token, { stop }] of followed) {
    if (!tokens.has(token)) {
      followed.delete(token);
      stop();
    }
  }
  [...tokens.keys()]
    .filter((token) => !followed.has(token))
    .forEach((token) => follow(token, isFromBefore || token === account()?.token));
  listeners.forEach((listener) => listener());
}

export function startActivity() {
  followTokens(true);
  isStarted = true;
  onStorageChange(syncActivity);
}
