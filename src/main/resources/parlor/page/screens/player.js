// One player's rating in a game, how it came about, and their latest matches.
import { isAccountsName } from "../account/identity.js";
import { mayPlay } from "../account/session.js";
import { faultLine } from "../components/fields.js";
import { matchList } from "../components/match-list.js";
import { Notice } from "../components/notice.js";
import { RatingPlot } from "../components/rating-plot.js";
import { ratedGameFilter, ratedGameIn, ratingWords } from "../components/rating.js";
import { get, hasStatus, messageOf, withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { replaceAddress, setTitle } from "../lib/router.js";
import { games, titleOf } from "../lib/server-info.js";
import { countWords } from "../tournament/wording.js";

/**
 * @typedef {import("../components/rating.js").Rating & {history: import("../components/rating-plot.js").RatingPoint[]}} RatingHistory
 * @typedef {{game: string, ratingHistory: RatingHistory | null, matches: import("../components/match-list.js").MatchSummary[], missing: boolean, fault: string}} State
 */

const RECENT = 10;
const INITIAL_RATING = { games: 0, rating: 1500, rd: 350 };

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class PlayerScreen extends Component {
  /** @type {State} */
  state = { game: "", ratingHistory: null, matches: [], missing: false, fault: "" };
  name = this.props.query.get("name") ?? "";

  componentDidMount() {
    setTitle(this.name);
    this.choose(ratedGameIn(this.props.query) ?? games[0].id);
  }

  /** @param {string} game */
  choose = (game) => {
    const player = this.name;
    this.setState({ game, ratingHistory: null, matches: [], fault: "" });
    replaceAddress(withQuery("/player", { name: player, game }));
    Promise.all([
      get(withQuery(`/api/ratings/${game}/history`, { player })),
      get(withQuery("/api/matches", { player, game, limit: RECENT })),
    ]).then(
      ([ratingHistory, matches]) => game === this.state.game && this.setState({ ratingHistory, matches }),
      (failure) => this.setState({ missing: hasStatus(failure, 400, 404), fault: messageOf(failure) }),
    );
  };

  render() {
    const { game, ratingHistory, matches, missing, fault } = this.state;
    if (missing) {
      return h(
        Notice,
        { title: "No such player", text: fault },
        el("a.button.primary", { href: "/ratings" }, "Leaderboard"),
      );
    }
    return el(
      "div.history.stack",
      el(
        "header.titled",
        el("h1", ratingHistory?.player ?? this.name),
        !this.name.includes("/") &&
          !isAccountsName(this.name) &&
          mayPlay() &&
          el("a.button", { href: withQuery("/play", { game, opponent: this.name }) }, "Challenge"),
      ),
      ratedGameFilter(game, this.choose),
      faultLine(fault),
      ratingHistory &&
        (ratingHistory.games
          ? this.rating(ratingHistory)
          : el("p.empty", `No rated matches of ${titleOf(game)} yet.`)),
      matches.length > 0 && [
        el("h2", "Latest matches"),
        matchList(matches),
        el("a", { href: withQuery("/history", { player: this.name, game }) }, "All matches"),
      ],
    );
  }

  /** @param {RatingHistory} ratingHistory */
  rating(ratingHistory) {
    const facts = [
      `deviation ${Math.round(ratingHistory.rd)}`,
      ratingHistory.provisional && "provisional",
      `${countWords(ratingHistory.wins, "win")}, ${countWords(ratingHistory.draws, "draw")}, ${countWords(ratingHistory.losses, "loss", "losses")}`,
      ratingHistory.on_ladder && "on the ladder",
    ];
    return [
      el(
        "p.rating",
        el("strong", ratingWords(ratingHistory)),
        el("span.note", facts.filter(Boolean).join(" · ")),
      ),
      h(RatingPlot, { key: this.state.game, points: [INITIAL_RATING, ...ratingHistory.history] }),
    ];
  }
}
