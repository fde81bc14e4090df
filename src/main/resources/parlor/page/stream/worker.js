// The shared worker: one hub for all tabs and windows of a browser.
import { Hub } from "./hub.js";
import { CHANNEL, PROTOCOL } from "./messages.js";

const hub = new Hub();
/** @type {import("./messages.js").Greeting} */
const greeting = { type: "greeting", protocol: PROTOCOL, name: self.name, startedAt: Date.now() };

addEventListener("connect", (event) => {
  const [port] = /** @type {MessageEvent} */ (event).ports;
  hub.serve(port);
  port.postMessage(greeting);
});

// The tabs of a worker that has died, or is of an earlier release, come over.
new BroadcastChannel(CHANNEL).postMessage(greeting);
