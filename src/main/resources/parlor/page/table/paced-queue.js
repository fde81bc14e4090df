// Bots answer at once. This queue spaces their moves out, so that a person can follow them.

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** Runs tasks one at a time, in order. */
export class PacedQueue {
  /** @type {(() => Promise<void> | void)[]} */
  #waiting = [];
  #running = false;
  #shownAt = 0;
  #pause = 0;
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

  /** @param {number} pause how long what has just been shown should stay */
  shown(pause) {
    this.#shownAt = performance.now();
    this.#pause = pause;
  }

  /**
   * Waits out the pause. It shrinks as the queue falls behind, so the lag stays under its limit.
   * @param {number} arrivedAt when the next thing to show came in
   * @param {number} maxLag
   */
  async waitOutPause(arrivedAt, maxLag) {
    const lag = Math.max(0, this.#shownAt - arrivedAt);
    const until = Math.min(this.#shownAt + this.#pause * (1 - lag / maxLag), arrivedAt + maxLag);
    if (until > performance.now() && !document.hidden && !REDUCED_MOTION.matches) {
      await new Promise((resolve) => setTimeout(resolve, until - performance.now()));
    }
  }
}
