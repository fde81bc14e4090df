// One token's matches, offers and wait. The stream says only that they may have changed, so they are read.
import { get, hasStatus } from "../lib/api.js";
import { retryDelay } from "./backoff.js";
import { Feed } from "./feed.js";
import { ACTIVITY } from "./messages.js";

/** @typedef {import("./feed.js").Follower} Follower */

const MIN_GAP_MS = 250;
/** A read keeps a wait and offers alive. With no stream, it is also the only news. */
const BUSY_MS = 5000;
/** A read counts as being online. */
const IDLE_MS = 30_000;

export class ActivityFeed extends Feed {
  /** @type {import("./messages.js").Activity | null | undefined} null if the token is refused */
  #activity;
  #isReading = false;
  /** Whether something may have changed since the last read began. */
  #isStale = false;
  #readAt = -Infinity;
  #failures = 0;
  #timer = 0;
  #token;
  #isFollowedElsewhere;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {string} token
   * @param {(key: string | undefined) => boolean} isFollowedElsewhere two tokens of an account have one key
   */
  constructor(connection, token, isFollowedElsewhere) {
    super(connection, ACTIVITY, "overview");
    this.#token = token;
    this.#isFollowedElsewhere = isFollowedElsewhere;
  }

  get key() {
    return this.#activity?.key;
  }

  get isWanted() {
    return this.#activity !== null;
  }

  /** @param {Follower} follower */
  add(follower) {
    super.add(follower);
    if (this.#activity !== undefined) {
      this.#tell([follower]);
    }
    // The stream may be long in coming.
    this.#isStale ||= this.#activity === undefined && !this.#isReading && !this.connection.session;
    this.schedule();
  }

  /** @param {Follower} follower */
  remove(follower) {
    const removed = super.remove(follower);
    this.schedule();
    return removed;
  }

  /** @param {Follower} follower */
  begin(follower) {
    if (this.isWanted) {
      this.subscribe(follower);
    }
  }

  onSubscribed() {
    this.#markStale();
  }

  /** Only the read decides: a server for members may refuse a token the stream alone. */
  onRefused() {
    this.#markStale();
  }

  /**
   * @param {string} session
   * @param {import("../lib/api.js").Credentials} token
   */
  async unsubscribe(session, token) {
    if (this.isWanted && !this.#isFollowedElsewhere(this.key)) {
      await super.unsubscribe(session, token);
    }
  }

  /** @param {import("./messages.js").Frame[]} frames */
  onFrames(frames) {
    // Until the first answer has named the key, any may be this token's.
    if (frames.some(({ t, body }) => t === "activity" && body.key === (this.key ?? body.key))) {
      this.#markStale();
    }
  }

  /** Reads again now, even with a token that was refused. */
  refresh() {
    this.#isStale = true;
    this.schedule();
  }

  /** Sets the time of the next read, which depends on whether there is a session. */
  schedule() {
    clearTimeout(this.#timer);
    if (this.followers.size && !this.#isReading && (this.isWanted || this.#isStale)) {
      const wait = this.#readAt + this.#gap() - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#read(), wait);
      } else {
        this.#read();
      }
    }
  }

  #markStale() {
    if (this.isWanted) {
      this.refresh();
    }
  }

  #gap() {
    if (this.#isStale) {
      return MIN_GAP_MS;
    }
    if (this.#failures) {
      return MIN_GAP_MS + retryDelay(this.#failures);
    }
    const isBusy = this.#activity?.waiting || this.#activity?.offers.length;
    return isBusy || !this.connection.session ? BUSY_MS : IDLE_MS;
  }

  async #read() {
    const before = this.#activity;
    this.#isReading = true;
    this.#isStale = false;
    this.#readAt = performance.now();
    try {
      this.#activity = await get("/api/activity", this.#token);
      this.#failures = 0;
    } catch (failure) {
      this.#failures++;
      if (hasStatus(failure, 401, 403)) {
        this.#activity = null;
        this.#isStale = false;
      }
    }
    this.#isReading = false;
    if (JSON.stringify(before) !== JSON.stringify(this.#activity)) {
      this.#tell([...this.followers]);
    }
    if (before === null && this.#activity && this.connection.session) {
      this.onSession();
    }
    this.schedule();
  }

  /** @param {Follower[]} followers */
  #tell(followers) {
    const activity = this.#activity ?? null;
    const [alerting] = [...this.followers].map(({ tab }) => tab).sort(byAttention);
    for (const { tab, tell } of followers) {
      tell({ type: "activity", activity, alerts: !!activity && tab === alerting });
    }
  }
}

/**
 * The tab that someone is most likely to hear comes first, and one that may have crashed last.
 * @param {import("./hub.js").Tab} one
 * @param {import("./hub.js").Tab} other
 */
function byAttention(one, other) {
  return (
    Number(one.missedPings > 1) - Number(other.missedPings > 1) ||
    Number(other.said.isVisible) - Number(one.said.isVisible) ||
    other.said.focusedAt - one.said.focusedAt
  );
}
