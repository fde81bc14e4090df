// One tournament: to join, to play in, to run or to follow.
import { mayPlay } from "../account/session.js";
import { BotEntryPanel, enteredBots } from "../bot/entry-panel.js";
import { DownloadLink } from "../components/download-link.js";
import { Component, el, h } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { OrganiserCommands } from "../organiser/commands.js";
import { organiserPanel } from "../organiser/panel.js";
import { entrantControl } from "../organiser/people.js";
import { OrganiserTokenForm, giveUpControl } from "../organiser/token-form.js";
import { ConductTable } from "../tournament/conduct.js";
import { EntrantPanel } from "../tournament/entrant-panel.js";
import { entryTo } from "../tournament/entry.js";
import { TournamentFollower } from "../tournament/follower.js";
import { missingOrLoading, stageLine } from "../tournament/header.js";
import { matchLinks } from "../tournament/match-links.js";
import { otherEntrants } from "../tournament/other-entrants.js";
import { RoundBoards, bracket, pairingList } from "../tournament/pairings.js";
import { entrantList, standingsTable } from "../tournament/standings.js";
import { entrantToken, joinCode, setTabEntrant } from "../tournament/tokens.js";
import { isOver } from "../tournament/tournament.js";
import { countWords, tournamentSettingsWords } from "../tournament/wording.js";
import TableScreen from "./table.js";

/**
 * @typedef {import("../tournament/tournament.js").Tournament} Tournament
 * @typedef {import("../lib/router.js").ScreenProps} ScreenProps
 */

/** Joining a rated tournament makes an account, and the form must outlast that. */
export const keepsState = true;

/** A finished match stays up for this long. Once the next one's clock runs, its result moves to a line there. */
const RESULT_MS = 4000;
const RESULT_BEFORE_NEXT_MS = 600;

/** @extends {Component<ScreenProps>} */
export default class TournamentScreen extends Component {
  id = this.props.params.id;
  code = joinCode(this.id, this.props.query.get("code"));
  follower = new TournamentFollower(this.id, { code: this.code }, () => this.changed());
  commands = new OrganiserCommands(this.follower);
  /** The table of the entrant's own match, while it is shown, and whose it is. */
  table = "";
  player = "";
  resultTimer = 0;
  /** The table that the timer will show. */
  awaited = "";
  /** @type {import("../table/last-match.js").LastMatch | undefined} the latest that the entrant saw end */
  ended;
  /** @type {import("../table/last-match.js").LastMatch | undefined} the one before the table that is shown */
  lastMatch;

  componentDidMount() {
    this.follower.refresh();
  }

  /** @param {ScreenProps} next */
  componentWillReceiveProps(next) {
    if (next.viewer !== this.props.viewer) {
      this.table = "";
      this.follower.changeViewer();
    }
  }

  componentWillUnmount() {
    this.follower.close();
    clearTimeout(this.resultTimer);
  }

  changed() {
    const { tournament } = this.follower;
    this.commands.dropPastFault();
    if (tournament?.you && !isOver(tournament)) {
      setTabEntrant(this.id, entrantToken(this.id));
    }
    const due = tournament?.you?.match?.table ?? "";
    if (!this.table || this.player !== tournament?.you?.player) {
      this.showOwnTable();
    } else if (due !== this.table && (!this.resultTimer || due !== this.awaited)) {
      clearTimeout(this.resultTimer);
      this.awaited = due;
      this.resultTimer = setTimeout(() => this.showOwnTable(), due ? RESULT_BEFORE_NEXT_MS : RESULT_MS);
    }
    this.forceUpdate();
  }

  showOwnTable() {
    const { tournament } = this.follower;
    clearTimeout(this.resultTimer);
    this.resultTimer = 0;
    this.ended = this.lastMatch = this.player === tournament?.you?.player ? this.ended : undefined;
    this.table = tournament?.you?.match?.table ?? "";
    this.player = tournament?.you?.player ?? "";
    if (this.table) {
      scrollTo(0, 0);
    } else {
      setTitle(tournament?.name);
    }
    this.forceUpdate();
  }

