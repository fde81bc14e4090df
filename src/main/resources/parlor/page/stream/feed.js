// One subscription of the session, shared by the tabs that follow it.
import { hasStatus, messageOf, post } from "../lib/api.js";
import { retryDelay } from "./backoff.js";

/**
 * @typedef {object} Follower one want of one tab
 * @property {import("./hub.js").Tab} tab
 * @property {import("../lib/api.js").Credentials} token
 * @property {(news: import("./messages.js").News) => void} tell
 */

/** Each follower is subscribed with its own token, so the server judges each tab by itself. */
export class Feed {
  /** @type {Set<Follower>} */
  followers = new Set();
  /** One at a time, or an unsubscribe could overtake the subscribe after it. */
  #requests = Promise.resolve();
  /** @type {Set<unknown>} the tokens with which this session has subscribed */
  #tokens = new Set();

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {string} table
   * @param {"focus" | "overview"} mode
   */
  constructor(connection, table, mode) {
    this.connection = connection;
    this.table = table;
    this.mode = mode;
  }

  /** @param {Follower} follower */
  add(follower) {
    this.followers.add(follower);
    if (this.connection.session) {
      this.begin(follower);
    }
  }

  /**
   * @param {Follower} follower
   * @returns {Promise<void>} ends when the server has been told, if this was the last
   */
  remove(follower) {
    this.followers.delete(follower);
    return this.#inTurn(async (session) => {
      if (!this.followers.size && this.#tokens.size) {
        this.#tokens.clear();
        await this.unsubscribe(session, follower.token);
      }
    });
  }

  onSession() {
    this.#requests = Promise.resolve();
    this.#tokens.clear();
    this.followers.forEach((follower) => this.begin(follower));
  }

  /** Whether it has a use for the stream. */
  get isWanted() {
    return true;
  }

  /** Whether a subscribe brings a frame for certain, which shows that the socket is alive. */
  get isAnsweredByFrame() {
    return false;
  }

  /** @param {Follower} follower starts from nothing, in the present session */
  begin(follower) {
    follower.tell({ type: "session" });
    this.subscribe(follower);
  }

  /** @param {Follower} follower */
  onSubscribed(follower) {
    follower.tell({ type: "subscribed" });
  }

  /**
   * @param {Follower} follower
   * @param {import("./messages.js").News} news why it is not subscribed, and will not be in this session
   */
  onRefused(follower, news) {
    follower.tell(news);
  }

  /**
   * @param {string} session
   * @param {import("../lib/api.js").Credentials} token
   */
  async unsubscribe(session, token) {
    // A table that has closed took the subscription with it, and a token that has ended the session.
    await post("/api/unsubscribe", { session, table: this.table }, token).catch(() => {});
  }

  /** @param {Follower} follower */
  subscribe(follower, failures = 0) {
    const { connection, table, mode } = this;
    this.#inTurn(async (session) => {
      const isCurrent = () => session === connection.session && this.followers.has(follower);
      try {
        // In focus, the request is also what brings the snapshot.
        if (isCurrent() && (mode === "focus" || !this.#tokens.has(follower.token))) {
          const { arrivals } = connection;
          await post("/api/subscribe", { session, table, mode }, follower.token);
          if (session === connection.session) {
            this.#tokens.add(follower.token);
          }
          if (isCurrent() && this.isAnsweredByFrame && arrivals === connection.arrivals) {
            connection.expectFrame();
          }
        }
        if (isCurrent()) {
          this.onSubscribed(follower);
        }
      } catch (failure) {
        if (isCurrent() && !this.#isFinal(follower, failure)) {
          follower.tell({ type: "lost" });
          setTimeout(() => isCurrent() && this.subscribe(follower, failures + 1), retryDelay(failures));
        }
      }
    });
  }

  /**
   * Deals with a failure that another try would not mend.
   * @param {Follower} follower
   * @param {unknown} failure
   */
  #isFinal(follower, failure) {
    if (hasStatus(failure, 404) && messageOf(failure).includes("no such session")) {
      this.connection.lose();
    } else if (hasStatus(failure, 404) && this.mode === "focus") {
      this.onRefused(follower, { type: "gone" });
    } else if (hasStatus(failure, 401, 403)) {
      this.onRefused(follower, { type: "lost", refusal: messageOf(failure) });
    } else {
      return false;
    }
    return true;
  }

  /** @param {(session: string) => Promise<void>} request is left out if the session ends first */
  #inTurn(request) {
    const { session } = this.connection;
    this.#requests = this.#requests.then(() =>
      session && session === this.connection.session ? request(session) : undefined,
    );
    return this.#requests;
  }
}
