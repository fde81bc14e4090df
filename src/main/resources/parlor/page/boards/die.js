import { el } from "../lib/html.js";
import { drawing } from "./drawing.js";

/** Each face's pips, as cells of a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A die in a box of 100 by 100. A face that has no pips shows its number.
 * @param {number | null} face null for one that the viewer may not see
 * @param {string} [className] its classes
 */
export function dieShape(face, className) {
  return el(
    face === null ? "g.die.hidden" : "g.die",
    { class: className },
    el("rect", { x: 5, y: 5, width: 90, height: 90, rx: 20 }),
    PIPS[(face ?? 0) - 1]?.map((pip) =>
      el("circle", { cx: 27 + (pip % 3) * 23, cy: 27 + Math.floor(pip / 3) * 23, r: 9 }),
    ) ?? el("text", { x: 50, y: 68 }, face ?? "?"),
  );
}

/**
 * @param {number | null} face
 * @param {string} [className]
 */
export function die(face, className) {
  return drawing("one-die", 100, 100, dieShape(face, className));
}