  render() {
    const { follower, commands } = this;
    const { tournament, refused, fault } = follower;
    if (!tournament && !refused) {
      return missingOrLoading(follower);
    }
    const clocksHeldWarning =
      tournament?.clocks_held &&
      el(
        "p.warning",
        "The server was away, so the tournament is paused and its clocks stand until the organiser goes on.",
      );
    const code = tournament?.code ?? this.code;
    const entrantPanel = h(EntrantPanel, { key: "entrant", follower, code });
    if (tournament && this.table) {
      const query = new URLSearchParams({ token: entrantToken(this.id) ?? "" });
      return [
        clocksHeldWarning,
        otherEntrants(follower),
        h(TableScreen, {
          key: `${this.table} ${this.player}`,
          params: { table: this.table },
          query,
          lastMatch: this.lastMatch,
          onResult: (ended) => (this.ended = ended),
        }),
        el(
          "div.tournament.stack",
          entrantPanel,
          organiserPanel(commands, tournament),
          this.standings(tournament),
          giveUpControl(follower),
        ),
      ];
    }
    const isOn = !tournament || !isOver(tournament);
    return el(
      "div.tournament.stack",
      tournament ? this.header(tournament) : el("h1", "A private tournament"),
      fault && el("p.warning", `${fault} Trying again…`),
      clocksHeldWarning,
      otherEntrants(follower),
      el(
        "div.panels",
        tournament && organiserPanel(commands, tournament),
        el("div.stack", entrantPanel, tournament && this.botPanel(tournament, code)),
      ),
      tournament && this.results(tournament),
      isOn && !tournament?.organising && h(OrganiserTokenForm, { follower }),
      giveUpControl(follower),
    );
  }

  /** @param {Tournament} tournament */
  header(tournament) {
    const { name, round, hasResults, projector_url: projectorUrl } = tournament;
    const { path, token } = this.follower;
    // At the address that this browser uses, which the link's may not be.
    const projector = `/tournaments/${this.id}/projector${projectorUrl ? new URL(projectorUrl).hash : ""}`;
    return el(
      "header.titled",
      el("div", el("h1", name), stageLine(tournament), el("p.note", tournamentSettingsWords(tournament))),
      hasResults &&
        el(
          "div.row",
          el("a.button.for-projector", { href: projector, target: "_blank" }, "Projector view"),
          round > 0 &&
            h(DownloadLink, {
              label: "Download CSV",
              path: `${path}/standings.csv`,
              file: "standings.csv",
              token,
            }),
        ),
    );
  }

  /**
   * @param {Tournament} tournament
   * @param {string} code
   */
  botPanel(tournament, code) {
    const { verb } = entryTo(tournament, code);
    const isOfUse = (tournament.organising ? verb === "join" : verb) || enteredBots(tournament).length > 0;
    return (
      mayPlay() &&
      !isOver(tournament) &&
      isOfUse &&
      h(BotEntryPanel, { key: `bot ${this.props.viewer}`, follower: this.follower, tournament, code })
    );
  }

  /** @param {Tournament} tournament */
  control(tournament) {
    return tournament.organising && !isOver(tournament)
      ? entrantControl(this.commands, tournament)
      : undefined;
  }

  /** @param {Tournament} tournament */
  standings(tournament) {
    return (
      tournament.hasResults && [
        el("h2", "Standings"),
        standingsTable(tournament, this.control(tournament)),
        h(ConductTable, { standings: tournament.standings }),
      ]
    );
  }

  /** @param {Tournament} tournament */
  results(tournament) {
    if (!tournament.hasResults) {
      return el(
        "p.note",
        `${countWords(tournament.entrants, "entrant")}. Only they and the organiser see the standings.`,
      );
    }
    if (tournament.state === "open") {
      return entrantList(tournament, this.control(tournament));
    }
    const isKnockout = tournament.format === "knockout";
    return [
      isKnockout && bracket(tournament),
      this.standings(tournament),
      isOver(tournament)
        ? matchLinks(this.follower, tournament)
        : [
            el("h2", `Round ${tournament.round}`),
            !isKnockout && pairingList(tournament),
            h(RoundBoards, { tournament }),
          ],
    ];
  }
}
