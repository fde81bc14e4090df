// A grid's picture: its surface, its pieces, the last move and what the viewer may play.
import { classes, el } from "../../lib/html.js";
import { at, drawing } from "../drawing.js";
import { cornersOf } from "./grid-layout.js";
import { coordinates, rack, surface } from "./grid-surface.js";
import { pieceShape } from "./pieces.js";

/**
 * @typedef {import("./grid-layout.js").GridLayout} GridLayout
 * @typedef {import("./grid-layout.js").Cell} Cell
 * @typedef {import("./pieces.js").Piece} Piece
 * @typedef {import("../../lib/html.js").Content} Content
 *
 * @typedef {object} Hints
 * @property {Cell[]} [movable]
 * @property {Cell[]} [targets]
 * @property {Cell[]} [selected]
 * @property {Cell} [lifted] whose piece is under the pointer, or on its way
 * @property {{cell: Cell, piece: Piece}} [sent] where a move that is on its way puts a piece
 * @property {number | null} [seat] the viewer, who has seen their own pieces move
 */

/**
 * A piece at the size that it has in this grid's cells.
 * @param {GridLayout} layout
 * @param {Piece} piece
 */
export function fittedPiece({ isHex, isRack, isOpenRuled }, piece) {
  const scale = isRack || isOpenRuled ? 1 : isHex ? 0.88 : 0.94;
  return el("g", { transform: `translate(50 50) scale(${scale}) translate(-50 -50)` }, pieceShape(piece));
}

/**
 * @param {GridLayout} layout
 * @param {string} name its class
 */
function cellMark({ isHex, isRack, isOpenRuled }, name) {
  if (isRack) {
    return el("circle", { class: name, cx: 50, cy: 50, r: 42 });
  }
  const inset = isOpenRuled ? 7 : 3;
  return isHex
    ? el("polygon", { class: name, points: cornersOf({ x: 50, y: 50 }, true, 0.94).join(" ") })
    : el("rect", {
        class: name,
        x: inset,
        y: inset,
        width: 100 - 2 * inset,
        height: 100 - 2 * inset,
        rx: inset + 1,
      });
}

/**
 * How a piece gets to its cell.
 * @param {GridLayout} layout
 * @param {Cell} cell
 * @param {Cell[]} last
 * @param {number | null} [seat]
 */
function arrival({ isRack }, cell, last, seat) {
  if (isRack) {
    return last.includes(cell) ? { class: "falls", style: { "--from-y": `${-cell.y - 50}px` } } : {};
  }
  const from = last.length === 2 && last.includes(cell) && last.find(({ piece }) => !piece);
  if (!from) {
    return { class: "appears" };
  }
  const style = { "--from-x": `${from.x - cell.x}px`, "--from-y": `${from.y - cell.y}px` };
  return cell.piece?.seat === seat ? {} : { class: "slides", style };
}

/**
 * @param {import("./parts.js").Part} grid
 * @param {GridLayout} layout
 * @param {Hints} [hints]
 */
export function gridDrawing(
  grid,
  layout,
  { movable = [], targets = [], selected = [], lifted, sent, seat } = {},
) {
  const { cells, byName, isRack, isHex, isOpenRuled } = layout;
  /** @param {string[]} [names] */
  const named = (names) => [...new Set(names)].flatMap((name) => byName.get(name) ?? []);
  /** @type {(some: Cell[], shape: (cell: Cell) => Content) => Content} */
  const layer = (some, shape) =>
    el(
      "g",
      some.map((cell) => at(cell.x - 50, cell.y - 50, shape(cell), `${cell.name} ${cell.key}`)),
    );
  const last = named(grid.last);
  const marks = el(
    "g",
    layer(named(grid.highlight), () => cellMark(layout, "highlight")),
    layer(last, () => cellMark(layout, "last")),
    layer(movable, () => cellMark(layout, "movable")),
    layer(selected, () => cellMark(layout, "selected")),
  );
  const pieces = layer(
    cells.filter(({ piece }) => piece),
    (cell) =>
      el(
        cell === lifted ? "g.lifted" : "g",
        el("g", arrival(layout, cell, last, seat), cell.piece && fittedPiece(layout, cell.piece)),
      ),
  );
  // Where any empty cell will do, a dot in each says little.
  const isAnywhere = targets.length > 0 && cells.every((cell) => !cell.piece === targets.includes(cell));
  const dots = layer(isRack || (isAnywhere && isOpenRuled) ? [] : targets, ({ piece }) =>
    el(piece ? "circle.target.takes" : "circle.target", {
      cx: 50,
      cy: 50,
      r: piece ? 45 : isAnywhere ? 7 : 14,
    }),
  );
  const line = named(grid.line);
  return drawing(
    `data-grid.style-${layout.style}`,
    layout.width,
    layout.height,
    el(
      "g",
      { class: classes({ hexagons: isHex, "open-ruled": isOpenRuled }) },
      surface(layout, grid.edges),
      !isRack && marks,
      pieces,
      sent && at(sent.cell.x - 50, sent.cell.y - 50, el("g.sent", fittedPiece(layout, sent.piece))),
      isRack && [rack(layout), marks],
      coordinates(layout),
      dots,
      line.length > 1 &&
        el("polyline.winning-line", { points: line.map(({ x, y }) => `${x},${y}`).join(" ") }),
    ),
  );
}
