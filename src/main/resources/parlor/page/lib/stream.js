// The page's one EventSource. After any break it starts a new session, so that whoever watches
// starts again from a snapshot and can never show a board with a hole in its past.
import { hasStatus, post } from "./api.js";
import { PolledSource } from "./polled-source.js";
import { rooted } from "./root.js";

/**
 * @typedef {{t: string, table: string, match: number, seq: number, body: any}} Frame
 *
 * @typedef {object} Watcher
 * @property {string} table its id for every frame, or `*` for the overview of all public tables
 * @property {string} [token]
 * @property {() => boolean} [isNeededHidden] whether to stay connected in a tab that nobody sees
 * @property {() => void} onSession a session begins: what earlier frames said may be out of date
 * @property {() => void} onSubscribed nothing is missed from here on
 * @property {(frame: Frame) => void} onFrame
 * @property {() => void} [onGone] the table cannot be watched, or no longer
 */

const FRAMES =
  "widget match_start snapshot event decision rewind match_end table_state table_halted table_closed";
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** With no hello by then, a proxy holds the stream back. */
const HELLO_MS = 5000;
/** An EventSource hides the pings, so a quiet table and a dead socket look the same. */
const SILENCE_MS = 45_000;
/** A phone may cut the socket of a tab that was hidden this long, and tell nobody. */
const DOUBT_AFTER_MS = 15_000;

/** @type {Set<Watcher>} */
const watchers = new Set();
/** @type {EventSource | PolledSource | null} */
let source = null;
let isHeldBack = false;
let session = "";
let beganAt = 0;
let failures = 0;
/** The one timer: for the next try, for a hello that does not come, or for a silence. */
let timer = 0;
let hiddenAt = 0;
/** @type {(lost: boolean) => void} */
let report = () => {};

/** @param {(lost: boolean) => void} listener hears when the connection is lost, and when it is back */
export function onConnection(listener) {
  report = listener;
}

/**
 * @param {Watcher} watcher
 * @returns {() => void} stops watching
 */
export function watch(watcher) {
  watchers.add(watcher);
  if (session) {
    subscribe(watcher);
  } else if (!source) {
    connect();
  }
  return () => unwatch(watcher);
}

/** Gives the session up, says so, and starts another. */
export function reconnect() {
  if (watchers.size) {
    failures = session && Date.now() - beganAt > LAST_RETRY_MS ? 0 : failures;
    disconnect();
    report(true);
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    // The spread keeps a restarted server's spectators from all returning at once.
    after(wait * (0.5 + Math.random() / 2), connect);
  }
}

/** @param {Watcher} watcher */
function unwatch(watcher) {
  watchers.delete(watcher);
  if (!watchers.size) {
    disconnect();
    report(false);
  } else if (session && ![...watchers].some(({ table }) => table === watcher.table)) {
    // A table that has closed took the subscription with it.
    post("/api/unsubscribe", { session, table: watcher.table }).catch(() => {});
  }
}

/**
 * @param {number} millis
 * @param {() => void} task
 */
function after(millis, task) {
  clearTimeout(timer);
  timer = setTimeout(task, millis);
}

function connect() {
  disconnect();
  if (isHeldBack) {
    source = new PolledSource(rooted("/api/stream"));
  } else {
    source = new EventSource(rooted("/api/stream"));
    after(HELLO_MS, () => {
      isHeldBack = true;
      connect();
    });
  }
  source.addEventListener("hello", (message) => {
    session = frameOf(message).body.session;
    beganAt = Date.now();
    after(SILENCE_MS, connect);
    watchers.forEach(subscribe);
  });
  for (const type of FRAMES.split(" ")) {
    source.addEventListener(type, (message) => deliver(frameOf(message)));
  }
  source.addEventListener("overflow", reconnect);
  source.addEventListener("error", reconnect);
}

/**
 * @param {Event} message
 * @returns {Frame}
 */
function frameOf(message) {
  return JSON.parse(/** @type {MessageEvent} */ (message).data);
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
  source = null;
  session = "";
}

/** @param {Watcher} watcher */
async function subscribe(watcher) {
  const asked = session;
  const mode = watcher.table === "*" ? "overview" : "focus";
  watcher.onSession();
  try {
    await post("/api/subscribe", { session, table: watcher.table, mode }, watcher.token);
    if (asked === session && watchers.has(watcher)) {
      report(false);
      watcher.onSubscribed();
    }
  } catch (failure) {
    if (asked === session && watcher.onGone && hasStatus(failure, 404)) {
      report(false);
      watcher.onGone();
    } else if (asked === session) {
      reconnect();
    }
  }
}

/** @param {Frame} frame */
function deliver(frame) {
  after(SILENCE_MS, connect);
  for (const watcher of watchers) {
    if (watcher.table === "*" || watcher.table === frame.table) {
      watcher.onFrame(frame);
    }
  }
}

// A browser allows six connections to a host, so hidden tabs give theirs up.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
    if (![...watchers].some((watcher) => watcher.isNeededHidden?.())) {
      disconnect();
    }
  } else if (watchers.size && (!source || Date.now() - hiddenAt > DOUBT_AFTER_MS)) {
    connect();
  }
});
addEventListener("offline", reconnect);
addEventListener("online", () => watchers.size && connect());
