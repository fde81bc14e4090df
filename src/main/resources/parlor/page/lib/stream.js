// What this tab follows on the event stream. The connection is the hub's, in `stream/`, and all tabs share it.
import { claimAlerts, releaseAlerts } from "../stream/alert-claim.js";
import { LAST_RETRY_MS, retryDelay } from "../stream/backoff.js";
import { HubLink } from "../stream/hub-link.js";
import { ACTIVITY, ALL_TABLES } from "../stream/messages.js";
import { site } from "./server-info.js";

/**
 * @typedef {import("../stream/messages.js").Frame} Frame
 * @typedef {import("../stream/messages.js").Activity} Activity
 *
 * @typedef {object} Subscription
 * @property {string} table its id for every frame, or `*` for the widgets and the closing of all public tables
 * @property {import("./api.js").Credentials} [token]
 * @property {() => boolean} [isNeededHidden] whether a hidden tab that cannot share a connection keeps its own
 * @property {() => void} onSession a session begins: what earlier frames said may be out of date
 * @property {() => void} onSubscribed nothing is missed from here on
 * @property {(frame: Frame) => void} onFrame
 * @property {() => void} [onGone] the table cannot be watched, or no longer
 * @property {() => void} [onLost] frames may be missed until the next session
 *
 * @typedef {object} Watch
 * @property {number} id
 * @property {Subscription} subscription
 * @property {boolean} isLost
 * @property {boolean} [isBroken] it hears nothing until it starts afresh
 * @property {string} [refusal] why the server will not have this tab's token
 *
 * @typedef {object} ActivityWatch
 * @property {number} id
 * @property {string} token
 * @property {(activity: Activity | null, alerts: boolean) => void} listener
 * @property {Activity | null} [activity]
 */

/** @type {Set<Watch>} */
const watches = new Set();
/** @type {Set<ActivityWatch>} */
const activityWatches = new Set();
const link = new HubLink(site.worker, { onHub: sendWants, onMessage });
let lastId = 0;
let viewer = "";
/** The viewer's, on a server that lets no stranger watch. */
let streamToken = "";
let focusedAt = document.hidden ? 0 : Date.now();
/** Frozen, or in the back-forward cache. */
let isSuspended = false;
let reconnects = 0;
let reconnectedAt = 0;
let reconnectTimer = 0;
let reported = "false";
/** @type {(lost: boolean, refusal?: string) => void} */
let reportLost = () => {};

/**
 * @param {(lost: boolean, refusal?: string) => void} listener hears when the connection is lost, and when it
 *   is back. After a refusal it is tried again only when the tab is next looked at, or changes hands
 */
export function onConnectionChange(listener) {
  reportLost = listener;
}

/**
 * @param {string} token empty for a guest
 * @param {boolean} isRequired whether the stream itself needs it
 */
export function setStreamViewer(token, isRequired) {
  if (token !== viewer) {
    viewer = token;
    streamToken = isRequired ? token : "";
    startAfresh([...watches]);
  }
}

/** The token with which this tab may see the public tables. */
export function wallToken() {
  return streamToken;
}

/**
 * @param {Subscription} subscription
 * @returns {() => void} unsubscribes
 */
export function subscribe(subscription) {
  return keep(watches, { id: ++lastId, subscription, isLost: false });
}

/**
 * Follows `GET /api/activity`, in a hidden tab too.
 * @param {string} token
 * @param {ActivityWatch["listener"]} listener hears each new answer, or null if the token is refused. Of the
 *   tabs that follow the token, `alerts` is true in the one that was looked at last
 * @returns {() => void} stops
 */
export function followActivity(token, listener) {
  /** @type {ActivityWatch} */
  const watch = { id: ++lastId, token, listener };
  const stop = keep(activityWatches, watch);
  return () => {
    stop();
    releaseAlerts(watch.activity?.key ?? "");
  };
}

/** @param {string} token has its activity read again now, if any tab follows it */
export function refreshActivity(token) {
  sendWants();
  link.send({ type: "refresh", token });
}

/** Says that the connection is lost, and starts this tab's subscriptions again. Other tabs notice nothing. */
export function reconnect() {
  if (watches.size && !reconnectTimer) {
    reconnects = Date.now() - reconnectedAt > LAST_RETRY_MS ? 0 : reconnects;
    const broken = [...watches].filter(({ refusal }) => !refusal);
    broken.forEach((watch) => Object.assign(watch, { isLost: true, isBroken: true }));
    broken.forEach(({ subscription }) => subscription.onLost?.());
    report();
    reconnectTimer = setTimeout(() => {
      reconnectTimer = 0;
      reconnectedAt = Date.now();
      startAfresh(broken);
    }, retryDelay(reconnects++));
  }
}

