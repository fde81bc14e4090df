// Who plays whom: a round's pairings and boards, and a knockout's bracket.
import { Thumbnail } from "../components/thumbnail.js";
import { Component, classes, createRef, el, h, range } from "../lib/html.js";
import { Overview } from "../table/overview.js";
import { LingeringResults } from "./lingering.js";
import { pointsWords } from "./wording.js";

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {import("./tournament.js").Pairing} Pairing
 */

const MAX_BOARDS = 24;
const GAP_PX = 8;
const MIN_CARD_PX = 80;
/** A board and its caption, as height over width. */
const CARD_ASPECT = 1.3;

/** @param {Pairing} pairing */
export function pairingSides({ players, points, bye, winner, going_on: goingOn = [] }) {
  const ahead = bye ? [] : [winner, ...goingOn];
  /** @param {number} side */
  const isLevelWithOneWhoIsOut = (side) =>
    players.some((other, at) => !goingOn.includes(other) && points[at] === points[side]);
  return players.map((player, side) =>
    el(
      "span.side-of",
      { class: classes({ winner: ahead.includes(player) }) },
      el("span.name", player),
      goingOn.includes(player) && isLevelWithOneWhoIsOut(side) && el("small", "by lot"),
      !bye && el("span.points", pointsWords(points[side])),
    ),
  );
}

/** @param {Pairing} pairing */
function pairingCard(pairing) {
  const { bye, matches, places = 1 } = pairing;
  const sides = [
    pairingSides(pairing),
    places > 1 && el("span.side-of.vacant", el("small", `${places} go on`)),
  ];
  const last = matches.findLast(({ id }) => id);
  const live = last?.state === "live";
  return last
    ? el(
        "a.pairing.card",
        { class: classes({ live }), href: live ? `/tables/${last.table}` : `/matches/${last.id}` },
        sides,
      )
    : el("div.pairing.card", sides, bye && el("span.side-of.vacant", "bye"));
}

/**
 * @param {Tournament} tournament
 * @param {number} wanted
 */
function pairingsOf({ pairings }, wanted) {
  return pairings.filter(({ round }) => round === wanted);
}

/**
 * At large tables many may sit a round out, so they share one card.
 * @param {Pairing[]} pairings
 */
export function withByesTogether(pairings) {
  const byes = pairings.filter(({ bye }) => bye);
  return [
    ...pairings.filter(({ bye }) => !bye),
    ...byes.slice(0, 1).map((first) => ({ ...first, players: byes.flatMap(({ players }) => players) })),
  ];
}

/** @param {Tournament} tournament */
export function pairingList(tournament) {
  return el(
    "ul.pairings",
    withByesTogether(pairingsOf(tournament, tournament.round)).map((pairing) =>
      el("li", pairingCard(pairing)),
    ),
  );
}

/** @param {Tournament} tournament */
export function bracket(tournament) {
  const { rounds, seats } = tournament;
  // Larger tables are drawn anew in each round, so nothing leads from one to the next.
  const isTree = seats === 2;
  const titles = isTree ? ["Final", "Semi-finals", "Quarter-finals"] : ["Final"];
  const vacant = () =>
    el(
      "div.pairing.card",
      range(seats).map(() => el("span.side-of.vacant", "–")),
    );
  /** @param {number} before how many rounds come before it */
  const round = (before) => {
    const pairings = pairingsOf(tournament, before + 1);
    const boards = isTree
      ? range(2 ** (rounds - 1 - before)).map((above) => pairings.find(({ board }) => board === above + 1))
      : pairings.length
        ? withByesTogether(pairings)
        : [undefined];
    return el(
      "div.bracket-round",
      el("h2", titles[rounds - 1 - before] ?? `Round ${before + 1}`),
      el(
        "ol",
        boards.map((pairing) => el("li", pairing ? pairingCard(pairing) : vacant())),
      ),
    );
  };
  return el(
    "div.bracket",
    { class: classes({ tree: isTree }), tabIndex: 0, role: "region", "aria-label": "Bracket" },
    range(rounds).map(round),
  );
}

/**
 * The widest that so many cards can be, for all to fit between an element's top and the screen's foot.
 * @param {HTMLElement} grid
 * @param {number} count
 */
function widestCard(grid, count) {
  const height = innerHeight - grid.getBoundingClientRect().top - scrollY - GAP_PX;
  /** @param {number} columns */
  const width = (columns) =>
    Math.min(grid.clientWidth / columns, height / Math.ceil(count / columns) / CARD_ASPECT);
  return Math.floor(Math.max(MIN_CARD_PX, ...range(count).map((index) => width(index + 1)))) - GAP_PX;
}

/**
 * The live picture of each pairing's latest match.
 * @extends {Component<{tournament: Tournament, fit?: boolean}, {cardPx: number}>}
 */
export class RoundBoards extends Component {
  overview = new Overview();
  lingering = new LingeringResults(() => this.forceUpdate());
  grid = createRef();
  stop = () => {};

  componentDidMount() {
    this.stop = this.overview.start(() => this.forceUpdate());
  }

  componentDidUpdate() {
    const { tournament, fit } = this.props;
    const count = Math.min(
      MAX_BOARDS,
      pairingsOf(tournament, tournament.round).filter(({ bye }) => !bye).length,
    );
    const cardPx = fit && widestCard(this.grid.current, count);
    if (cardPx && cardPx !== this.state.cardPx) {
      this.setState({ cardPx });
    }
  }

  componentWillUnmount() {
    this.stop();
    this.lingering.stop();
  }

  render() {
    const { tournament, fit } = this.props;
    // A small card cuts a long name, so its rank says whose row it is in the standings.
    const ranks = new Map(tournament.standings.map(({ player, rank }) => [player, rank]));
    /** @param {string} name */
    const label = (name) => (fit ? `#${ranks.get(name)} ${name}` : name);
    const { cardPx } = this.state;
    const widgets = new Map(this.overview.widgets.map((widget) => [widget.table, widget]));
    // A table knows a house bot only as house/greedy, and not as this tournament's house/greedy#5.
    /** @param {Pairing["matches"][number]} match */
    const widgetOf = ({ table, seats }) => {
      const widget = widgets.get(table ?? "");
      return widget && { ...widget, seat_names: seats.map(label) };
    };
    const wanted = pairingsOf(tournament, tournament.round)
      .flatMap(({ matches }) => matches.map(widgetOf).findLast(Boolean) ?? [])
      .slice(0, MAX_BOARDS);
    const shown = this.lingering.choose(wanted, widgets);
    const style = cardPx && { "--card": `${cardPx}px`, gap: `${GAP_PX}px` };
    return el(
      "ul.cards.round-boards",
      { ref: this.grid, "aria-label": "Boards", style },
      shown.map((widget) => h(Thumbnail, { key: widget.table, widget })),
    );
  }
}
