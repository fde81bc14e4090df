// What a grid looks like with nothing on it: its frame, cells, coloured edges and labels.
import { el, range } from "../../lib/html.js";
import { tint } from "./colors.js";
import { cornersOf } from "./grid-layout.js";

/**
 * @typedef {import("./grid-layout.js").GridLayout} GridLayout
 * @typedef {import("./grid-layout.js").Cell} Cell
 */

const SIDES = ["top", "right", "bottom", "left"];

/**
 * @param {Cell[]} cells
 * @param {boolean} isHex
 */
function outlines(cells, isHex) {
  return cells.map((cell) => `M${cornersOf(cell, isHex).join(" ")}Z`).join("");
}

/**
 * The path along one side of the board.
 * @param {GridLayout} layout
 * @param {string} side as it is shown
 */
function sidePath({ cells, isHex }, side) {
  const [firstRow, lastRow] = [cells[0].row, cells[cells.length - 1].row];
  /** @type {(cell: Cell, index: number) => number[] | false} the corners that lie on the side */
  const cornersOn = ({ row }, index) => {
    switch (side) {
      case "top":
        return row === firstRow && (isHex ? [5, 0, 1] : [0, 1]);
      case "bottom":
        return row === lastRow && (isHex ? [2, 3, 4] : [2, 3]);
      case "left":
        return cells[index - 1]?.row !== row && (!isHex ? [3, 0] : row === lastRow ? [4, 5] : [3, 4, 5]);
      default:
        return cells[index + 1]?.row !== row && (isHex && row !== firstRow ? [0, 1, 2] : [1, 2]);
    }
  };
  return cells
    .map((cell, index) => {
      const corners = cornersOn(cell, index);
      return corners ? `M${corners.map((corner) => cornersOf(cell, isHex)[corner]).join(" ")}` : "";
    })
    .join("");
}

/**
 * They lie under the cells, so only their outer halves show.
 * @param {GridLayout} layout
 * @param {Record<string, string>} colors by side
 */
function edges(layout, colors) {
  const sides = SIDES.map((side, index) => ({
    side,
    color: colors[SIDES[(index + (layout.isFlipped ? 2 : 0)) % 4]],
  }))
    .filter(({ color }) => color)
    .map(({ side, color }) => ({ d: sidePath(layout, side), class: tint(color) }));
  return el(
    "g.edges",
    sides.map((side) => el("path.outline", { ...side, "stroke-width": layout.border * 2.3 })),
    sides.map((side) => el("path", { ...side, "stroke-width": layout.border * 2 })),
  );
}

/** @param {GridLayout} layout */
function innerRules({ width, height }) {
  const between = (/** @type {number} */ length) => range(length / 100 - 1).map((line) => line * 100 + 100);
  return [
    ...between(width).map((x) => `M${x} 12V${height - 12}`),
    ...between(height).map((y) => `M12 ${y}H${width - 12}`),
  ].join("");
}

/**
 * What lies under the pieces.
 * @param {GridLayout} layout
 * @param {Record<string, string>} [edgeColors]
 */
export function surface(layout, edgeColors) {
  const { cells, isHex, width, height, area } = layout;
  if (layout.isRack) {
    return el("rect.behind", {
      x: area.left,
      y: area.top,
      width: area.right - area.left,
      height: area.bottom - area.top,
    });
  }
  const all = outlines(cells, isHex);
  /** @param {number} shade */
  const shaded = (shade) =>
    outlines(
      cells.filter((cell) => cell.shade === shade),
      isHex,
    );
  return el(
    "g",
    !isHex &&
      el("rect.frame", { width, height, rx: Math.max(width, height) * (layout.isOpenRuled ? 0.027 : 0.016) }),
    edgeColors && edges(layout, edgeColors),
    !layout.isOpenRuled && el("path.ground", { d: all }),
    layout.style === "checkered" && [el("path.dark", { d: shaded(1) }), el("path.medium", { d: shaded(2) })],
    el("path.rules", { d: layout.isOpenRuled ? innerRules(layout) : all }),
  );
}

/**
 * The front of a rack, which the pieces fall behind.
 * @param {GridLayout} layout
 */
export function rack({ cells, width, height }) {
  const front = `M18 0H${width - 18}q18 0 18 18V${height - 18}q0 18-18 18H18q-18 0-18-18V18q0-18 18-18Z`;
  const holes = cells.map(({ x, y }) => `M${x - 40} ${y}a40 40 0 1 0 80 0a40 40 0 1 0-80 0`);
  return el("path.front", { d: front + holes.join("") });
}

/** @param {GridLayout} layout */
export function coordinates({ labels, cells, isNumbered, isRack, isHex, fontSize }) {
  const size = Math.min(22, fontSize * 0.9);
  const [right, down] = isHex ? [0, -38] : [-43 + size * 0.7, -42 + size * 0.8];
  const numbers = cells.map(({ name, x, y }) => ({ text: name, size, x: x + right, y: y + down }));
  const isInCells = isNumbered && !isRack;
  return el(
    isInCells ? "g.numbers" : "g",
    (isInCells ? numbers : labels).map((label) =>
      el(
        "text.coordinate",
        { x: label.x, y: label.y + label.size * 0.35, "font-size": label.size },
        label.text,
      ),
    ),
  );
}
