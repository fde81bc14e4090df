// The public tournaments, and those that this browser's account organises.
import { faultLine } from "../components/fields.js";
import { timestamp } from "../components/match-list.js";
import { get, messageOf } from "../lib/api.js";
import { Component, el } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { accounts } from "../tournament/tokens.js";
import { FORMAT_TITLES, countWords, stageWords } from "../tournament/wording.js";

/**
 * @typedef {import("../tournament/tournament.js").TournamentListing} TournamentListing
 * @typedef {{listed: TournamentListing[] | null, own: TournamentListing[], fault: string}} State
 */

const POLL_MS = 5000;

/** @param {TournamentListing[]} tournaments */
function list(tournaments) {
  /** @param {TournamentListing} one */
  const line = (one) =>
    el(
      "a",
      { href: `/tournaments/${one.id}` },
      el("span.note.name", titleOf(one.game)),
      el("span.versus.name", one.name),
      el(
        "span.outcome.note.name",
        `${stageWords(one)} · ${FORMAT_TITLES[one.format]} · ${countWords(one.entrants, "entrant")}`,
      ),
      timestamp(one.created_at),
    );
  return el(
    "ul.matches.card",
    tournaments.map((one) => el("li", { key: one.id }, line(one))),
  );
}

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class TournamentsScreen extends Component {
  /** @type {State} */
  state = { listed: null, own: [], fault: "" };
  poll = 0;

  componentDidMount() {
    setTitle("Tournaments");
    this.load();
    this.poll = setInterval(() => document.hidden || this.load(), POLL_MS);
  }

  componentWillUnmount() {
    clearInterval(this.poll);
  }

  load() {
    const token = accounts().at(0)?.token;
    Promise.all([
      get("/api/tournaments"),
      token ? get("/api/tournaments?mine=true", token).catch(() => []) : [],
    ]).then(
      ([listed, own]) => this.setState({ listed, own, fault: "" }),
      (failure) => this.setState({ fault: messageOf(failure) }),
    );
  }

  render() {
    const { listed, own, fault } = this.state;
    const others = listed?.filter(({ id }) => !own.some((one) => one.id === id)) ?? [];
    return el(
      "div.history.tournament-list.stack",
      el(
        "header.titled",
        el("h1", "Tournaments"),
        el("a.button.primary", { href: "/tournaments/new" }, "New tournament"),
      ),
      faultLine(fault),
      own.length > 0 && [el("h2", "Yours"), list(own), others.length > 0 && el("h2", "Others")],
      others.length > 0 && list(others),
      listed?.length === 0 &&
        !own.length &&
        el("p.empty", "No tournaments yet. Make one for a class, a club or a few bots."),
    );
  }
}
