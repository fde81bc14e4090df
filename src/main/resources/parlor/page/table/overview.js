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
const ROLL_CALL_MS = 3000;

export class Overview {
  /** @type {Widget[]} in the order to show them in */
  widgets = [];
  /** @type {Map<string, number>} */
  #places = new Map();

  /**
   * @param {() => void} onChange runs at most once for each frame that the browser paints
   * @returns {() => void} stops following
   */
  start(onChange) {
    /** @type {Set<string>} known from earlier sessions, and kept up until this one has had time to speak */
    let unheard = new Set();
    let isFirstRollCall = true;
    let rollCall = 0;
    let painting = 0;
    const changed = () => {
      painting ||= requestAnimationFrame(() => {
        painting = 0;
        if (isFirstRollCall) {
          this.#sort();
        }
        onChange();
      });
    };
    const awaitMore = () => {
      clearTimeout(rollCall);
      rollCall = setTimeout(() => {
        isFirstRollCall = false;
        unheard.forEach((table) => this.#remove(table));
        unheard.clear();
        changed();
      }, ROLL_CALL_MS);
    };
    return subscribe({
      table: "*",
      onSession: () => {
        clearTimeout(rollCall);
        unheard = new Set(this.#places.keys());
      },
      onSubscribed: awaitMore,
      onFrame: ({ t: type, table, body }) => {
        if (type === "widget") {
          if (unheard.delete(table)) {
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
    this.#places = new Map(this.widgets.map(({ table }, place) => [table, place]));
  }

  /** @param {Widget} widget */
  #put(widget) {
    const place = this.#places.get(widget.table) ?? this.widgets.length;
    this.#places.set(widget.table, place);
    this.widgets[place] = widget;
  }

  /**
   * The newest table takes the empty place, so that no other card moves under the reader's hand.
   * @param {string} table
   */
  #remove(table) {
    const place = this.#places.get(table);
    const last = place === undefined ? undefined : this.widgets.pop();
    this.#places.delete(table);
    if (place !== undefined && last && last.table !== table) {
      this.widgets[place] = last;
      this.#places.set(last.table, place);
    }
  }
}
