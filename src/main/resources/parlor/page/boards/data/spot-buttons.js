// The buttons over a grid or over cards.
import { classes, h } from "../../lib/html.js";
import { CellButtons } from "../cell-buttons.js";

/**
 * @typedef {import("./picks.js").Spot} Spot
 * @typedef {import("../../lib/html.js").Content} Content
 * @typedef {{x: number, y: number, width: number, height: number}} Box on the part's drawing
 * @typedef {Spot & {row: number, column: number, box: Box, words: string}} PlacedSpot
 *
 * @typedef {object} Play what the viewer is doing on the board
 * @property {import("./picks.js").Picks} picks
 * @property {(spot: Spot) => void} onPick
 * @property {Spot} [lifted] what is being dragged, or has been sent away
 * @property {import("../board.js").Option | null} sent the move that is on its way
 *
 * @typedef {object} PlacedPart a part that has been laid out
 * @property {PlacedSpot[]} spots
 * @property {(play?: Play) => Content} draw without `play`, only the picture
 * @property {(spot: Spot) => Content} [carried] what a drag from a spot shows under the pointer
 * @property {number} [ratio] of a grid's width to its height
 */

/**
 * A box as a style, for an element that lies over the drawing.
 * @param {Box} box
 * @param {{width: number, height: number}} whole
 */
export function boxStyle({ x, y, width, height }, whole) {
  return {
    left: `${(100 * x) / whole.width}%`,
    top: `${(100 * y) / whole.height}%`,
    width: `${(100 * width) / whole.width}%`,
    height: `${(100 * height) / whole.height}%`,
  };
}

/**
 * @param {object} of
 * @param {import("./parts.js").Part} of.part
 * @param {string} of.label
 * @param {PlacedSpot[]} of.spots
 * @param {{width: number, height: number}} of.layout
 * @param {(spot: Spot) => boolean} of.canLift
 * @param {(spot: PlacedSpot) => Content} [of.preview]
 * @param {Play} play
 */
export function spotButtons({ part, label, spots, layout, canLift, preview }, { picks, onPick }) {
  /** @type {(spot: Spot, names?: string[]) => boolean} */
  const isAmong = (spot, names) => spot.names.some((name) => names?.includes(name));
  /** @param {PlacedSpot} spot */
  const describe = (spot) =>
    spot.words +
    (picks.isPicked(spot)
      ? ", selected"
      : picks.picked.length && picks.next(spot).length
        ? ", move here"
        : "");
  /** @param {Spot} spot */
  const attributes = (spot) => ({
    class: classes({ liftable: canLift(spot) }),
    "aria-description":
      [isAmong(spot, part.last) && "last move", isAmong(spot, part.highlight) && "highlighted"]
        .filter(Boolean)
        .join(", ") || undefined,
  });
  return h(CellButtons, {
    label,
    places: spots.map(({ row, column, box }) => ({ row, column, box: boxStyle(box, layout) })),
    describe: (index) => describe(spots[index]),
    attributes: (index) => attributes(spots[index]),
    isOpen: (index) => picks.isOpen(spots[index]),
    onPick: (index) => onPick(spots[index]),
    preview: (index) => preview?.(spots[index]),
  });
}
