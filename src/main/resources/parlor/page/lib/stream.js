// The page's one EventSource. After any break it starts a new session, so that whoever watches
// starts again from a snapshot and can never show a board with a hole in its past.
import { hasStatus, post, withQuery } from "./api.js";
import { withPathPrefix } from "./path-prefix.js";
import { PolledSource } from "./polled-source.js";

/**
 * @typedef {{t: string, table: string, match: number, seq: number, body: any}} Frame
 *
 * @typedef {object} Subscription
 * @property {string} table its id for every frame, or `*` for the overview of all public tables
 * @property {import("./api.js").Credentials} [token]
 * @property {() => boolean} [isNeededHidden] whether to stay connected in a tab that nobody sees
 * @property {() => void} onSession a session begins: what earlier frames said may be out of date
 * @property {() => void} onSubscribed nothing is missed from here on
 * @property {(frame: Frame) => void} onFrame
 * @property {() => void} [onGone] the table cannot be watched, or no longer
 */

const FRAME_TYPES =
  "widget match_start snapshot event decision rewind match_end table_state table_halted table_closed";
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** With no hello by then, a proxy holds the stream back. */
const HELLO_MS = 5000;
/** An EventSource hides the pings, so a quiet table and a dead socket look the same. */
const SILENCE_MS = 45_000;
/** A phone may cut the socket of a tab that was hidden this long, and tell nobody. */
const RECONNECT_AFTER_HIDDEN_MS = 15_000;

/** @type {Set<Subscription>} */
const subscriptions = new Set();
/** @type {EventSource | PolledSource | null} */
let source = null;
let isHeldBack = false;
let session = "";
let beganAt = 0;
let failures = 0;
/** The one timer: for the next try, for a hello that does not come, or for a silence. */
let timer = 0;
let hiddenAt = 0;
let viewer = "";
/** The viewer's, on a server that lets no stranger watch. Elsewhere it would put their private tables on the wall. */
let streamToken = "";
/** @type {(lost: boolean) => void} */
let reportLost = () => {};

/** @param {(lost: boolean) => void} listener hears when the connection is lost, and when it is back */
export function onConnectionChange(listener) {
  reportLost = listener;
}

/**
 * A session keeps what its tokens have opened, so another viewer gets another session.
 * @param {string} token empty for a guest
 * @param {boolean} isRequired whether the stream itself needs it
 */
export function setStreamViewer(token, isRequired) {
  if (token !== viewer) {
    viewer = token;
    streamToken = isRequired ? token : "";
    disconnect();
    // By then the last viewer's screen has gone.
    setTimer(0, () => subscriptions.size && connect());
  }
}

/**
 * @param {Subscription} subscription
 * @returns {() => void} unsubscribes
 */
export function subscribe(subscription) {
  subscriptions.add(subscription);
  if (session) {
    sendSubscribe(subscription);
  } else if (!source) {
    connect();
  }
  return () => unsubscribe(subscription);
}

/** Gives the session up, says so, and starts another. */
export function reconnect() {
  if (subscriptions.size) {
    failures = session && Date.now() - beganAt > LAST_RETRY_MS ? 0 : failures;
    disconnect();
    reportLost(true);
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    // The spread keeps a restarted server's spectators from all returning at once.
    setTimer(wait * (0.5 + Math.random() / 2), connect);
  }
}

/** @param {Subscription} subscription */
function unsubscribe(subscription) {
  subscriptions.delete(subscription);
  if (!subscriptions.size) {
    disconnect();
    reportLost(false);
  } else if (session && ![...subscriptions].some(({ table }) => table === subscription.table)) {
    // A table that has closed took the subscription with it.
    post("/api/unsubscribe", { session, table: subscription.table }, streamToken).catch(() => {});
  }
}

/**
 * @param {number} millis
 * @param {() => void} task
 */
function setTimer(millis, task) {
  clearTimeout(timer);
  timer = setTimeout(task, millis);
}

function connect() {
  disconnect();
  const address = withPathPrefix(withQuery("/api/stream", { token: streamToken }));
  if (isHeldBack) {
    source = new PolledSource(address);
  } else {
    source = new EventSource(address);
    setTimer(HELLO_MS, () => {
      isHeldBack = true;
      connect();
    });
  }
  source.addEventListener("hello", (message) => {
    session = frameOf(message).body.session;
    beganAt = Date.now();
    setTimer(SILENCE_MS, connect);
    subscriptions.forEach(sendSubscribe);
  });
  for (const type of FRAME_TYPES.split(" ")) {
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

/** @param {Subscription} subscription */
async function sendSubscribe(subscription) {
  const sentIn = session;
  const mode = subscription.table === "*" ? "overview" : "focus";
  const token = mode === "overview" ? streamToken : subscription.token;
  subscription.onSession();
  try {
    await post("/api/subscribe", { session, table: subscription.table, mode }, token);
    if (sentIn === session && subscriptions.has(subscription)) {
      reportLost(false);
      subscription.onSubscribed();
    }
  } catch (failure) {
    if (sentIn === session && subscription.onGone && hasStatus(failure, 404)) {
      reportLost(false);
      subscription.onGone();
    } else if (sentIn === session) {
      reconnect();
    }
  }
}

/** @param {Frame} frame */
function deliver(frame) {
  setTimer(SILENCE_MS, connect);
  for (const subscription of subscriptions) {
    if (subscription.table === "*" || subscription.table === frame.table) {
      subscription.onFrame(frame);
    }
  }
}

// A browser allows six connections to a host, so hidden tabs give theirs up.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
    if (![...subscriptions].some((subscription) => subscription.isNeededHidden?.())) {
      disconnect();
    }
  } else if (subscriptions.size && (!source || Date.now() - hiddenAt > RECONNECT_AFTER_HIDDEN_MS)) {
    connect();
  }
});
addEventListener("offline", reconnect);
addEventListener("online", () => subscriptions.size && connect());
