// Keeps the latest widget of every public table.
import { get } from "../lib/api.js";
import { subscribe, wallToken } from "../lib/stream.js";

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
/** Of a wall with more tables, only the newest are listed, and the rest are waited for. */
const MAX_LISTED = 200;

export class Overview {
  /** Whether the stream is up and has named every table, so that one without a widget is not there. */
  isComplete = false;

  /** @type {Widget[]} */
  #widgets = [];
  /** @type {Map<string, number>} */
  #indexes = new Map();
  /** @type {Set<string>} by the present session. The others stay until it is complete */
  #named = new Set();
  /** @type {{tables: string[], isWhole: boolean} | null} the stream never says that it has no more */
  #listed = null;
  #isFirstLoad = true;
  #needsSort = false;
  #settleTimer = 0;
  #attempt = 0;
  #awaitsPaint = false;
  #onChange = () => {};

  /** Oldest first to begin with. From then on each keeps its place, also from one `start` to the next. */
  get widgets() {
    if (this.#needsSort) {
      this.#needsSort = false;
      this.#widgets.sort((one, other) => Number(one.table.slice(1)) - Number(other.table.slice(1)));
      this.#indexes = new Map(this.#widgets.map(({ table }, index) => [table, index]));
    }
    return this.#widgets;
  }

  /**
   * @param {() => void} onChange runs at most once for each frame that the browser paints
   * @returns {() => void} stops following
   */
  start(onChange) {
    this.#onChange = onChange;
    const unsubscribe = subscribe({
      table: "*",
      onSession: () => this.#doubt(),
      onLost: () => this.#doubt(),
      onSubscribed: () => this.#list(),
      onFrame: (frame) => this.#onFrame(frame),
    });
    return () => {
      unsubscribe();
      this.#onChange = () => {};
      this.#doubt();
    };
  }

  #doubt() {
    clearTimeout(this.#settleTimer);
    this.#attempt++;
    this.#named.clear();
    this.#listed = null;
    this.isComplete = false;
    this.#changed();
  }

  async #list() {
    const attempt = this.#attempt;
    /** @type {{id: string, private?: true}[] | null} */
    const all = await get(`/api/tables?limit=${MAX_LISTED}`, wallToken()).catch(() => null);
    if (attempt === this.#attempt && !this.isComplete) {
      this.#listed = all && {
        tables: all.filter((table) => !table.private).map(({ id }) => id),
        isWhole: all.length < MAX_LISTED,
      };
      this.#awaitMore();
      this.#completeIfListed();
    }
  }

  get #hasAllListed() {
    return !!this.#listed?.tables.every((table) => this.#named.has(table));
  }

  /** A listed table may have closed before its widget was sent, so the list is read again. */
  #awaitMore() {
    clearTimeout(this.#settleTimer);
    this.#settleTimer = setTimeout(() => (this.#hasAllListed ? this.#complete() : this.#list()), SETTLE_MS);
  }

  #completeIfListed() {
    if (this.#listed?.isWhole && this.#hasAllListed) {
      this.#complete();
    }
  }

  #complete() {
    clearTimeout(this.#settleTimer);
    const closed = this.widgets.filter(({ table }) => !this.#named.has(table));
    closed.forEach(({ table }) => this.#remove(table));
    this.#isFirstLoad = false;
    this.isComplete = true;
    this.#changed();
  }

  /** @param {import("../lib/stream.js").Frame} frame */
  #onFrame({ t: type, table, body }) {
    if (type === "widget") {
      const isKnown = this.#indexes.has(table);
      this.#put({ ...body, table });
      this.#needsSort ||= this.#isFirstLoad && !isKnown;
      if (!this.isComplete && !this.#named.has(table)) {
        this.#named.add(table);
        // On a busy server new tables never stop coming.
        if (this.#listed && isKnown) {
          this.#awaitMore();
        }
        this.#completeIfListed();
      }
    } else {
      this.#remove(table);
    }
    this.#changed();
  }

  /** A hidden tab paints nothing, and so draws nothing until it is shown. */
  #changed() {
    if (!this.#awaitsPaint) {
      this.#awaitsPaint = true;
      requestAnimationFrame(() => {
        this.#awaitsPaint = false;
        this.#onChange();
      });
    }
  }

  /** @param {Widget} widget */
  #put(widget) {
    const index = this.#indexes.get(widget.table) ?? this.#widgets.length;
    this.#indexes.set(widget.table, index);
    this.#widgets[index] = widget;
  }

  /**
   * The newest table takes the empty place, so that no other card moves under the reader's hand.
   * @param {string} table
   */
  #remove(table) {
    const index = this.#indexes.get(table);
    const last = index === undefined ? undefined : this.#widgets.pop();
    this.#indexes.delete(table);
    if (index !== undefined && last && last.table !== table) {
      this.#widgets[index] = last;
      this.#indexes.set(last.table, index);
    }
  }
}
