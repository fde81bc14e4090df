// The pieces of a grid: their shapes, in a box of 100 by 100, and their names.
import { el } from "../../lib/html.js";
import { chessPiece } from "../chess-pieces.js";
import { stamp, tint } from "./colors.js";
import { isGrid } from "./parts.js";

/**
 * @typedef {object} Piece
 * @property {string} shape
 * @property {string} text
 * @property {string} name
 * @property {string} [color]
 * @property {number} [seat]
 * @property {boolean} [hasTwin] whether another differs from it only in colour
 */

/** @type {(radius: number) => string} */
const circle = (radius) =>
  `M${50 - radius} 50a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** `room` is how much of a disc's stamp or text fits on it, around the height `middle`. */
const SOLIDS = new Map([
  ["disc", { d: circle(43), room: 1, middle: 50 }],
  ["square", { d: "M20 12h60q8 0 8 8v60q0 8-8 8H20q-8 0-8-8V20q0-8 8-8Z", room: 1, middle: 50 }],
  ["diamond", { d: "M50 5 95 50 50 95 5 50Z", room: 0.75, middle: 50 }],
  ["triangle", { d: "M50 9 93 85H7Z", room: 0.65, middle: 61 }],
  ["star", { d: "M50 6 64 34 95 39 73 61 78 92 50 77 22 92 27 61 5 39 36 34Z", room: 0.6, middle: 54 }],
  ["dot", { d: circle(18), room: 0.45, middle: 50 }],
]);
const STROKES = new Map([
  ["cross", "M27 27 73 73M73 27 27 73"],
  ["ring", circle(25)],
]);

/**
 * @param {import("./parts.js").Part} grid
 * @returns {Map<string, Piece>} by key
 */
export function piecesOf(grid) {
  const all = Object.entries(grid.pieces ?? {}).map(([key, { shape = "disc", text, name, color, seat }]) => {
    const words = [color, shape !== "text" && shape, text].filter(Boolean).join(" ");
    return { key, shape, color, seat, text: String(text ?? ""), name: String(name ?? words) };
  });
  /** @param {Piece} piece */
  const hasTwin = ({ shape, text, color }) =>
    all.some((other) => other.shape === shape && other.text === text && other.color !== color);
  return new Map(all.map((piece) => [piece.key, { ...piece, hasTwin: hasTwin(piece) }]));
}

/**
 * @param {Map<string, Piece>} pieces
 * @param {string} key of a cell
 * @returns {Piece | null}
 */
export function pieceFor(pieces, key) {
  return key === "." ? null : (pieces.get(key) ?? { shape: "text", text: key, name: key });
}

/**
 * The piece that stands for a seat.
 * @param {import("./parts.js").Part[]} parts
 * @param {number | null} seat
 */
export function pieceOfSeat(parts, seat) {
  return parts
    .filter(isGrid)
    .flatMap((grid) => [...piecesOf(grid).values()])
    .find((piece) => seat !== null && piece.seat === seat);
}

/** @param {Piece} piece */
export function pieceShape({ shape, color, text, hasTwin }) {
  const solid = SOLIDS.get(shape);
  const line = STROKES.get(shape);
  const figure = chessPiece(shape);
  const isKnown = !!(solid || line || figure);
  const { room, middle } =
    solid ?? (isKnown ? { room: 0.62, middle: figure ? 60 : 50 } : { room: 1.35, middle: 50 });
  const size = room * ([50, 42, 32][[...text].length - 1] ?? 32);
  const isStamped = solid && !text;
  const badge = hasTwin && !isStamped && stamp(color, 0.42, [81, 81]);
  return el(
    "g.data-piece",
    { class: `${isKnown ? shape : "lettering"} ${tint(color)}` },
    solid && el("path.solid", { d: solid.d }),
    line && [el("path.outline", { d: line }), el("path.line", { d: line })],
    figure,
    isStamped && stamp(color, room, [50, middle]),
    text &&
      el(solid || figure ? "text" : "text.bare", { x: 50, y: middle + size * 0.35, "font-size": size }, text),
    badge && [el("circle.solid", { cx: 81, cy: 81, r: 16 }), badge],
  );
}
