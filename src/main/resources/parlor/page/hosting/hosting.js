// Whether this server runs people's bots, and within which limits.
import { get } from "../lib/api.js";
import { Component, h } from "../lib/html.js";

/**
 * @typedef {object} Hosting
 * @property {number} max_bytes
 * @property {number} max_bots
 * @property {number} memory_bytes
 * @property {number} start_up_ms
 * @property {number} turn_limit_ms
 * @property {string[]} languages files' endings
 */

const RETRY_MS = 5000;

/** @type {(Hosting & {enabled: boolean}) | undefined} only a restart of the server changes it */
let known;

/** @extends {Component<{content: (hosting: Hosting) => import("../lib/html.js").Content}>} */
class IfHosting extends Component {
  isGone = false;

  async componentDidMount() {
    try {
      known ??= await get("/api/hosting", "");
      this.forceUpdate();
    } catch {
      setTimeout(() => this.isGone || this.componentDidMount(), RETRY_MS);
    }
  }

  componentWillUnmount() {
    this.isGone = true;
  }

  render() {
    return known?.enabled && this.props.content(known);
  }
}

/**
 * What is shown only on a server that runs bots.
 * @param {(hosting: Hosting) => import("../lib/html.js").Content} content
 */
export function ifHosting(content) {
  return h(IfHosting, { content });
}
