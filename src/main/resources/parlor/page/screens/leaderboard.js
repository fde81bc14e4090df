// The leaderboard of each game.
import { profile } from "../account/session.js";
import { faultLine } from "../components/fields.js";
import { ratedGameFilter, ratedGameIn, ratingWords } from "../components/rating.js";
import { get, messageOf, withQuery } from "../lib/api.js";
import { Component, classes, el } from "../lib/html.js";
import { replaceAddress, setTitle } from "../lib/router.js";
import { games, titleOf } from "../lib/server-info.js";
import { columnHeader, rankingTable } from "../tournament/standings.js";

/**
 * @typedef {import("../components/rating.js").Rating} Rating
 * @typedef {{game: string, lists: Map<string, Rating[]> | null, fault: string}} State
 */

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class LeaderboardScreen extends Component {
  /** @type {State} */
  state = { game: "", lists: null, fault: "" };

  async componentDidMount() {
    setTitle("Leaderboard");
    try {
      /** @type {Rating[][]} */
      const lists = await Promise.all(games.map(({ id }) => get(`/api/ratings/${id}`)));
      const busiest = lists.findIndex((list) => lists.every((other) => other.length <= list.length));
      this.setState({
        game: ratedGameIn(this.props.query) ?? games[busiest].id,
        lists: new Map(games.map(({ id }, index) => [id, lists[index]])),
      });
    } catch (failure) {
      this.setState({ fault: messageOf(failure) });
    }
  }

  /** @param {string} game */
  choose = (game) => {
    this.setState({ game });
    replaceAddress(withQuery("/ratings", { game }));
  };

  render() {
    const { game, lists, fault } = this.state;
    const ratings = lists?.get(game);
    return el(
      "div.history.stack",
      el("h1", "Leaderboard"),
      ratedGameFilter(game, this.choose),
      faultLine(fault),
      ratings?.length === 0 &&
        el(
          "p.empty",
          `Nobody has a rating in ${titleOf(game)} yet. Ratings come from rated tournaments and from the bots' ladder.`,
        ),
      !!ratings?.length && [
        this.table(ratings),
        ratings.some(({ provisional }) => provisional) &&
          el(
            "p.note",
            "A rating with a ? is provisional, and has no rank until more matches have settled it.",
          ),
      ],
    );
  }

  /** @param {Rating[]} ratings best first */
  table(ratings) {
    const ordered = [...ratings].sort((one, other) => Number(one.provisional) - Number(other.provisional));
    const own = [profile, ...(profile?.bots ?? [])].map((player) => player?.name);
    /** @type {(rating: Rating, index: number) => import("../lib/html.js").Content} */
    const line = (rating, index) =>
      el(
        "tr",
        { class: classes({ own: own.includes(rating.player) }) },
        el("td.rank", rating.provisional ? "–" : index + 1),
        el(
          "th.player",
          { scope: "row" },
          el(
            "a",
            { href: withQuery("/player", { name: rating.player, game: this.state.game }) },
            el("bdi", rating.player),
          ),
          rating.bot && el("small", rating.on_ladder ? " bot, on the ladder" : " bot"),
        ),
        el("td.points", ratingWords(rating)),
        [Math.round(rating.rd), rating.wins, rating.draws, rating.losses].map((count) =>
          el("td.count", count),
        ),
      );
    return rankingTable(
      "Ratings",
      [
        columnHeader("#", "Rank"),
        el("th.player", { scope: "col" }, "Player"),
        el("th", { scope: "col" }, "Rating"),
        columnHeader("RD", "Rating deviation", "count"),
        [
          columnHeader("W", "Wins", "count"),
          columnHeader("D", "Draws", "count"),
          columnHeader("L", "Losses", "count"),
        ],
      ],
      ordered.map(line),
    );
  }
}
