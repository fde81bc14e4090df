// Finished public matches, by player and game.
import { account } from "../account/identity.js";
import { faultLine, gameFilter, textField } from "../components/fields.js";
import { matchList } from "../components/match-list.js";
import { get, messageOf, withQuery } from "../lib/api.js";
import { Component, el } from "../lib/html.js";
import { replaceAddress, setTitle } from "../lib/router.js";

/**
 * @typedef {import("../components/match-list.js").MatchSummary} MatchSummary
 * @typedef {{typed: string, player: string, game: string, matches: MatchSummary[] | null, hasMore: boolean, fault: string}} State
 */

const PAGE = 30;

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class HistoryScreen extends Component {
  /** @type {State} */
  state = {
    typed: this.props.query.get("player") ?? "",
    player: "",
    game: "",
    matches: null,
    hasMore: false,
    fault: "",
  };
  searches = 0;

  componentDidMount() {
    setTitle("History");
    this.search(this.props.query.get("game") ?? "");
  }

  /** @param {string} game */
  search = (game) => {
    const player = this.state.typed.trim();
    this.setState({ player, game });
    replaceAddress(withQuery("/history", { player, game }));
    this.load(player, game, []);
  };

  /**
   * @param {string} player
   * @param {string} game
   * @param {MatchSummary[]} earlier
   */
  async load(player, game, earlier) {
    const search = ++this.searches;
    try {
      const found = await get(
        withQuery("/api/matches", { player, game, before: earlier.at(-1)?.id, limit: PAGE + 1 }),
      );
      if (search === this.searches) {
        this.setState({
          matches: [...earlier, ...found.slice(0, PAGE)],
          hasMore: found.length > PAGE,
          fault: "",
        });
      }
    } catch (failure) {
      this.setState({ fault: messageOf(failure) });
    }
  }

  render() {
    const { typed, player, game, matches, hasMore, fault } = this.state;
    const own = account()?.name;
    const toggleOwn = () =>
      this.setState({ typed: player === own ? "" : (own ?? "") }, () => this.search(game));
    /** @param {SubmitEvent} submit */
    const onSubmit = (submit) => {
      submit.preventDefault();
      this.search(game);
    };
    return el(
      "div.history.stack",
      el("h1", "History"),
      el(
        "form.search",
        { role: "search", onSubmit },
        textField("Player", typed, (text) => this.setState({ typed: text }), {
          type: "search",
          placeholder: "Their full name",
        }),
        el(
          "div.row",
          el("button.button", "Search"),
          own &&
            el(
              "button.chip",
              { type: "button", "aria-pressed": player === own, onClick: toggleOwn },
              "Yours",
            ),
        ),
      ),
      gameFilter(game, this.search),
      faultLine(fault),
      matches &&
        (matches.length
          ? matchList(matches)
          : el(
              "p.empty",
              player ? `No finished public matches of “${player}”.` : "No finished public matches yet.",
            )),
      hasMore &&
        el("button.button", { onClick: () => this.load(player, game, matches ?? []) }, "Older matches"),
    );
  }
}
