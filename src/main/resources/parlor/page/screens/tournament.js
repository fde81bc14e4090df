// One tournament: to join, to play in, to run or to follow.
import { ConfirmButton } from "../components/confirm-button.js";
import { Notice, loading } from "../components/notice.js";
import { Component, el, h } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { EntrantPanel } from "../tournament/entrant-panel.js";
import { TournamentFollower } from "../tournament/follower.js";
import { markTableShown } from "../tournament/next-match.js";
import { Organiser, OrganiserSignIn, organiserPanel } from "../tournament/organiser.js";
import { RoundBoards, bracket, pairingList } from "../tournament/pairings.js";
import { standingsTable } from "../tournament/standings.js";
import { entrantToken, setTabEntrant } from "../tournament/tokens.js";
import { isOver } from "../tournament/tournament.js";
import { countWords, stageWords, tournamentSettingsWords } from "../tournament/wording.js";
import TableScreen from "./table.js";

/** @typedef {import("../tournament/tournament.js").Tournament} Tournament */

/** A finished match stays up for this long; briefly if the clock of the next one is running. */
const RESULT_MS = 4000;
const RESULT_BEFORE_NEXT_MS = 1200;

/** @param {Tournament} tournament */
function noWinnerWords({ format, standings: [first, second] }) {
  const isTie =
    format !== "knockout" &&
    first.points > 0 &&
    first.points === second.points &&
    first.tie_break === second.tie_break &&
    first.wins === second.wins;
  return isTie ? "a tie for first place" : "no winner";
}

/** @param {Tournament} tournament */
export function stageLine(tournament) {
  const { state, winner } = tournament;
  const outcome = () => (winner === null ? noWinnerWords(tournament) : [el("bdi", winner), " wins"]);
  return el("p.stage-line", stageWords(tournament), state === "finished" && [": ", outcome()]);
}

/** @param {TournamentFollower} follower */
export function missingOrLoading({ missing, fault }) {
  return missing
    ? h(
        Notice,
        { title: "No such tournament", text: "Check the link, or look for it in the list." },
        el("a.button.primary", { href: "/tournaments" }, "Tournaments"),
      )
    : loading(fault);
}

/** @extends {Component<import("../lib/router.js").ScreenProps>} */
export default class TournamentScreen extends Component {
  id = this.props.params.id;
  follower = new TournamentFollower(
    this.id,
    () => entrantToken(this.id),
    () => this.changed(),
  );
  organiser = new Organiser(this.id, this.follower.refresh);
  /** The table of the entrant's own match, while it is shown. */
  table = "";
  resultTimer = 0;

  componentDidMount() {
    this.follower.refresh();
    this.organiser.signIn();
  }

  componentWillUnmount() {
    this.organiser.onChange = () => {};
    this.follower.stop();
    clearTimeout(this.resultTimer);
  }

  changed() {
    const { tournament } = this.follower;
    this.organiser.dropPastFault(this.follower);
    const token = entrantToken(this.id);
    if (token && tournament?.you && !isOver(tournament)) {
      setTabEntrant({ id: this.id, token });
    }
    const due = tournament?.you?.match?.table ?? "";
    if (!this.table) {
      this.showOwnTable();
    } else if (due !== this.table) {
      this.resultTimer ||= setTimeout(() => this.showOwnTable(), due ? RESULT_BEFORE_NEXT_MS : RESULT_MS);
    }
    this.forceUpdate();
  }

  showOwnTable() {
    const { tournament } = this.follower;
    this.resultTimer = 0;
    this.table = tournament?.you?.match?.table ?? "";
    if (this.table) {
      markTableShown(this.table);
      scrollTo(0, 0);
    } else {
      setTitle(tournament?.name);
    }
    this.forceUpdate();
  }

  render() {
    const { tournament, fault } = this.follower;
    if (!tournament) {
      return missingOrLoading(this.follower);
    }
    const clocksHeldWarning =
      tournament.clocks_held &&
      el(
        "p.warning",
        "The server was away, so the tournament is paused and its clocks stand until the organiser goes on.",
      );
    if (this.table) {
      const query = new URLSearchParams({ token: entrantToken(this.id) ?? "" });
      return [
        clocksHeldWarning,
        h(TableScreen, { key: this.table, params: { table: this.table }, query }),
        el("div.tournament.stack", organiserPanel(this.organiser, tournament), this.standings(tournament)),
      ];
    }
    const code = this.props.query.get("code") ?? this.organiser.credentials?.code ?? "";
    return el(
      "div.tournament.stack",
      this.header(tournament),
      fault && el("p.warning", `${fault} Trying again…`),
      clocksHeldWarning,
      !isOver(tournament) &&
        el(
          "div.panels",
          organiserPanel(this.organiser, tournament),
          h(EntrantPanel, { key: code, tournament, code, onChange: this.follower.refresh }),
        ),
      tournament.state === "open" ? this.entrants(tournament) : this.results(tournament),
      !this.organiser.credentials && !isOver(tournament) && h(OrganiserSignIn, { organiser: this.organiser }),
    );
  }

  /** @param {Tournament} tournament */
  header(tournament) {
    const { name, round } = tournament;
    return el(
      "header.titled",
      el("div", el("h1", name), stageLine(tournament), el("p.note", tournamentSettingsWords(tournament))),
      el(
        "div.row",
        el(
          "a.button.for-projector",
          { href: `/tournaments/${this.id}/projector`, target: "_blank" },
          "Projector view",
        ),
        round > 0 && el("a.button", { href: `/api/tournaments/${this.id}/standings.csv` }, "Download CSV"),
      ),
    );
  }

  /** @param {import("../tournament/tournament.js").StandingsRow} row */
  removeButton = ({ player, status }) =>
    status === "in" &&
    h(ConfirmButton, {
      label: ["Remove", el("span.unseen", ` ${player}`)],
      confirmLabel: "Yes, remove",
      className: "slight",
      onConfirm: () => this.organiser.command("remove", { player }),
    });

  /** @param {Tournament} tournament */
  entrants({ standings }) {
    return [
      el("h2", countWords(standings.length, "entrant")),
      el(
        "ul.entrants",
        standings.map((row) =>
          el(
            "li.card",
            { key: row.player },
            el("span.name", row.player),
            this.organiser.credentials && this.removeButton(row),
          ),
        ),
      ),
    ];
  }

  /** @param {Tournament} tournament */
  standings(tournament) {
    return [
      el("h2", "Standings"),
      standingsTable(
        tournament,
        this.organiser.credentials && !isOver(tournament) ? this.removeButton : undefined,
      ),
    ];
  }

  /** @param {Tournament} tournament */
  results(tournament) {
    const isKnockout = tournament.format === "knockout";
    return [
      isKnockout && bracket(tournament),
      this.standings(tournament),
      !isOver(tournament) && [
        el("h2", `Round ${tournament.round}`),
        !isKnockout && pairingList(tournament),
        h(RoundBoards, { tournament }),
      ],
    ];
  }
}
