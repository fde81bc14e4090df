// What the browser remembers across reloads: the player's name, and the tokens of their tables.
import { ROOT } from "./root.js";
import { site } from "./server.js";

/**
 * @typedef {object} Ticket
 * @property {string} table
 * @property {string} token a seat's token, or a private table's watch token
 * @property {string} [playing] the game, for as long as the token has a seat at an unfinished table
 * @property {(string | null)[]} [invites] by seat, for the table's host
 * @property {string} [invite] the code that was exchanged for the token
 */

/** @typedef {"localStorage" | "sessionStorage"} Store */

const MAX_TICKETS = 200;

/** Storage belongs to an origin, and a proxy's origin may have several servers under it. */
const PREFIX = `parlor${new URL(site.base_url).origin === location.origin ? ROOT : ""}.`;

/** Stands in for the storage of a browser that has it turned off or full. */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @param {Store} [store]
 * @returns {T}
 */
export function recall(key, otherwise, store = "localStorage") {
  try {
    return unsaved.get(key) ?? JSON.parse(window[store].getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Store} [store]
 */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** @returns {Ticket[]} newest first */
export function tickets() {
  return recall("tickets", []);
}

/**
 * This tab's own ticket comes first, so that two tabs can hold two seats of one table.
 * @param {string} table
 */
export function ticketFor(table) {
  const held = tickets().filter((ticket) => ticket.table === table);
  const own = recall(table, "", "sessionStorage");
  return held.find(({ token }) => token === own) ?? held.at(0);
}

/** @param {Ticket} ticket */
export function keepTicket(ticket) {
  const others = tickets().filter(({ table, token }) => table !== ticket.table || token !== ticket.token);
  remember("tickets", [ticket, ...others].slice(0, MAX_TICKETS));
  remember(ticket.table, ticket.token, "sessionStorage");
}

/**
 * The table is done. Its tickets still open it.
 * @param {string} table
 */
export function finishTicket(table) {
  remember(
    "tickets",
    tickets().map((ticket) => (ticket.table === table ? { ...ticket, playing: undefined } : ticket)),
  );
}
