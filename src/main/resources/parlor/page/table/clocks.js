// A match's clocks between two frames. Instants are by `performance.now()`.

/**
 * @typedef {object} ClockReading
 * @property {number | null} left at the instant `at`; null if the page cannot know
 * @property {number} at
 * @property {"idle" | "running" | "held" | "unheard"} state unheard stands because the server is silent
 *
 * @typedef {{clocks: number[], held?: number[]}} ClockFields of a frame
 */

export class Clocks {
  #left;
  #held;
  #at;
  /** @type {Map<number, number>} when each seat answered that has done so since */
  #stoppedAt = new Map();
  /** @type {number[]} */
  #flagged = [];

  /**
   * @param {ClockFields} frame
   * @param {number} at when it arrived
   */
  constructor({ clocks, held = [] }, at) {
    this.#left = clocks;
    this.#held = held;
    this.#at = at;
  }

  /**
   * @param {number} seat
   * @param {number} at
   */
  stop(seat, at) {
    this.#stoppedAt.set(seat, this.#stoppedAt.get(seat) ?? at);
  }

  /** @param {number[]} seats those that have lost on time. No other clock ever reads zero */
  flag(seats) {
    this.#flagged = seats;
  }

  /**
   * @param {number} seat
   * @param {boolean} isAsked
   * @param {number} lostAt when the server was last lost
   * @returns {ClockReading}
   */
  read(seat, isAsked, lostAt) {
    const at = this.#at;
    const isHeld = this.#held.includes(seat);
    /** @param {number} instant */
    const leftAt = (instant) => this.#left[seat] - (isHeld ? 0 : instant - at);
    const stoppedAt = this.#stoppedAt.get(seat);
    if (this.#flagged.includes(seat)) {
      return { left: 0, at, state: "idle" };
    }
    if (!isAsked || stoppedAt !== undefined) {
      return { left: Math.max(1, leftAt(stoppedAt ?? at)), at, state: "idle" };
    }
    if (lostAt > at) {
      return { left: leftAt(lostAt) > 0 ? leftAt(lostAt) : null, at, state: "unheard" };
    }
    return { left: Math.max(1, leftAt(at)), at, state: isHeld ? "held" : "running" };
  }
}
