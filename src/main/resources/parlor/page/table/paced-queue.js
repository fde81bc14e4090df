// Bots answer at once. This queue spaces their moves out, so that a person can follow them.

/** How long a result stays, or anything else that must be read before it is replaced. */
export const READING_MS = 3000;
/** Pauses between moves shrink to nothing as the queue falls this far behind. */
const MAX_LAG_MS = 5000;

/** Runs tasks one at a time, in order. */
export class PacedQueue {
  /** @type {(() => Promise<void> | void)[]} */
  #waiting = [];
  #running = false;
  #shownAt = 0;
  #pause = 0;
  #mayShrink = true;
  #hurriedAt = -1;
  #endPause = () => {};
  #onFailure;

  /** @param {(failure: unknown) => void} onFailure the tasks behind a failed one are dropped */
  constructor(onFailure) {
    this.#onFailure = onFailure;
  }

  get isEmpty() {
    return !this.#waiting.length;
  }

  /** @param {() => Promise<void> | void} task */
  async add(task) {
    this.#waiting.push(task);
    if (this.#running) {
      return;
    }
    this.#running = true;
    try {
      while (!this.isEmpty) {
        await this.#waiting.shift()?.();
      }
    } catch (failure) {
      this.clear();
      this.#onFailure(failure);
    }
    this.#running = false;
  }

  clear() {
    this.#waiting = [];
  }

  /** @param {number} pause how long what has just been shown should stay, if the queue is not behind */
  shown(pause) {
    this.#shownAt = performance.now();
    this.#pause = pause;
    this.#mayShrink = true;
  }

  /** What has just been shown stays long enough to read, however far behind that puts the queue. */
  shownToRead() {
    this.shown(READING_MS);
    this.#mayShrink = false;
  }

  /** @param {number} arrivedAt whether what came in then is passed over, on the way to something later */
  isSkipping(arrivedAt) {
    return arrivedAt <= this.#hurriedAt && !this.isEmpty;
  }

  /** Nothing that has arrived by now waits any longer. */
  hurry() {
    this.#hurriedAt = performance.now();
    this.#endPause();
  }

  /**
   * @param {number} arrivedAt when the next thing to show came in
   * @param {number} maxBehind if that is longer ago by the end of the pause, the queue hurries to the present
   */
  async waitOutPause(arrivedAt, maxBehind) {
    const lag = this.#mayShrink ? Math.max(0, this.#shownAt - arrivedAt) : 0;
    const left = this.#shownAt + this.#pause * (1 - lag / MAX_LAG_MS) - performance.now();
    if (left > 0 && arrivedAt > this.#hurriedAt && !document.hidden) {
      await new Promise((resolve) => {
        this.#endPause = () => resolve(null);
        setTimeout(resolve, left);
      });
    }
    if (performance.now() - arrivedAt > maxBehind) {
      this.hurry();
    }
  }
}
