// A tournament for a projector: it fills the window, and needs no input.
import { Notice } from "../components/notice.js";
import { Component, el, h } from "../lib/html.js";
import { setTitle, takeFragment } from "../lib/router.js";
import { Fitted } from "../projector/fitted.js";
import { joinDetails, lateJoinLine } from "../projector/join-details.js";
import { TournamentFollower } from "../tournament/follower.js";
import { missingOrLoading, stageLine } from "../tournament/header.js";
import { RoundBoards, bracket } from "../tournament/pairings.js";
import { standingsTable } from "../tournament/standings.js";
import { projectorToken } from "../tournament/tokens.js";
import { isOver } from "../tournament/tournament.js";
import { countWords, tournamentSettingsWords } from "../tournament/wording.js";

/** @typedef {import("../tournament/tournament.js").Tournament} Tournament */

/** Names are never cut: what stands beside them gives way, in this order. */
const TABLE_LAYOUTS = [
  "standings crosstable counts",
  "standings crosstable",
  "standings counts",
  "standings",
];
const KNOCKOUT_LAYOUTS = ["bracket standings", "bracket", "standings counts", "standings"];
const ENTRANT_COLUMNS = ["3", "2", "4", "1", "6"];
/** Of the width, while the boards stand beside the results. */
const RESULTS_SHARE = 0.7;

/** @param {Record<string, string>} params */
export function linkToken({ id }) {
  return projectorToken(id, takeFragment().get("token"));
}

/**
 * All that the size of the results depends on.
 * @param {Tournament} tournament
 */
function signatureOf({ state, round, standings, pairings }) {
  const rows = standings.map(({ player, points, status, absent, byes }) => [
    player,
    points,
    status,
    absent,
    byes,
  ]);
  return JSON.stringify([state, round, rows, pairings.length]);
}

/** @extends {Component<import("../lib/router.js").ScreenProps>} */
export default class ProjectorScreen extends Component {
  id = this.props.params.id;
  follower = new TournamentFollower(this.id, { token: projectorToken(this.id) }, () => this.forceUpdate());

  componentDidMount() {
    this.follower.refresh();
  }

  componentWillUnmount() {
    this.follower.close();
  }

  render() {
    const { tournament: read, refused, fault } = this.follower;
    if (refused || read?.hasResults === false) {
      return h(
        Notice,
        {
          title: "This tournament is private",
          text: "Ask the organiser for its projector link, which needs no sign-in.",
        },
        el("a.button.primary", { href: `/tournaments/${this.id}` }, "Go to the tournament"),
      );
    }
    if (!read) {
      return missingOrLoading(this.follower);
    }
    // The room is not told who is signed in at the projector, or who is connected.
    const tournament = { ...read, you: undefined, organising: false };
    setTitle(tournament.name);
    return el(
      "div.projector",
      el(
        "header",
        el("h1", el("a", { href: `/tournaments/${this.id}` }, tournament.name)),
        fault ? el("p.warning", `${fault} Trying again…`) : stageLine(tournament),
        el("p.note", tournamentSettingsWords(tournament)),
        lateJoinLine(tournament),
      ),
      tournament.state === "open" ? this.beforeStart(tournament) : this.afterStart(tournament),
    );
  }

  /** @param {Tournament} tournament */
  beforeStart(tournament) {
    const { standings } = tournament;
    return el(
      "div.gathering",
      joinDetails(this.follower, tournament),
      el("h2", countWords(standings.length, "entrant")),
      h(
        Fitted,
        { className: "arrivals", layouts: ENTRANT_COLUMNS, signature: signatureOf(tournament) },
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
    return el(
      "div.showing",
      h(
        Fitted,
        {
          className: "results",
          layouts: isKnockout ? KNOCKOUT_LAYOUTS : TABLE_LAYOUTS,
          signature: signatureOf(tournament),
          share: isOver(tournament) ? 1 : RESULTS_SHARE,
        },
        isKnockout && bracket(tournament),
        standingsTable(tournament),
      ),
      !isOver(tournament) && h(RoundBoards, { tournament, fit: true }),
    );
  }
}
