// Keeps the latest widget of every public table.
import { subscribe } from "../lib/stream.js";

/**
 * @typedef {object} Widget
 * @property {string} table
 * @property {string} game
 * @property {string} phase
 * @property {string} state
 * @property {number} turn
 * @property {number} active
 * @property {boolean[]} lost
 * @property {string[]} seat_names
 * @property {any} board
 */

/** A session names its tables in batches. After this long without one, it has named them all. */
const SETTLE_MS = 3000;

export class Overview {
  /** @type {Widget[]} in the order to show them in */
  widgets = [];
  /** @type {Map<string, number>} */
  #indexes = new Map();

  /**
   * @param {() => void} onChange runs at most once for each frame that the browser paints
   * @returns {() => void} stops following
   */
  start(onChange) {
    /** @type {Set<string>} known from earlier sessions, and kept up until this one has had time to name them */
    let unconfirmed = new Set();
    let isFirstLoad = true;
    let settleTimer = 0;
    let animationFrame = 0;
    const changed = () => {
      animationFrame ||= requestAnimationFrame(() => {
        animationFrame = 0;
        if (isFirstLoad) {
          this.#sort();
        }
        onChange();
      });
    };
    const awaitMore = () => {
      clearTimeout(settleTimer);
      settleTimer = setTimeout(() => {
        isFirstLoad = false;
        unconfirmed.forEach((table) => this.#remove(table));
        unconfirmed.clear();
        changed();
      }, SETTLE_MS);
    };
    return subscribe({
      table: "*",
      onSession: () => {
        clearTimeout(settleTimer);
        unconfirmed = new Set(this.#indexes.keys());
      },
      onSubscribed: awaitMore,
      onFrame: ({ t: type, table, body }) => {
        if (type === "widget") {
          if (unconfirmed.delete(table)) {
            awaitMore();
          }
          this.#put({ ...body, table });
          changed();
        } else if (type === "table_closed") {
          this.#remove(table);
          changed();
        }
      },
    });
  }

  /** Oldest first, so that the wall looks the same on each visit. */
  #sort() {
    this.widgets.sort((one, other) => Number(one.table.slice(1)) - Number(other.table.slice(1)));
    this.#indexes = new Map(this.widgets.map(({ table }, index) => [table, index]));
  }

  /** @param {Widget} widget */
  #put(widget) {
    const index = this.#indexes.get(widget.table) ?? this.widgets.length;
    this.#indexes.set(widget.table, index);
    this.widgets[index] = widget;
  }

  /**
   * The newest table takes the empty place, so that no other card moves under the reader's hand.
   * @param {string} table
   */
  #remove(table) {
    const index = this.#indexes.get(table);
    const last = index === undefined ? undefined : this.widgets.pop();
    this.#indexes.delete(table);
    if (index !== undefined && last && last.table !== table) {
      this.widgets[index] = last;
      this.#indexes.set(last.table, index);
    }
  }
}
