// The versions of a hosted bot that the server keeps.
import { DownloadLink } from "../components/download-link.js";
import { faultLine } from "../components/fields.js";
import { timestamp } from "../components/match-list.js";
import { get, messageOf, withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { TRIAL_WORDS, sizeWords } from "./wording.js";

/**
 * @typedef {object} Version
 * @property {number} version
 * @property {string} file
 * @property {number} bytes
 * @property {string} uploaded_at
 * @property {{match: string, result: "win" | "draw" | "loss" | "unfinished", watch_token: string}} trial
 */

/**
 * @param {string} bot
 * @returns {Promise<Version[]>} newest first
 */
export function loadVersions(bot) {
  return get(`/api/bots/${bot}/versions`);
}

/** @param {Version} version */
export function trialAddress({ trial }) {
  return withQuery(`/matches/${trial.match}`, { token: trial.watch_token });
}

/** @extends {Component<{bot: string}, {versions: Version[], fault: string}>} */
export class VersionList extends Component {
  /** @type {{versions: Version[], fault: string}} */
  state = { versions: [], fault: "" };

  componentDidMount() {
    loadVersions(this.props.bot).then(
      (versions) => this.setState({ versions }),
      (failure) => this.setState({ fault: messageOf(failure) }),
    );
  }

  /** @param {Version} one */
  row = (one) => {
    const { version, file, bytes, trial } = one;
    return el(
      "li",
      { key: version },
      el(
        "span",
        el("strong", `Version ${version} `),
        timestamp(one.uploaded_at),
        el(
          "span.note",
          el("bdi", file),
          ` · ${sizeWords(bytes)} · `,
          el("a", { href: trialAddress(one) }, TRIAL_WORDS[trial.result]),
        ),
      ),
      h(DownloadLink, {
        label: ["Download", el("span.unseen", ` version ${version}`)],
        path: `/api/bots/${this.props.bot}/versions/${version}`,
        file,
      }),
    );
  };

  render() {
    const { versions, fault } = this.state;
    return [
      versions.length > 0 && el("ul.items.versions", { "aria-label": "Versions" }, versions.map(this.row)),
      faultLine(fault),
    ];
  }
}
