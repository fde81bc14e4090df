import { drawing } from "../boards/drawing.js";
import { boardOf } from "../boards/index.js";
import { el } from "../lib/html.js";

/**
 * The symbol of a seat: its piece, or else its number.
 * @param {string} game
 * @param {number} seat
 * @param {unknown} [view] of the match, whose board may say which piece that is
 */
export function seatMark(game, seat, view) {
  const shape =
    boardOf(game).mark?.(seat, view) ??
    el("g.seat-number", el("circle", { cx: 50, cy: 50, r: 44 }), el("text", { x: 50, y: 70 }, seat + 1));
  return drawing("mark", 100, 100, shape);
}
