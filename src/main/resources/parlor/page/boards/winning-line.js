import { range } from "../lib/html.js";

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/**
 * The longest straight run of one seat's cells, as `[row, column]`, if it is long enough to win.
 * @param {(number | null)[][]} rows
 * @param {number} needed
 */
export function winningLine(rows, needed) {
  /** @type {number[][]} */
  let best = [];
  rows.forEach((cells, row) =>
    cells.forEach((seat, column) => {
      for (const [down, right] of seat === null ? [] : DIRECTIONS) {
        let length = 1;
        while (rows[row + length * down]?.[column + length * right] === seat) {
          length++;
        }
        if (length > best.length) {
          best = range(length).map((step) => [row + step * down, column + step * right]);
        }
      }
    }),
  );
  return best.length >= needed ? best : null;
}
