// The board of a game that has no module: a view's `board_data`, or its text if it has none.
import { h } from "../../lib/html.js";
import generic from "../generic.js";
import { InteractiveBoard } from "./interactive-board.js";
import { partsOf } from "./parts.js";
import { picture } from "./picture.js";
import { pieceOfSeat, pieceShape } from "./pieces.js";

/** @typedef {import("./parts.js").View} View */

/** @param {View} view */
function hasData(view) {
  return partsOf(view).length !== 0;
}

/**
 * @param {View} sample it gives the seats' marks where there is no match
 * @returns {Partial<import("../board.js").Board<View>>}
 */
export function dataBoard(sample) {
  return {
    picture: (view, names = []) =>
      hasData(view) ? picture(partsOf(view), names) : generic.picture(view, names),
    InteractiveBoard: (props) => h(hasData(props.view) ? InteractiveBoard : generic.InteractiveBoard, props),
    pause: ({ kind }) => (kind === "action" ? 350 : 250),
    mark(seat, view) {
      const piece = pieceOfSeat(partsOf(view), seat) ?? pieceOfSeat(partsOf(sample), seat);
      return piece && pieceShape(piece);
    },
  };
}
