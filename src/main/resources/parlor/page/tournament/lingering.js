// Keeps a finished match's thumbnail in its place until its result could be read. The next may begin at once.
import { READING_MS } from "../table/paced-queue.js";

/** @typedef {import("../table/overview.js").Widget} Widget */

export class LingeringResults {
  /** @type {({widget: Widget, readAt: number} | undefined)[]} by place */
  #shown = [];
  #timer = 0;
  #onRead;

  /** @param {() => void} onRead a result has stayed long enough, and another match waits for its place */
  constructor(onRead) {
    this.#onRead = onRead;
  }

  /**
   * @param {(Widget | undefined)[]} wanted by place
   * @param {Map<string, Widget>} latest by table
   * @returns {Widget[]} what to show now
   */
  choose(wanted, latest) {
    const now = performance.now();
    this.#shown = Array.from({ length: Math.max(wanted.length, this.#shown.length) }, (_, place) => {
      const { widget: before, readAt = Infinity } = this.#shown[place] ?? {};
      const next = wanted[place];
      const current = before && latest.get(before.table);
      const isSame = next?.table === before?.table;
      const stays = current && !isSame && now < readAt && !wanted.some((one) => one?.table === before.table);
      const widget = stays ? { ...current, seat_names: before.seat_names } : next;
      const due = widget?.phase === "over" ? now + READING_MS : Infinity;
      return widget && { widget, readAt: stays || isSame ? Math.min(readAt, due) : due };
    });
    const first = Math.min(...this.#shown.map((one) => (one && one.readAt > now ? one.readAt : Infinity)));
    this.stop();
    if (first < Infinity) {
      this.#timer = setTimeout(this.#onRead, first - now);
    }
    return this.#shown.flatMap((one) => one?.widget ?? []);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
