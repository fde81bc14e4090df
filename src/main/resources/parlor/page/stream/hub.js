// Serves any number of tabs from one connection. It runs in a shared worker, or else in its only tab.
import { ActivityFeed } from "./activity-feed.js";
import { Connection } from "./connection.js";
import { ACTIVITY, ALL_TABLES, PING_MS } from "./messages.js";
import { TableFeed } from "./table-feed.js";
import { WallFeed } from "./wall-feed.js";

/**
 * @typedef {import("./messages.js").Wants} Wants
 * @typedef {import("./feed.js").Follower} Follower
 *
 * @typedef {object} Tab
 * @property {MessagePort} port
 * @property {Wants} said
 * @property {Map<number, {key: string, follower: Follower}>} following by the want's id
 * @property {number} missedPings
 */

/** A tab that crashes says nothing. One that was only frozen answers late, and so joins again. */
const MAX_MISSED_PINGS = 10;

export class Hub {
  /** @type {Map<MessagePort, Tab>} */
  #tabs = new Map();
  /** @type {Map<string, TableFeed | WallFeed | ActivityFeed>} */
  #feeds = new Map();
  #connection = new Connection({
    onSession: () => this.#feeds.forEach((feed) => feed.onSession()),
    onFrames: (frames) => this.#feeds.forEach((feed) => feed.onFrames(frames)),
    onLost: () => this.#onLost(),
  });

  constructor() {
    // The hub asks, since a hidden tab's timers are throttled and its messages are not.
    setInterval(() => this.#tabs.forEach((tab) => this.#ping(tab)), PING_MS);
  }

  /** @param {MessagePort} port */
  serve(port) {
    port.onmessage = ({ data }) => this.#onMessage(port, data);
  }

  /**
   * @param {MessagePort} port
   * @param {import("./messages.js").TabMessage} message
   */
  #onMessage(port, message) {
    const known = this.#tabs.get(port);
    if (message.type === "wants") {
      this.#update(known ?? { port, said: message, following: new Map(), missedPings: 0 }, message);
    } else if (message.type === "refresh") {
      this.#activityFeeds([this.#feeds.get(keyOf({ table: ACTIVITY, token: message.token }))])[0]?.refresh();
    } else if (message.type === "wake" && known) {
      this.#connection.wake(known.said.streamToken);
    } else if (message.type === "offline" && this.#connection.session) {
      this.#connection.lose();
    }
  }

  /** @param {Tab} tab */
  #ping(tab) {
    if (++tab.missedPings > MAX_MISSED_PINGS) {
      this.#update(tab, { ...tab.said, wants: [] });
    } else {
      tab.port.postMessage({ type: "ping" });
    }
  }

  /**
   * @param {Tab} tab
   * @param {Wants} said
   */
  #update(tab, said) {
    const hadSession = !!this.#connection.session;
    const added = said.wants.filter(({ id }) => !tab.following.has(id));
    tab.said = said;
    tab.missedPings = 0;
    for (const [id, { key, follower }] of tab.following) {
      if (!said.wants.some((want) => want.id === id)) {
        tab.following.delete(id);
        this.#unfollow(key, follower);
      }
    }
    const followers = added.map((want) => this.#follow(tab, want));
    if (tab.following.size) {
      this.#tabs.set(tab.port, tab);
    } else {
      this.#tabs.delete(tab.port);
    }
    const needy = [...this.#tabs.values()].filter((one) => this.#needsStream(one));
    this.#connection.keepOpenFor(needy.map((one) => one.said.streamToken));
    if (this.#connection.isLost) {
      followers.forEach((follower) => this.#tellLost(follower));
    }
    if (hadSession && !this.#connection.session) {
      this.#activityFeeds().forEach((feed) => feed.schedule());
    }
  }

  /** @param {Tab} tab */
  #needsStream({ said, following }) {
    return said.needsStream && [...following.values()].some(({ key }) => this.#feeds.get(key)?.isWanted);
  }

  /**
   * @param {Tab} tab
   * @param {import("./messages.js").Want} want
   */
  #follow(tab, want) {
    const key = keyOf(want);
    const feed = this.#feeds.get(key) ?? this.#newFeed(want);
    /** @type {Follower} */
    const follower = {
      tab,
      token: want.token,
      tell: (news) => tab.port.postMessage({ ...news, id: want.id }),
    };
    this.#feeds.set(key, feed);
    tab.following.set(want.id, { key, follower });
    feed.add(follower);
    return follower;
  }

  /**
   * @param {string} key
   * @param {Follower} follower
   */
  async #unfollow(key, follower) {
    const feed = this.#feeds.get(key);
    await feed?.remove(follower);
    if (feed === this.#feeds.get(key) && !feed?.followers.size) {
      this.#feeds.delete(key);
    }
  }

  /** @param {import("./messages.js").Want} want */
  #newFeed({ table, token }) {
    if (table === ACTIVITY) {
      return new ActivityFeed(this.#connection, String(token), (key) =>
        this.#activityFeeds().some((feed) => feed.followers.size && feed.key === key),
      );
    }
    return table === ALL_TABLES ? new WallFeed(this.#connection) : new TableFeed(this.#connection, table);
  }

  /** @param {Iterable<unknown>} feeds */
  #activityFeeds(feeds = this.#feeds.values()) {
    return [...feeds].filter((feed) => feed instanceof ActivityFeed);
  }

  #onLost() {
    this.#feeds.forEach((feed) => feed.followers.forEach((follower) => this.#tellLost(follower)));
    this.#activityFeeds().forEach((feed) => feed.schedule());
  }

  /** @param {Follower} follower */
  #tellLost({ tab, tell }) {
    tell({ type: "lost", refusal: this.#connection.refusals.get(tab.said.streamToken) });
  }
}

/** @param {Omit<import("./messages.js").Want, "id">} want */
function keyOf({ table, token }) {
  return table === ACTIVITY ? `${table} ${token}` : table;
}
