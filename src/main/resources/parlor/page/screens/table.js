// One table, to watch or to play at.
import { boardOf } from "../boards/index.js";
import { Notice, loading } from "../components/notice.js";
import { TablePanel } from "../components/table-panel.js";
import { WaitingRoom } from "../components/waiting-room.js";
import { announce } from "../lib/announce.js";
import { hasStatus, messageOf } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { dropLinkToken } from "../lib/link-token.js";
import { currentPath, setTitle } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { noteDisplayed } from "../lobby/calls.js";
import { resultWords } from "../match/wording.js";
import { SeatCommands } from "../table/commands.js";
import { dropPastDraft } from "../table/drafts.js";
import { TableFollower } from "../table/follower.js";
import { asLastMatch } from "../table/last-match.js";
import { OtherSeats } from "../table/other-seats.js";
import { findTable } from "../table/table.js";

/**
 * For a screen that shows one table after another.
 * @typedef {import("../table/last-match.js").LastMatch} LastMatch
 * @typedef {{lastMatch?: LastMatch, onResult?: (ended: LastMatch) => void}} Succession
 */

const RETRY_MS = 2000;

/** @extends {Component<import("../lib/router.js").ScreenProps & Succession, {missing: boolean, fault: string}>} */
export default class TableScreen extends Component {
  state = { missing: false, fault: "" };
  /** @type {{follower: TableFollower, commands: SeatCommands} | undefined} */
  table;
  isShown = true;
  headline = "";

  componentDidMount() {
    this.open(this.props.query.get("token") ?? undefined);
  }

  componentWillUnmount() {
    this.isShown = false;
    noteDisplayed(this.props.params.table, null);
    this.table?.follower.stop();
  }

  /** @param {string} [given] the token of a link */
  async open(given) {
    const { params } = this.props;
    try {
      const { info, token } = await findTable(params.table, given);
      dropLinkToken(given);
      if (this.isShown) {
        this.table?.follower.stop();
        const follower = new TableFollower(info, token, this.changed);
        this.table = { follower, commands: new SeatCommands(follower, this.changed) };
        follower.start();
        this.changed();
      }
    } catch (failure) {
      const missing = hasStatus(failure, 404);
      this.setState({ missing, fault: messageOf(failure) });
      if (!missing) {
        setTimeout(() => this.isShown && this.open(given), RETRY_MS);
      }
    }
  }

  /** @param {string} [announcement] */
  changed = (announcement) => {
    if (!this.table || !this.isShown) {
      return;
    }
    const { info, match } = this.table.follower;
    const headline = match?.result
      ? resultWords(match.result, match.names, match.seat)
      : match?.question
        ? "Your turn"
        : "";
    [announcement, headline !== this.headline && headline].forEach((line) => line && announce(line));
    this.headline = headline;
    setTitle(
      `${match?.question ? "● " : ""}${headline || (match?.names.join(" – ") ?? info.name)} · ${titleOf(info.game)}`,
    );
    if (match) {
      dropPastDraft(match);
      noteDisplayed(info.id, match.number);
    }
    if (match?.result) {
      this.props.onResult?.(asLastMatch(info, match, match.result));
    }
    this.forceUpdate();
  };

  render() {
    if (this.state.missing || this.table?.follower.gone) {
      return h(Notice, {
        title: "No such table",
        text: this.state.missing ? this.state.fault : "It has been deleted.",
      });
    }
    if (!this.table) {
      return loading(this.state.fault && `${this.state.fault} Trying again…`);
    }
    const { info } = this.table.follower;
    // A tournament's own screen says who its entrant is.
    const isOwnScreen = currentPath().startsWith("/tables/");
    const key = [info.seat, ...info.seat_names].join();
    return [
      isOwnScreen && h(OtherSeats, { key, info, onChoice: () => this.open() }),
      this.content(this.table),
    ];
  }

  /** @param {{follower: TableFollower, commands: SeatCommands}} table */
  content({ follower, commands }) {
    const { info, match } = follower;
    if (!match && info.closed && info.open_seats.length) {
      return h(Notice, {
        title: "This table has closed",
        text: "It was cancelled, or its seats were not all taken in time.",
      });
    }
    if (!match) {
      return info.open_seats.length ? h(WaitingRoom, { info, token: follower.token }) : loading();
    }
    const { view, entries, names, seat, isTimed } = match;
    const lastMatch = follower.lastMatch ?? this.props.lastMatch;
    return el(
      "div.table",
      el(
        "div.arena",
        { key: `${match.id} ${seat}` },
        h(boardOf(info.game).InteractiveBoard, {
          view,
          entries,
          names,
          seat,
          isTimed,
          isOver: !!match.result,
          turn: commands.turn(match),
        }),
      ),
      h(TablePanel, { key: `panel ${match.id}`, follower, commands, match, lastMatch }),
    );
  }
}
