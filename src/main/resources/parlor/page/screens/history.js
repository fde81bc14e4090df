// Finished public matches, by player and game.
import { account } from "../account/identity.js";
import { faultLine, gameFilter, textField } from "../components/fields.js";
import { matchList } from "../components/match-list.js";
import { RecordPicker } from "../components/record-picker.js";
import { get, messageOf, withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { currentPlace } from "../lib/places.js";
import { replaceAddress, setTitle } from "../lib/router.js";

/**
 * @typedef {import("../components/match-list.js").MatchSummary} MatchSummary
 * @typedef {{player: string, search: string, game: string}} Filter `player` is a whole name, and `search` any words of one
 * @typedef {{matches: MatchSummary[], hasMore: boolean}} Found
 * @typedef {{typed: string, filter: Filter, found?: Found, fault: string}} State
 */

const PAGE = 30;
/** What one request brings back after a reload. */
const MAX_ROWS = 990;

/** @param {URLSearchParams} query */
function filterIn(query) {
  const player = query.get("player") ?? "";
  return { player, search: player ? "" : (query.get("search") ?? ""), game: query.get("game") ?? "" };
}

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class HistoryScreen extends Component {
  place = currentPlace();
  /** @type {State} */
  state = {
    typed: this.props.query.get("player") || (this.props.query.get("search") ?? ""),
    filter: filterIn(this.props.query),
    found: /** @type {Found | undefined} */ (this.place.content),
    fault: "",
  };
  searches = 0;

  componentDidMount() {
    setTitle("History");
    if (!this.state.found) {
      this.load(this.state.filter, [], Math.max(PAGE, Math.min(MAX_ROWS, this.place.rows ?? 0)));
    }
  }

  /** @param {Partial<Filter>} change */
  search(change) {
    const filter = { ...this.state.filter, ...change };
    this.setState({ filter, typed: filter.player || filter.search });
    Object.assign(this.place, { rows: 0, content: undefined });
    replaceAddress(withQuery("/history", filter));
    this.load(filter, [], PAGE);
  }

  /** What the field asks for. A whole name that was left as it came stays one. */
  typedFilter() {
    const typed = this.state.typed.trim();
    return typed === this.state.filter.player ? { search: "" } : { player: "", search: typed };
  }

  /**
   * @param {Filter} filter
   * @param {MatchSummary[]} earlier
   * @param {number} rows how many to add
   */
  async load(filter, earlier, rows) {
    const search = ++this.searches;
    try {
      const page = await get(
        withQuery("/api/matches", { ...filter, before: earlier.at(-1)?.id, limit: rows + 1 }),
      );
      if (search === this.searches) {
        const found = { matches: [...earlier, ...page.slice(0, rows)], hasMore: page.length > rows };
        Object.assign(this.place, { rows: found.matches.length, content: found });
        this.setState({ found, fault: "" });
      }
    } catch (failure) {
      if (search === this.searches) {
        this.setState({ fault: messageOf(failure), found: earlier.length ? this.state.found : undefined });
      }
    }
  }

  render() {
    const { typed, filter, found, fault } = this.state;
    const { player, game } = filter;
    const name = player || filter.search;
    const own = account()?.name;
    const toggleOwn = () => this.search({ player: player === own ? "" : own, search: "" });
    /** @param {SubmitEvent} submit */
    const onSubmit = (submit) => {
      submit.preventDefault();
      this.search(this.typedFilter());
    };
    return el(
      "div.history.stack",
      el("div.row", el("h1", "History"), h(RecordPicker, {})),
      el(
        "form.search",
        { role: "search", onSubmit },
        textField("Player", typed, (text) => this.setState({ typed: text }), {
          type: "search",
          placeholder: "Any word of their name",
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
      gameFilter(game, (chosen) => this.search({ ...this.typedFilter(), game: chosen })),
      faultLine(fault),
      found &&
        (found.matches.length
          ? matchList(found.matches)
          : el(
              "p.empty",
              name ? `No finished public matches of “${name}”.` : "No finished public matches yet.",
            )),
      found?.hasMore &&
        el("button.button", { onClick: () => this.load(filter, found.matches, PAGE) }, "Older matches"),
    );
  }
}
