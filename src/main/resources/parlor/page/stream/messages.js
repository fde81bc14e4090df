// What tabs and their hub say to each other.
import { PATH_PREFIX } from "../lib/path-prefix.js";

/** Tabs outlive an upgrade of the server. Raise this when one could no longer follow the messages below. */
export const PROTOCOL = 1;
/** Where a worker that starts sends its `Greeting`. */
export const CHANNEL = `stream ${PATH_PREFIX}`;
/** How often the hub asks each tab for its `Wants`. */
export const PING_MS = 3000;
export const ALL_TABLES = "*";
export const ACTIVITY = "me";

/**
 * @typedef {{t: string, table: string, match: number, seq: number, body: any}} Frame
 * @typedef {{key: string, matches: any[], offers: any[], waiting: any}} Activity
 *
 * @typedef {object} Want
 * @property {number} id unique in its tab. The same want under a new id starts afresh
 * @property {string} table its id, `ALL_TABLES` or `ACTIVITY`
 * @property {import("../lib/api.js").Credentials} token
 *
 * @typedef {object} Wants all that a tab follows, so a hub that has never heard of the tab needs no more
 * @property {"wants"} type
 * @property {Want[]} wants
 * @property {string} streamToken what the tab would open the stream with
 * @property {boolean} needsStream false if it would rather have activity polled than hold a connection
 * @property {boolean} isVisible
 * @property {number} focusedAt
 *
 * @typedef {Wants | {type: "refresh", token: string} | {type: "wake" | "offline"}} TabMessage
 *
 * @typedef {{type: "session" | "subscribed" | "gone"}
 *   | {type: "lost", refusal?: string}
 *   | {type: "frames", frames: Frame[]}
 *   | {type: "activity", activity: Activity | null, alerts: boolean}} News about one want
 *
 * @typedef {{type: "greeting", protocol: number, name: string, startedAt: number}} Greeting
 * @typedef {(News & {id: number}) | {type: "ping"} | Greeting} HubMessage
 */
