// The overview of all public tables. It keeps their widgets, for the next tab that opens the wall.
import { Feed } from "./feed.js";
import { ALL_TABLES } from "./messages.js";

/**
 * @typedef {import("./feed.js").Follower} Follower
 * @typedef {import("./messages.js").Frame} Frame
 */

export class WallFeed extends Feed {
  /** @type {Map<string, Frame>} */
  #widgets = new Map();
  /** @type {WeakSet<Follower>} */
  #subscribed = new WeakSet();

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    super(connection, ALL_TABLES, "overview");
  }

  onSession() {
    this.#widgets.clear();
    this.#subscribed = new WeakSet();
    super.onSession();
  }

  /** @param {Follower} follower */
  onSubscribed(follower) {
    this.#subscribed.add(follower);
    follower.tell({ type: "frames", frames: [...this.#widgets.values()] });
    super.onSubscribed(follower);
  }

  /**
   * @param {string} session
   * @param {import("../lib/api.js").Credentials} token
   */
  async unsubscribe(session, token) {
    await super.unsubscribe(session, token);
    this.#widgets.clear();
  }

  /** @param {Frame[]} all */
  onFrames(all) {
    const frames = all.filter((frame) => this.#keep(frame));
    for (const follower of this.followers) {
      if (frames.length && this.#subscribed.has(follower)) {
        follower.tell({ type: "frames", frames });
      }
    }
  }

  /**
   * The session's overview has the private tables of every tab's token too.
   * @param {Frame} frame
   * @returns {boolean} whether it is about the wall
   */
  #keep(frame) {
    if (frame.t === "widget" && !frame.body.private) {
      this.#widgets.set(frame.table, frame);
      return true;
    }
    return frame.t === "table_closed" && this.#widgets.delete(frame.table);
  }
}
