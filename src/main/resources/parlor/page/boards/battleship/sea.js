// One sea: its cells, its ships and its drawing.
import { classes, el, range } from "../../lib/html.js";
import { at, drawing } from "../drawing.js";

/**
 * @typedef {{name: string, at: string, direction: "right" | "down"}} Ship
 * @typedef {{at: string, outcome: "miss" | "hit" | "sunk", ship?: string}} Shot
 * @typedef {{placed: boolean, shots: Shot[], sunk: string[], ships?: Ship[]}} Sea
 */

export const SIZE = 10;
/** @type {Record<string, number>} */
export const LENGTHS = { carrier: 5, battleship: 4, cruiser: 3, submarine: 3, destroyer: 2 };
const LETTERS = "ABCDEFGHIJ";
const GRID_LINES = range(SIZE - 1)
  .map((line) => `M${line * 10 + 10} 0V100M0 ${line * 10 + 10}H100`)
  .join("");

/** @param {number} cell */
export function cellName(cell) {
  return LETTERS[cell % SIZE] + (Math.floor(cell / SIZE) + 1);
}

/** @param {string} name */
export function cellIndex(name) {
  return (Number(name.slice(1)) - 1) * SIZE + LETTERS.indexOf(name[0]);
}

/** @param {Ship} ship */
export function shipCells(ship) {
  return range(LENGTHS[ship.name]).map(
    (part) => cellIndex(ship.at) + part * (ship.direction === "down" ? SIZE : 1),
  );
}

/**
 * @param {Ship[]} ships
 * @param {number} cell
 */
export function shipOn(ships, cell) {
  return ships.find((ship) => shipCells(ship).includes(cell));
}

/** @param {string} name */
function corner(name) {
  const cell = cellIndex(name);
  return /** @type {const} */ ([(cell % SIZE) * 10, Math.floor(cell / SIZE) * 10]);
}

/**
 * @param {Ship} ship
 * @param {string} className its classes
 */
export function shipShape(ship, className) {
  const length = LENGTHS[ship.name] * 10;
  return at(
    ...corner(ship.at),
    el(
      "g.hull",
      { class: className, transform: ship.direction === "down" ? "rotate(90 5 5)" : undefined },
      el("path", { d: `M3.5 1.4H${length - 8}q5 .4 7 3.6q-2 3.2-7 3.6H3.5q-2.3 0-2.3-3.6t2.3-3.6Z` }),
      range(length / 10).map((part) => el("circle", { cx: part * 10 + 5, cy: 5, r: 1.2 })),
    ),
    ship.name + className,
  );
}

/** @param {Shot} shot */
function shotShape(shot) {
  const shape =
    shot.outcome === "miss"
      ? el("circle.miss", { cx: 5, cy: 5, r: 1.4 })
      : el(
          shot.outcome === "sunk" ? "g.hit.sinks" : "g.hit",
          el("circle", { cx: 5, cy: 5, r: 3.6 }),
          el("path", { d: "M3.4 3.4l3.2 3.2m0-3.2-3.2 3.2" }),
        );
  return at(...corner(shot.at), el("g.appears", shape));
}

/**
 * The sea in a box of 100 by 100.
 * @param {Sea} sea
 * @param {import("../../lib/html.js").Content} [shipShapes] in place of the sea's own ships
 */
export function seaShapes(sea, shipShapes) {
  const last = sea.shots.at(-1);
  return [
    el("rect.water", { width: 100, height: 100, rx: 1.5 }),
    el("path.waves", { d: GRID_LINES }),
    el(
      "g",
      shipShapes ??
        sea.ships?.map((ship) => shipShape(ship, classes({ sunk: sea.sunk.includes(ship.name) }))),
    ),
    el("g", sea.shots.map(shotShape)),
    last && at(...corner(last.at), el("rect.last", { x: 0.4, y: 0.4, width: 9.2, height: 9.2, rx: 1.2 })),
  ];
}

/**
 * The sea with its letters and numbers, under a grid of buttons.
 * @param {import("../../lib/html.js").Content} shapes
 * @param {import("../../lib/html.js").Content} cells
 */
export function seaBoard(shapes, cells) {
  const coordinates = range(SIZE).map((line) => [
    el("text.coordinate", { x: 11 + line * 10, y: 4 }, LETTERS[line]),
    el("text.coordinate", { x: 2.6, y: 12.2 + line * 10 }, line + 1),
  ]);
  return el("div.board.chart", drawing("sea", 106, 106, el("g", coordinates), at(6, 6, shapes)), cells);
}
