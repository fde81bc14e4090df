// One table in focus. The snapshot that a tab gets on joining is kept from the tabs that are up to date.
import { Feed } from "./feed.js";

/**
 * @typedef {import("./feed.js").Follower} Follower
 * @typedef {import("./messages.js").Frame} Frame
 *
 * @typedef {object} Progress
 * @property {string} position the match and seq that the follower has got to. Empty before its snapshot
 * @property {boolean} skipsDecisions the last snapshot was another's, and so are the decisions behind it
 * @property {Frame[] | null} held what has come before the server has accepted the follower's token
 */

/** Beyond this, the snapshot of the next try serves better. */
const MAX_HELD = 1000;

export class TableFeed extends Feed {
  /** @type {WeakMap<Follower, Progress>} */
  #progress = new WeakMap();
  #isLive = false;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {string} table
   */
  constructor(connection, table) {
    super(connection, table, "focus");
  }

  get isAnsweredByFrame() {
    return this.#isLive;
  }

  onSession() {
    this.#isLive = false;
    super.onSession();
  }

  /** @param {Follower} follower */
  begin(follower) {
    this.#progress.set(follower, { position: "", skipsDecisions: false, held: [] });
    super.begin(follower);
  }

  /** @param {Follower} follower */
  onSubscribed(follower) {
    const progress = this.#progress.get(follower);
    if (progress?.held) {
      follower.tell({ type: "frames", frames: progress.held });
      progress.held = null;
      super.onSubscribed(follower);
    } else {
      this.begin(follower);
    }
  }

  /**
   * @param {Follower} follower
   * @param {import("./messages.js").News} news
   */
  onRefused(follower, news) {
    this.#progress.delete(follower);
    super.onRefused(follower, news);
  }

  /** @param {Frame[]} all */
  onFrames(all) {
    // A widget is the wall's.
    const own = all.filter(({ t, table }) => table === this.table && t !== "widget");
    for (const { t } of own) {
      this.#isLive = t === "snapshot" || (this.#isLive && t !== "match_end" && t !== "table_closed");
    }
    for (const follower of this.followers) {
      const progress = this.#progress.get(follower);
      const frames = progress ? own.filter((frame) => advance(progress, frame)) : [];
      if (progress?.held) {
        if (progress.held.push(...frames) > MAX_HELD) {
          this.#progress.delete(follower);
        }
      } else if (frames.length) {
        follower.tell({ type: "frames", frames });
      }
    }
  }
}

/**
 * @param {Progress} progress
 * @param {Frame} frame
 * @returns {boolean} whether the frame is news to this follower
 */
function advance(progress, { t: type, match, seq }) {
  const position = `${match} ${seq}`;
  if (type === "decision") {
    return !!progress.position && !progress.skipsDecisions;
  }
  progress.skipsDecisions = type === "snapshot" && position === progress.position;
  if (type === "event" && !progress.position) {
    return false;
  }
  if (["snapshot", "rewind", "event"].includes(type)) {
    progress.position = position;
  }
  return !progress.skipsDecisions;
}
