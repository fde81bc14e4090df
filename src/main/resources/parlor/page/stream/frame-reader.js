// Reads the event stream with fetch. An EventSource would hide both the pings and a refusal's status.
import { ApiError, authorization, refusalOf, withQuery } from "../lib/api.js";
import { withPathPrefix } from "../lib/path-prefix.js";

/**
 * @typedef {object} Reading
 * @property {string} token
 * @property {boolean} polls for a proxy that holds a response back until it has ended: each request then
 *   lasts a second, and the next resumes its session
 * @property {AbortSignal} signal
 * @property {(frames: import("./messages.js").Frame[]) => void} onFrames there are none in a ping
 * @property {() => void} onNotHeldBack a poll has shown that the server was only slow, so polling has ended
 */

const POLL_SECONDS = 1;
const HALF_POLL_MS = POLL_SECONDS * 500;

/**
 * Reads until the stream ends, fails or is aborted.
 * @param {Reading} reading
 */
export async function readFrames({ token, polls, signal, onFrames, onNotHeldBack }) {
  let lastId = "";
  /** @param {string} message */
  const framesIn = (message) => {
    const { id, data } = Object.fromEntries(message.split("\n").map((line) => line.split(/: (.*)/s)));
    const frame = data && JSON.parse(data);
    lastId = frame?.t === "hello" ? `${frame.body.session}:0` : (id ?? lastId);
    return frame ? [frame] : [];
  };
  /**
   * @param {number} [seconds]
   * @returns {Promise<boolean>} whether the response began to come early in its time, and long before its end
   */
  const read = async (seconds) => {
    const address = withPathPrefix(withQuery("/api/stream", { seconds }));
    const headers = { ...authorization(token), ...(lastId && { "Last-Event-ID": lastId }) };
    const askedAt = performance.now();
    const reader = await textOf(await fetch(address, { headers, signal, cache: "no-store" }));
    let part = await reader.read();
    const beganAt = performance.now();
    for (let unfinished = ""; !part.done && !signal.aborted; part = await reader.read()) {
      const messages = (unfinished + part.value).split("\n\n");
      unfinished = messages.pop() ?? "";
      onFrames(messages.flatMap(framesIn));
    }
    signal.throwIfAborted();
    return beganAt - askedAt < HALF_POLL_MS && performance.now() - beganAt > HALF_POLL_MS;
  };
  if (polls) {
    while (!(await read(POLL_SECONDS))) {
      onFrames([]);
    }
    onNotHeldBack();
  }
  await read();
}

/** @param {Response} response */
async function textOf(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok) {
    throw refusalOf(response.status, { bytes: await response.arrayBuffer(), type });
  }
  if (!response.body || !type.includes("event-stream")) {
    throw new ApiError(0, "The answer is no event stream.");
  }
  return response.body.pipeThrough(new TextDecoderStream()).getReader();
}