/**
 * @template T
 * @param {Set<T>} all
 * @param {T} one
 */
function keep(all, one) {
  all.add(one);
  changed();
  return () => {
    all.delete(one);
    changed();
  };
}

/** @param {Watch[]} some */
function startAfresh(some) {
  some.forEach((watch) => Object.assign(watch, { id: ++lastId, isBroken: false }));
  changed();
}

/** It waits for the task to end, so that one screen's going and the next one's coming are one change. */
function changed() {
  queueMicrotask(() => {
    if (!watches.size && !activityWatches.size) {
      link.close();
    } else if (!isSuspended) {
      link.open();
      sendWants();
    }
    report();
  });
}

function sendWants() {
  // A browser allows six connections to a host, so a hidden tab gives up one of its own if it can.
  const needsStream =
    link.isShared ||
    !document.hidden ||
    [...watches].some(({ subscription }) => subscription.isNeededHidden?.()) ||
    [...activityWatches].some(({ activity }) => activity?.waiting);
  const tables = [...watches].map(({ id, subscription: { table, token } }) => ({
    id,
    table,
    token: table === ALL_TABLES ? streamToken : (token ?? viewer),
  }));
  const wants = [...tables, ...[...activityWatches].map(({ id, token }) => ({ id, table: ACTIVITY, token }))];
  link.send({ type: "wants", wants, streamToken, needsStream, isVisible: !document.hidden, focusedAt });
}

/** @param {import("../stream/messages.js").HubMessage} message */
function onMessage(message) {
  if (message.type === "ping") {
    sendWants();
  } else if (message.type === "activity") {
    const watch = [...activityWatches].find(({ id }) => id === message.id);
    // Another hub begins with an answer that this tab may have.
    if (watch && JSON.stringify(watch.activity) !== JSON.stringify(message.activity)) {
      watch.activity = message.activity;
      watch.listener(message.activity, message.alerts && mayAlert(watch));
    }
  } else if (message.type !== "greeting") {
    const watch = [...watches].find(({ id }) => id === message.id);
    if (watch && !watch.isBroken) {
      deliver(watch, message);
      report();
    }
  }
}

/** @param {ActivityWatch} watch */
function mayAlert({ activity }) {
  return link.isShared || (!!activity && claimAlerts(activity.key));
}

/**
 * @param {Watch} watch
 * @param {import("../stream/messages.js").News} news
 */
function deliver(watch, news) {
  const { subscription } = watch;
  if (news.type === "frames") {
    news.frames.forEach((frame) => watches.has(watch) && subscription.onFrame(frame));
  } else if (news.type === "session") {
    subscription.onSession();
  } else if (news.type === "lost") {
    Object.assign(watch, { isLost: true, refusal: news.refusal });
    subscription.onLost?.();
  } else {
    Object.assign(watch, { isLost: false, refusal: undefined });
    (news.type === "gone" ? subscription.onGone : subscription.onSubscribed)?.();
  }
}

function report() {
  const lost = [...watches].find(({ isLost }) => isLost);
  const state = lost?.refusal ?? String(!!lost);
  if (state !== reported) {
    reported = state;
    reportLost(!!lost, lost?.refusal);
  }
}

function wake() {
  sendWants();
  link.send({ type: "wake" });
  startAfresh([...watches].filter(({ refusal }) => refusal));
}

/** @param {boolean} suspended */
function setSuspended(suspended) {
  isSuspended = suspended;
  if (suspended) {
    releaseAlerts();
    link.close();
  } else {
    changed();
  }
}

function onAttention() {
  if (document.hidden) {
    sendWants();
  } else {
    focusedAt = Date.now();
    activityWatches.forEach(mayAlert);
    wake();
  }
}

document.addEventListener("visibilitychange", onAttention);
addEventListener("focus", onAttention);
addEventListener("online", wake);
addEventListener("offline", () => link.send({ type: "offline" }));
addEventListener("pagehide", () => setSuspended(true));
addEventListener("pageshow", () => setSuspended(false));
document.addEventListener("freeze", () => setSuspended(true));
document.addEventListener("resume", () => setSuspended(false));
