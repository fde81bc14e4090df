// The views of a match by seq, for a board that cannot work them out from events. One request brings many.

/** As many as the server gives at once, unless they are large. */
export const VIEWS_PER_REQUEST = 100;
const MAX_KEPT = 1000;

export class ViewReader {
  /** @type {Map<number, any>} */
  #views = new Map();
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #read;

  /** @param {(since: number) => Promise<any[]>} read gives the view at that seq, and some that follow */
  constructor(read) {
    this.#read = read;
  }

  /**
   * Requests go one at a time, since each may bring what the next would ask for.
   * @param {number} seq
   * @param {number} [since] where to begin, if earlier views are likely to be wanted too
   */
  async at(seq, since = seq) {
    if (!this.#views.has(seq)) {
      const turn = this.#latest.then(() => this.#fetch(seq, since));
      this.#latest = turn.catch(() => {});
      return turn;
    }
    return this.#views.get(seq);
  }

  /**
   * @param {number} seq
   * @param {number} since
   */
  async #fetch(seq, since) {
    if (this.#views.size > MAX_KEPT) {
      this.#views.clear();
    }
    for (const first of [since, seq]) {
      if (!this.#views.has(seq) && !this.#views.has(first)) {
        (await this.#read(first)).forEach((view, index) => this.#views.set(first + index, view));
      }
    }
    return this.#views.get(seq);
  }
}
