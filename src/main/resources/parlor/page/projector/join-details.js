// How a room gets into a tournament: a QR code to scan, or an address and a code to type.
import { loopbackWarning } from "../components/copy-field.js";
import { getFile, withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { site } from "../lib/server-info.js";

/**
 * @typedef {import("../tournament/tournament.js").Tournament} Tournament
 * @typedef {import("../tournament/follower.js").TournamentFollower} Follower
 */

const ADDRESS = `${site.base_url.replace(/^https:\/\//, "")}/tournaments`;

/**
 * It is fetched, since an `img` can send no token.
 * @extends {Component<{follower: Follower, code?: string}, {source: string}>}
 */
class QrCode extends Component {
  isAsked = false;

  componentDidMount() {
    this.load();
  }

  /** After a failure, the next poll brings another try. */
  componentDidUpdate() {
    this.load();
  }

  async load() {
    const { follower, code } = this.props;
    if (!this.isAsked) {
      this.isAsked = true;
      try {
        const file = await getFile(withQuery(`${follower.path}/join.svg`, { code }), follower.token);
        this.setState({ source: `data:image/svg+xml,${encodeURIComponent(await file.text())}` });
      } catch {
        this.isAsked = false;
      }
    }
  }

  render() {
    const { source } = this.state;
    return el("div.qr", source && el("img", { src: source, alt: "The link for entrants, as a QR code" }));
  }
}

/**
 * @param {Follower} follower
 * @param {Tournament} tournament
 */
export function joinDetails(follower, { code, invite_only: inviteOnly }) {
  if (inviteOnly && !code) {
    return el("p", "Ask the organiser for the link to join.");
  }
  return el(
    "div.join-details",
    h(QrCode, { follower, code }),
    el(
      "div",
      el("p", "To join, scan this, or open"),
      el("p.address", ADDRESS),
      code && [el("p", "and type the join code"), el("p.typed-code", code)],
      loopbackWarning(),
    ),
  );
}

/** @param {Tournament} tournament */
export function lateJoinLine({ code, state, takes_late_entrants: takesLate }) {
  return (
    code &&
    state !== "open" &&
    takesLate &&
    el("p.late-join", "Late? Open ", el("strong", ADDRESS), " and type ", el("strong.typed-code", code))
  );
}
