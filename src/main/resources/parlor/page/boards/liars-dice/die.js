// A die, and the words for a bid.
import { el } from "../../lib/html.js";
import { drawing } from "../drawing.js";

/** @typedef {{count: number, face: number}} Bid */

const FACES = ["one", "two", "three", "four", "five", "six"];
/** Each face's pips, as cells of a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
export function facePlural(face) {
  return FACES[face - 1] + (face === 6 ? "es" : "s");
}

/** @param {Bid} bid */
export function bidWords({ count, face }) {
  return `${count} ${count === 1 ? FACES[face - 1] : facePlural(face)}`;
}

/**
 * A die in a box of 100 by 100.
 * @param {number | null} face null for one that the viewer may not see
 * @param {string} [className] its classes
 */
export function dieShape(face, className) {
  return el(
    face ? "g.die" : "g.die.hidden",
    { class: className },
    el("rect", { x: 5, y: 5, width: 90, height: 90, rx: 20 }),
    face
      ? PIPS[face - 1].map((pip) =>
          el("circle", { cx: 27 + (pip % 3) * 23, cy: 27 + Math.floor(pip / 3) * 23, r: 9 }),
        )
      : el("text", { x: 50, y: 68 }, "?"),
  );
}

/**
 * @param {number | null} face
 * @param {string} [className]
 */
export function die(face, className) {
  return drawing("one-die", 100, 100, dieShape(face, className));
}
