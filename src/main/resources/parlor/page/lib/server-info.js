// What the server says of itself, read once as the page starts.
import { get } from "./api.js";

/**
 * @typedef {object} Site
 * @property {string} base_url what a shared link begins with
 * @property {number} telnet_port
 * @property {boolean} loopback_only whether no other device can open a shared link
 * @property {boolean} members_only
 * @property {boolean} strangers_watch whether watching needs no token
 * @property {string} worker names the page's shared worker, and changes with its code
 * @property {boolean} [oidc] whether a school's own sign-in is set up
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {{min: number, max: number}} seats
 * @property {string[]} house_bots
 * @property {{error: string | null}} [reload] there if its program restarts when it is saved
 * @property {string} rules_html
 * @property {string[]} sides
 * @property {{win: string, draw?: string}} [endings]
 * @property {object} [sample] a view for the game's picture
 * @property {string} [board_url] of the operator's own board module
 */

/** @type {[Site, Game[]]} */
export const [site, games] = await Promise.all([get("/api/site"), get("/api/games")]);

/** @param {string} game its id, which stands in for a game that the server no longer has */
export function titleOf(game) {
  return games.find(({ id }) => id === game)?.title ?? game;
}

/** Those in which one player can challenge another. */
export const twoSeatGames = games.filter(({ seats }) => seats.min <= 2 && seats.max >= 2);
