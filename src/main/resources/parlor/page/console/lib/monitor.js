// Follows the server's health and status, whichever section is open.
import { messageOf } from "../../lib/api.js";
import { ask } from "./session.js";

/**
 * @typedef {object} Health
 * @property {string} version
 * @property {boolean} healthy whether commits work
 * @property {number} uptime_seconds
 * @property {number} live_matches
 * @property {number} connections
 * @property {number} moves_total
 * @property {number} move_seconds_total
 * @property {number} refusals_total
 * @property {number} heap_bytes
 * @property {number} heap_max_bytes
 *
 * @typedef {object} Status
 * @property {boolean} draining
 * @property {number} running_matches
 * @property {Record<string, number>} sessions by door
 * @property {{address: string, connections: number}[]} busiest
 * @property {string[]} blocked
 * @property {string[]} hidden
 *
 * @typedef {"matches" | "moveRate" | "moveMs" | "connections" | "heapMiB"} Measure
 * @typedef {{seconds: number} & Partial<Record<Measure, number>>} Sample what is unknown is left out
 */

export const HISTORY_SECONDS = 300;
export const MIB = 1 << 20;
const TIMEOUT_MS = 5000;

/**
 * @param {Health} now
 * @param {Health | null} before
 */
function measures(now, before) {
  const elapsed = before ? now.uptime_seconds - before.uptime_seconds : 0;
  const moves = before ? now.moves_total - before.moves_total : 0;
  const moveSeconds = before ? now.move_seconds_total - before.move_seconds_total : 0;
  return {
    matches: now.live_matches,
    connections: now.connections,
    heapMiB: now.heap_bytes / MIB,
    moveRate: elapsed > 0 ? moves / elapsed : undefined,
    moveMs: moves > 0 ? (1000 * moveSeconds) / moves : undefined,
  };
}

export class Monitor {
  /** @type {Health | null} the last that was read */
  health = null;
  /** @type {Status | null} the last that was read */
  status = null;
  /** @type {Sample[]} */
  samples = [];
  /** Why the latest reading failed, if it did. */
  fault = "";

  async read() {
    let measured = {};
    try {
      const [health, status] = await Promise.all(
        ["/admin/health", "/admin"].map((path) => ask(path, { timeoutMs: TIMEOUT_MS })),
      );
      measured = measures(health, this.health);
      this.health = health;
      this.status = status;
      this.fault = "";
    } catch (failure) {
      this.fault = messageOf(failure);
    }
    const seconds = (performance.timeOrigin + performance.now()) / 1000;
    const recent = this.samples.filter((sample) => sample.seconds > seconds - HISTORY_SECONDS);
    this.samples = [...recent, { seconds, ...measured }];
  }
}
