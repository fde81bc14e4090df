// A tournament for a projector: it fills the window, and needs no input.
import { loopbackWarning } from "../components/copy-field.js";
import { withQuery } from "../lib/api.js";
import { Component, classes, el, h } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { site } from "../lib/server-info.js";
import { crosstable } from "../tournament/crosstable.js";
import { TournamentFollower } from "../tournament/follower.js";
import { Organiser } from "../tournament/organiser.js";
import { RoundBoards, bracket } from "../tournament/pairings.js";
import { standingsTable } from "../tournament/standings.js";
import { isOver } from "../tournament/tournament.js";
import { countWords, tournamentSettingsWords } from "../tournament/wording.js";
import { missingOrLoading, stageLine } from "./tournament.js";

/** @typedef {import("../tournament/tournament.js").Tournament} Tournament */

/** Type shrinks until so many lines fit. Beyond that, the rest is below the edge. */
const MAX_LINES = 40;
/** With more entrants, the crosstable takes the room of the wins, draws and losses. */
const MAX_UNCROWDED_ENTRANTS = 16;

/** @param {Tournament} tournament */
function isCrowded({ format, entrants }) {
  return format === "round-robin" && entrants > MAX_UNCROWDED_ENTRANTS;
}

/**
 * About how wide the results are, so that their type can shrink to leave room for the boards.
 * @param {Tournament} tournament
 */
function emsAcross(tournament) {
  const { format, rounds, standings } = tournament;
  const counts = standings.some(({ byes }) => byes > 0) ? 13 : 10;
  const results = crosstable(tournament).length * (format === "swiss" ? 3.5 : 1.55);
  return 16 + (format === "knockout" ? rounds * 12.5 : results + (isCrowded(tournament) ? 0 : counts));
}

/** @extends {Component<import("../lib/router.js").ScreenProps>} */
export default class ProjectorScreen extends Component {
  id = this.props.params.id;
  follower = new TournamentFollower(
    this.id,
    () => undefined,
    () => this.forceUpdate(),
  );
  organiser = new Organiser(this.id, () => this.forceUpdate());

  componentDidMount() {
    this.follower.refresh();
    this.organiser.signIn();
  }

  componentWillUnmount() {
    this.follower.stop();
  }

  render() {
    const { tournament, fault } = this.follower;
    if (!tournament) {
      return missingOrLoading(this.follower);
    }
    setTitle(tournament.name);
    return el(
      "div.projector",
      el(
        "header.titled",
        el(
          "div",
          el("h1", el("a", { href: `/tournaments/${this.id}` }, tournament.name)),
          el("p.note", tournamentSettingsWords(tournament)),
        ),
        fault ? el("p.warning", `${fault} Trying again…`) : stageLine(tournament),
      ),
      tournament.state === "open" ? this.beforeStart(tournament) : this.afterStart(tournament),
    );
  }

  /** @param {Tournament} tournament */
  beforeStart({ invite_only: inviteOnly, standings }) {
    const { credentials } = this.organiser;
    const address = inviteOnly ? credentials?.link : `${site.base_url}/tournaments`;
    const picture = withQuery(
      `/api/tournaments/${this.id}/join.svg`,
      inviteOnly ? { code: credentials?.code } : {},
    );
    return el(
      "div.gathering",
      address && el("img", { src: picture, alt: "The link for entrants, as a QR code" }),
      el(
        "div.stack",
        el("p", address ? "To join, scan the code or open" : "Ask the organiser for the link to join."),
        address && el("p.address", address),
        loopbackWarning(),
        el("h2", countWords(standings.length, "entrant")),
        el(
          "ul.entrants",
          standings.map(({ player }) => el("li.card", { key: player }, el("span.name", player))),
        ),
      ),
    );
  }

  /** @param {Tournament} tournament */
  afterStart(tournament) {
    const isKnockout = tournament.format === "knockout";
    const lines = isKnockout ? 2 ** tournament.rounds * 1.2 : tournament.entrants;
    return el(
      "div.showing",
      el(
        "div.results",
        {
          class: classes({ crowded: isCrowded(tournament) }),
          style: { "--lines": Math.min(MAX_LINES, lines) + 1, "--ems": emsAcross(tournament) },
        },
        isKnockout && bracket(tournament),
        standingsTable(tournament),
      ),
      !isOver(tournament) && h(RoundBoards, { tournament, fit: true }),
    );
  }
}
