// Stands in for an EventSource behind a proxy that holds a response back until it has ended.
import { withQuery } from "./api.js";

const TIMEOUT_MS = 10_000;

/** Reads the stream one second at a time, and resumes the session with each request. */
export class PolledSource extends EventTarget {
  #isOpen = true;
  #lastId = "";

  /** @param {string} address */
  constructor(address) {
    super();
    this.#poll(withQuery(address, { seconds: 1 })).catch(() => this.#dispatch("error"));
  }

  close() {
    this.#isOpen = false;
  }

  /** @param {string} address */
  async #poll(address) {
    while (this.#isOpen) {
      const headers = this.#lastId ? { "Last-Event-ID": this.#lastId } : undefined;
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(address, { headers, signal, cache: "no-store" });
      if (!response.ok || !response.headers.get("Content-Type")?.includes("event-stream")) {
        throw new Error(`The server answered ${response.status}.`);
      }
      // What follows the last empty line is no whole frame.
      for (const frame of (await response.text()).split("\n\n").slice(0, -1)) {
        this.#onFrame(frame);
      }
    }
  }

  /** @param {string} frame */
  #onFrame(frame) {
    const fields = frame.split("\n").map((line) => line.split(/: (.*)/s));
    const { id, event, data } = Object.fromEntries(fields);
    this.#lastId = event === "hello" ? `${JSON.parse(data).body.session}:0` : (id ?? this.#lastId);
    if (event) {
      this.#dispatch(event, data);
    }
  }

  /**
   * @param {string} type
   * @param {string} [data]
   */
  #dispatch(type, data) {
    if (this.#isOpen) {
      this.dispatchEvent(new MessageEvent(type, { data }));
    }
  }
}
