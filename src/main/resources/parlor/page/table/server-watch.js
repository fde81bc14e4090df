// Notices that the server is lost while a clock runs. One that is frozen or cut off closes no socket.
import { hasStatus, send } from "../lib/api.js";
import { withPathPrefix } from "../lib/path-prefix.js";
import { reconnect } from "../lib/stream.js";

const CHECK_MS = 250;
/** A flag that has not fallen this long after it was due will not be heard of. */
const OVERDUE_MS = 1000;
/** After so long a silence the server is asked for a sign of life. Spectators are many, and ask less often. */
const PLAYER_SILENCE_MS = 5000;
const SPECTATOR_SILENCE_MS = 15_000;
const ANSWER_MS = 3000;

export class ServerWatch {
  /** By `performance.now()`: the first loss since the latest frame. */
  lostAt = 0;
  #heardAt = 0;
  #askedAt = 0;
  #onLoss;

  /** @param {() => void} onLoss */
  constructor(onLoss) {
    this.#onLoss = onLoss;
  }

  /**
   * @param {() => number} nextFlag the instant at which a running clock ends; Infinity if none runs
   * @param {boolean} isPlayer
   * @returns {() => void} stops watching
   */
  start(nextFlag, isPlayer) {
    const silence = isPlayer ? PLAYER_SILENCE_MS : SPECTATOR_SILENCE_MS;
    const timer = setInterval(() => document.hidden || this.#check(nextFlag(), silence), CHECK_MS);
    return () => clearInterval(timer);
  }

  /** @param {number} at when a frame arrived */
  heard(at) {
    this.#heardAt = at;
  }

  lose() {
    if (this.lostAt <= this.#heardAt) {
      this.lostAt = performance.now();
      this.#onLoss();
    }
  }

  /**
   * @param {number} flagAt
   * @param {number} silence
   */
  #check(flagAt, silence) {
    const now = performance.now();
    if (now > flagAt + OVERDUE_MS) {
      reconnect();
    } else if (flagAt < Infinity && now > Math.max(this.#heardAt, this.#askedAt) + silence) {
      this.#askedAt = now;
      send("GET", withPathPrefix("/api/site"), undefined, { timeoutMs: ANSWER_MS }).catch(
        (failure) => hasStatus(failure, 0, 502, 504) && this.#heardAt < now && reconnect(),
      );
    }
  }
}
