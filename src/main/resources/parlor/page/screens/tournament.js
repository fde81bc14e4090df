// One tournament: to join, to play in, to run or to follow.
import { Confirm } from "../components/confirm.js";
import { Notice, loading } from "../components/notice.js";
import { Component, el, h } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { Entry } from "../tournament/entry.js";
import { Feed } from "../tournament/feed.js";
import { Organiser, SignIn, organiserPanel } from "../tournament/organiser.js";
import { RoundBoards, bracket, roundList } from "../tournament/pairings.js";
import { counted, isOver, stageOf, termsOf } from "../tournament/shapes.js";
import { standingsTable } from "../tournament/standings.js";
import { entrantToken, setTabEntry } from "../tournament/tokens.js";
import { noteShown } from "../tournament/usher.js";
import TableScreen from "./table.js";

/** @typedef {import("../tournament/shapes.js").Tournament} Tournament */

/** A finished match stays up for this long; briefly if the clock of the next one is running. */
const RESULT_MS = 4000;
const RESULT_BEFORE_NEXT_MS = 1200;

/** @param {Tournament} tournament */
function noWinner({ format, standings: [first, second] }) {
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
  const verdict = () => (winner === null ? noWinner(tournament) : [el("bdi", winner), " wins"]);
  return el("p.stage-line", stageOf(tournament), state === "finished" && [": ", verdict()]);
}

/** @param {Feed} feed */
export function absence({ missing, fault }) {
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
  feed = new Feed(
    this.id,
    () => entrantToken(this.id),
    () => this.changed(),
  );
  organiser = new Organiser(this.id, this.feed.refresh);
  /** The table of the entrant's own match, while it is shown. */
  table = "";
  lingering = 0;

  componentDidMount() {
    this.feed.refresh();
    this.organiser.signIn();
  }

  componentWillUnmount() {
    this.organiser.onChange = () => {};
    this.feed.stop();
    clearTimeout(this.lingering);
  }

  changed() {
    const { tournament } = this.feed;
    this.organiser.dropPastFault(this.feed);
    const token = entrantToken(this.id);
    if (token && tournament?.you && !isOver(tournament)) {
      setTabEntry({ id: this.id, token });
    }
    const due = tournament?.you?.match?.table ?? "";
    if (!this.table) {
      this.showOwn();
    } else if (due !== this.table) {
      this.lingering ||= setTimeout(() => this.showOwn(), due ? RESULT_BEFORE_NEXT_MS : RESULT_MS);
    }
    this.forceUpdate();
  }

  showOwn() {
    const { tournament } = this.feed;
    this.lingering = 0;
    this.table = tournament?.you?.match?.table ?? "";
    if (this.table) {
      noteShown(this.table);
      scrollTo(0, 0);
    } else {
      setTitle(tournament?.name);
    }
    this.forceUpdate();
  }

  render() {
    const { tournament, fault } = this.feed;
    if (!tournament) {
      return absence(this.feed);
    }
    const held =
      tournament.clocks_held &&
      el(
        "p.warning",
        "The server was away, so the tournament is paused and its clocks stand until the organiser goes on.",
      );
    if (this.table) {
      const query = new URLSearchParams({ token: entrantToken(this.id) ?? "" });
      return [
        held,
        h(TableScreen, { key: this.table, params: { table: this.table }, query }),
        el("div.tournament.stack", organiserPanel(this.organiser, tournament), this.standings(tournament)),
      ];
    }
    const code = this.props.query.get("code") ?? this.organiser.rights?.code ?? "";
    return el(
      "div.tournament.stack",
      this.header(tournament),
      fault && el("p.warning", `${fault} Trying again…`),
      held,
      !isOver(tournament) &&
        el(
          "div.panels",
          organiserPanel(this.organiser, tournament),
          h(Entry, { key: code, tournament, code, onChange: this.feed.refresh }),
        ),
      tournament.state === "open" ? this.entrants(tournament) : this.results(tournament),
      !this.organiser.rights && !isOver(tournament) && h(SignIn, { organiser: this.organiser }),
    );
  }

  /** @param {Tournament} tournament */
  header(tournament) {
    const { name, round } = tournament;
    return el(
      "header.titled",
      el("div", el("h1", name), stageLine(tournament), el("p.note", termsOf(tournament))),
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

  /** @param {import("../tournament/shapes.js").Row} row */
  remover = ({ player, status }) =>
    status === "in" &&
    h(Confirm, {
      label: ["Remove", el("span.unseen", ` ${player}`)],
      sure: "Yes, remove",
      look: "slight",
      onConfirm: () => this.organiser.order("remove", { player }),
    });

  /** @param {Tournament} tournament */
  entrants({ standings }) {
    return [
      el("h2", counted(standings.length, "entrant")),
      el(
        "ul.entrants",
        standings.map((row) =>
          el(
            "li.card",
            { key: row.player },
            el("span.name", row.player),
            this.organiser.rights && this.remover(row),
          ),
        ),
      ),
    ];
  }

  /** @param {Tournament} tournament */
  standings(tournament) {
    return [
      el("h2", "Standings"),
      standingsTable(tournament, this.organiser.rights && !isOver(tournament) ? this.remover : undefined),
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
        !isKnockout && roundList(tournament),
        h(RoundBoards, { tournament }),
      ],
    ];
  }
}
