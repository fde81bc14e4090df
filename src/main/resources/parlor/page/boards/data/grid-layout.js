// Where a grid's cells and labels lie for one viewer. A cell is 100 wide.
import { pieceFor, piecesOf } from "./pieces.js";

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {string} key
 * @property {import("./pieces.js").Piece | null} piece
 * @property {number} row as it is shown, like `column`
 * @property {number} column
 * @property {string} rowLabel
 * @property {string} columnLabel
 * @property {number} shade on a checkered board: 0 is light
 * @property {number} x of its centre, like `y`
 * @property {number} y
 *
 * @typedef {ReturnType<typeof gridLayout>} GridLayout
 */

const STYLES = ["plain", "checkered", "green", "wood", "rack"];
const HEX_ROW = 86.6;
const HEX_RADIUS = 57.7;
const RACK_RIM = 14;

/**
 * @param {import("./parts.js").Part} grid
 * @param {boolean} isFlipped
 * @returns {Cell[]} by rows, as they are shown
 */
function cellsOf(grid, isFlipped) {
  const pieces = piecesOf(grid);
  const isHex = grid.kind === "hex";
  const rows = grid.cells.length;
  const cells = grid.cells
    .flatMap((line, down) => [...line].map((key, along) => ({ key: String(key), down, along, line })))
    .filter(({ key }) => key !== " ")
    .map(({ key, down, along, line }) => {
      const [row, column] = isFlipped ? [rows - 1 - down, line.length - 1 - along] : [down, along];
      const columnLabel = String(grid.columns?.[along] ?? String.fromCharCode(97 + along));
      const rowLabel = String(grid.rows?.[down] ?? down + 1);
      return {
        name:
          typeof grid.numbered === "number"
            ? String(grid.numbered + down * line.length + along)
            : columnLabel + rowLabel,
        key,
        piece: pieceFor(pieces, key),
        row,
        column,
        rowLabel,
        columnLabel,
        shade: isHex ? (along + 2 * down) % 3 : (rows - down + along) % 2,
        x: column * 100 + (isHex ? row * 50 : 0),
        y: row * (isHex ? HEX_ROW : 100),
      };
    });
  return isFlipped ? cells.reverse() : cells;
}

/**
 * @param {{x: number, y: number}[]} centres
 * @param {number} halfWidth
 * @param {number} halfHeight
 */
function boundsOf(centres, halfWidth, halfHeight) {
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  return {
    left: Math.min(...xs) - halfWidth,
    right: Math.max(...xs) + halfWidth,
    top: Math.min(...ys) - halfHeight,
    bottom: Math.max(...ys) + halfHeight,
  };
}

/**
 * Rows are labelled on the left and columns below. Those of hexagons follow the board's slant.
 * @param {Cell[]} cells
 * @param {{isHex: boolean, hasRows: boolean, size: number, gap: number}} lettering `gap` is from the cells
 */
function labelsOf(cells, { isHex, hasRows, size, gap }) {
  const { left, bottom } = boundsOf(cells, 50, 50);
  const firstOfRows = new Map(hasRows ? cells.toReversed().map((cell) => [cell.row, cell]) : []);
  const lastOfColumns = new Map(cells.map((cell) => [cell.column, cell]));
  const rows = [...firstOfRows.values()].map(({ rowLabel: text, x, y }) => {
    const halfWidth = Math.max(1.3, text.length) * size * 0.31;
    return { text, size, halfWidth, x: (isHex ? x - 50 : left) - gap - halfWidth, y };
  });
  const drop = gap + size * 0.5;
  const columns = [...lastOfColumns.values()].map(({ columnLabel: text, x, y }) => ({
    text,
    size: Math.min(size, 160 / text.length),
    halfWidth: 0,
    x: isHex ? x + 30 : x,
    y: (isHex ? y + 50 : bottom) + drop,
  }));
  return [...rows, ...columns];
}

/**
 * @param {import("./parts.js").Part} grid
 * @param {number | null} seat the viewer's
 * @param {boolean} [isLabelled]
 */
export function gridLayout(grid, seat, isLabelled = true) {
  const isHex = grid.kind === "hex";
  const isFlipped = seat !== null && !!grid.flip_for?.includes(seat);
  const style = STYLES.find((known) => known === grid.style && !(isHex && known === "rack")) ?? "plain";
  const isRack = style === "rack";
  const isNumbered = typeof grid.numbered === "number";
  const cells = cellsOf(grid, isFlipped);
  if (!cells.length) {
    throw new Error("A grid has no cells.");
  }
  const area = boundsOf(cells, 50, isHex ? HEX_RADIUS : 50);
  const span = Math.max(area.right - area.left, area.bottom - area.top);
  const border = grid.edges ? Math.max(12, span * 0.011) : 0;
  const isFull = cells.length * 100 * 100 === (area.right - area.left) * (area.bottom - area.top);
  /** As for noughts and crosses: only the lines between the cells. */
  const isOpenRuled = style === "plain" && isNumbered && isFull && !border;
  const rim = isRack ? RACK_RIM : isOpenRuled ? 0 : border + span * (isHex ? 0.004 : 0.014);
  const fontSize = Math.min(58, span * (isRack || isNumbered ? 0.03 : 0.034));
  const gap = isRack ? 4 : border + fontSize * 0.25;
  const labels =
    isRack || (isLabelled && !isNumbered)
      ? labelsOf(cells, { isHex, hasRows: !isRack, size: fontSize, gap })
      : [];
  const left = Math.min(
    area.left - rim,
    ...labels.map(({ x, halfWidth }) => x - halfWidth - fontSize * 0.25),
  );
  const top = area.top - rim;
  const bottom = Math.max(area.bottom + rim, ...labels.map(({ y }) => y + fontSize * (isRack ? 1 : 0.8)));
  /** @type {<P extends {x: number, y: number}>(point: P) => P} */
  const moved = (point) => ({ ...point, x: point.x - left, y: point.y - top });
  const placed = cells.map(moved);
  return {
    isHex,
    isRack,
    isFlipped,
    isNumbered,
    isOpenRuled,
    style,
    border,
    fontSize,
    cells: placed,
    byName: new Map(placed.map((cell) => [cell.name, cell])),
    labels: labels.map(moved),
    area: boundsOf(placed, 50, isHex ? HEX_RADIUS : 50),
    width: area.right + rim - left,
    height: bottom - top,
  };
}

/**
 * A cell's corners, clockwise from the top or the top left.
 * @param {{x: number, y: number}} centre
 * @param {boolean} isHex
 * @param {number} [scale]
 */
export function cornersOf({ x, y }, isHex, scale = 1) {
  const [far, near] = [HEX_RADIUS, HEX_RADIUS / 2];
  // prettier-ignore
  const corners = isHex
    ? [[0, -far], [50, -near], [50, near], [0, far], [-50, near], [-50, -near]]
    : [[-50, -50], [50, -50], [50, 50], [-50, 50]];
  return corners.map(([right, down]) => `${(x + right * scale).toFixed(1)} ${(y + down * scale).toFixed(1)}`);
}
