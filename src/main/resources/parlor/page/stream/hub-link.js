// A tab's line to the hub. It finds the shared worker, and runs a hub of its own while there is none.
import { Hub } from "./hub.js";
import { CHANNEL, PING_MS, PROTOCOL } from "./messages.js";

/**
 * @typedef {import("./messages.js").Greeting} Greeting
 * @typedef {import("./messages.js").HubMessage} HubMessage
 *
 * @typedef {object} LinkListener
 * @property {() => void} onHub there is a hub that may know nothing of this tab
 * @property {(message: HubMessage) => void} onMessage
 */

const GREETING_MS = 10_000;
const LAST_WORKER_RETRY_MS = 60_000;
/** Nothing says that a worker has died, but its pings stop. */
const SILENCE_MS = 2.5 * PING_MS;

export class HubLink {
  /** @type {MessagePort | null} */
  #port = null;
  /** @type {Greeting | null} of the worker that `#port` leads to */
  #worker = null;
  /** @type {MessagePort | null} to a worker that has yet to greet */
  #calling = null;
  /** @type {Hub | undefined} */
  #ownHub;
  /** @type {BroadcastChannel | undefined} */
  #channel;
  #failures = 0;
  #heardAt = 0;
  #callTimer = 0;
  #pingTimer = 0;
  #name;
  #listener;

  /**
   * @param {string} name the worker's. It differs by release, so that a new page never gets an old worker
   * @param {LinkListener} listener
   */
  constructor(name, listener) {
    this.#name = name;
    this.#listener = listener;
  }

  /** Whether the connection is one that the other tabs have too. */
  get isShared() {
    return !!this.#worker;
  }

  open() {
    if (!this.#pingTimer) {
      this.#pingTimer = setInterval(() => this.#checkPings(), PING_MS);
      if (typeof SharedWorker === "undefined") {
        this.#useOwnHub();
      } else {
        this.#channel = new BroadcastChannel(CHANNEL);
        this.#channel.onmessage = ({ data }) => this.#onWorkerStarted(data);
        this.#call();
      }
    }
  }

  /** A message to a page in the back-forward cache would throw it out, so nothing stays open. */
  close() {
    clearInterval(this.#pingTimer);
    this.#pingTimer = 0;
    this.#channel?.close();
    this.#hangUp();
    this.#leave();
  }

  /** @param {import("./messages.js").TabMessage} message is dropped while there is no hub */
  send(message) {
    this.#port?.postMessage(message);
  }

  #call() {
    this.#hangUp();
    this.#callTimer = setTimeout(() => this.#onNoWorker(), GREETING_MS);
    try {
      const worker = new SharedWorker(new URL("worker.js", import.meta.url), {
        type: "module",
        name: this.#name,
      });
      const { port } = worker;
      this.#calling = port;
      worker.onerror = () => port === this.#calling && this.#onNoWorker();
      port.onmessage = ({ data }) => this.#onGreeting(port, data);
    } catch {
      // A browser that blocks the site's storage refuses it shared workers too.
      this.#onNoWorker();
    }
  }

  #hangUp() {
    clearTimeout(this.#callTimer);
    this.#calling?.close();
    this.#calling = null;
  }

  /**
   * @param {MessagePort} port
   * @param {Greeting} greeting
   */
  #onGreeting(port, greeting) {
    if (greeting.startedAt === this.#worker?.startedAt) {
      // It was only slow, or the computer slept.
      this.#hangUp();
      this.#heardAt = Date.now();
      this.#listener.onHub();
    } else if (greeting.protocol === PROTOCOL) {
      this.#calling = null;
      this.#hangUp();
      this.#failures = 0;
      this.#use(port, greeting);
    } else {
      this.#onNoWorker();
    }
  }

  /** Its script may have failed to load only because the server was away, so it is tried again. */
  #onNoWorker() {
    this.#hangUp();
    const wait = Math.min(LAST_WORKER_RETRY_MS, PING_MS * 2 ** this.#failures++);
    this.#callTimer = setTimeout(() => this.#call(), wait);
    if (this.#worker || !this.#port) {
      this.#useOwnHub();
    }
  }

  /** @param {Greeting} started */
  #onWorkerStarted({ protocol, name, startedAt }) {
    const isKnown = name === this.#name && (!!this.#calling || startedAt === this.#worker?.startedAt);
    if (protocol === PROTOCOL && !isKnown) {
      this.#name = name;
      this.#call();
    }
  }

  #checkPings() {
    if (this.#worker && !this.#calling && Date.now() - this.#heardAt > SILENCE_MS) {
      this.#call();
    }
  }

  #useOwnHub() {
    const { port1, port2 } = new MessageChannel();
    (this.#ownHub ??= new Hub()).serve(port2);
    this.#use(port1, null);
  }

  /**
   * @param {MessagePort} port
   * @param {Greeting | null} worker
   */
  #use(port, worker) {
    this.#leave();
    this.#port = port;
    this.#worker = worker;
    this.#heardAt = Date.now();
    port.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      this.#listener.onMessage(data);
    };
    this.#listener.onHub();
  }

  #leave() {
    this.send({
      type: "wants",
      wants: [],
      streamToken: "",
      needsStream: false,
      isVisible: false,
      focusedAt: 0,
    });
    this.#port?.close();
    this.#port = null;
    this.#worker = null;
  }
}
