// Keeps one session open. After any break it starts a new one, so that whoever watches starts again
// from a snapshot and can never show a board with a hole in its past.
import { hasStatus, messageOf } from "../lib/api.js";
import { LAST_RETRY_MS, retryDelay } from "./backoff.js";
import { readFrames } from "./frame-reader.js";

/**
 * @typedef {object} ConnectionListener
 * @property {() => void} onSession
 * @property {(frames: import("./messages.js").Frame[]) => void} onFrames
 * @property {() => void} onLost
 */

/** With no hello by then, a proxy holds the stream back. Any other frame that is due gets as long. */
const DUE_MS = 5000;
const FIRST_POLL_MS = 10_000;
/** A little over the time between the server's pings. */
const OVERDUE_MS = 16_000;
const SILENCE_MS = 45_000;

export class Connection {
  /** Empty while there is none. */
  session = "";
  /** Whether the last session broke, or the last try for one failed. */
  isLost = false;
  /** @type {Map<string, string>} why the server opens no stream for a token. It is not tried again */
  refusals = new Map();
  /** How often anything has come, pings too. */
  arrivals = 0;

  /** @type {string[]} */
  #tokens = [];
  /** @type {AbortController | null} */
  #reading = null;
  /** The one timer: for the next try, for a frame that is due, or for a silence. */
  #timer = 0;
  #isHeldBack = false;
  #failures = 0;
  #beganAt = 0;
  #heardAt = 0;
  #listener;

  /** @param {ConnectionListener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {string[]} tokens one from each tab that needs the stream. Any may open it, and with none it closes */
  keepOpenFor(tokens) {
    this.#tokens = tokens;
    this.refusals = new Map([...this.refusals].filter(([token]) => tokens.includes(token)));
    if (!tokens.length) {
      this.#disconnect();
      this.isLost = false;
      this.#failures = 0;
    } else if (!this.#reading && !this.#timer) {
      this.#connect();
    }
  }

  /**
   * Someone is looking again, or the network is back. A phone may have cut the socket and told nobody.
   * @param {string} token gets another try
   */
  wake(token) {
    this.refusals.delete(token);
    if (!this.#reading || (this.session && Date.now() - this.#heardAt > OVERDUE_MS)) {
      this.#connect();
    }
  }

  /** The server has sent something. If it does not come, the socket is dead. */
  expectFrame() {
    this.#setTimer(DUE_MS, () => this.lose());
  }

  /** Gives the session up, says so, and starts another. */
  lose() {
    if (this.session && Date.now() - this.#beganAt > LAST_RETRY_MS) {
      this.#failures = 0;
    }
    this.#disconnect();
    this.#setTimer(retryDelay(this.#failures++), () => this.#connect());
    this.isLost = true;
    this.#listener.onLost();
  }

  async #connect() {
    this.#disconnect();
    const token = this.#tokens.find((one) => !this.refusals.has(one));
    if (token === undefined) {
      return;
    }
    const { signal } = (this.#reading = new AbortController());
    const polls = this.#isHeldBack;
    this.#setTimer(polls ? FIRST_POLL_MS : DUE_MS, () => (polls ? this.lose() : this.#startPolling()));
    const failure = await readFrames({
      token,
      polls,
      signal,
      onFrames: this.#onFrames,
      onNotHeldBack: () => (this.#isHeldBack = false),
    }).catch((why) => why);
    if (signal.aborted) {
      return;
    }
    if (hasStatus(failure, 401, 403)) {
      this.refusals.set(token, messageOf(failure));
      this.#connect();
      this.isLost = true;
      this.#listener.onLost();
    } else {
      this.lose();
    }
  }

  #startPolling() {
    this.#isHeldBack = true;
    this.#connect();
  }

  /** @param {import("./messages.js").Frame[]} frames */
  #onFrames = (frames) => {
    this.arrivals++;
    this.#heardAt = Date.now();
    // A hello is the first frame of its response, and an overflow the last.
    if (frames[0]?.t === "hello") {
      this.session = frames[0].body.session;
      this.#beganAt = Date.now();
      this.isLost = false;
      this.#listener.onSession();
    }
    if (frames.at(-1)?.t === "overflow") {
      this.lose();
    } else if (this.session) {
      this.#setTimer(SILENCE_MS, () => this.#connect());
      this.#listener.onFrames(frames);
    }
  };

  #disconnect() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#reading?.abort();
    this.#reading = null;
    this.session = "";
  }

  /**
   * @param {number} millis
   * @param {() => void} task
   */
  #setTimer(millis, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, millis);
  }
}
