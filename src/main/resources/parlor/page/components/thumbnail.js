import { boardOf } from "../boards/index.js";
import { Component, el } from "../lib/html.js";
import { titleOf } from "../lib/server-info.js";
import { seatMark } from "./seat-mark.js";

/** @typedef {import("../table/overview.js").Widget} Widget */

/** @param {Widget} widget */
function tagOf({ phase, state, lost, seat_names: names }) {
  if (state === "halted") {
    return "Stopped";
  }
  if (phase !== "over") {
    return state === "idle" && "Waiting for players";
  }
  const left = names.filter((_, seat) => !lost[seat]);
  return left.length === 1 ? [el("span.name", left[0]), " wins"] : "No winner";
}

/**
 * A picture of a game that is not being played.
 * @param {string} game
 */
export function samplePicture(game) {
  const board = boardOf(game);
  return el("span.stage", board.picture(board.sample));
}

/**
 * A live table as a card that leads to it.
 * @extends {Component<{widget: Widget}>}
 */
export class Thumbnail extends Component {
  /** @param {{widget: Widget}} next */
  shouldComponentUpdate(next) {
    return next.widget !== this.props.widget;
  }

  render() {
    const { widget } = this.props;
    const { table, game, board, turn, active, seat_names: names } = widget;
    const tag = tagOf(widget);
    /** @param {number} seat */
    const player = (seat) =>
      el(
        "span",
        seatMark(game, seat, board),
        el("span.name", names[seat]),
        !tag && seat === active && el("span.moving", el("span.unseen", "to move")),
      );
    const others = el("span", el("span.name", names.slice(1).join(", ")));
    return el(
      "li",
      el(
        "a.thumbnail.card",
        { href: `/tables/${table}` },
        el("span.stage", boardOf(game).picture(board, names), tag && el("span.tag", tag)),
        el(
          "span.caption",
          el("span.heading", el("span.name", titleOf(game)), el("span.note", `turn ${turn}`)),
          names.length === 2 ? [player(0), player(1)] : [el("span", el("span.name", names[0])), others],
        ),
      ),
    );
  }
}
