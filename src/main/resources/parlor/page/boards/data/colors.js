// The colours that board data may name. Each but black and white has a stamp, for those who cannot tell it by sight.
import { el } from "../../lib/html.js";

/** In a box of 100 by 100. */
const STAMPS = new Map([
  ["black", ""],
  ["white", ""],
  ["red", "M29 50a21 21 0 1 0 42 0a21 21 0 1 0-42 0"],
  ["yellow", "M50 27 73 50 50 73 27 50Z"],
  ["blue", "M33 33h34v34H33Z"],
  ["green", "M50 28 70 63H30Z"],
  ["orange", "M50 30v40M30 50h40"],
  ["purple", "M32 41h36M32 59h36"],
  ["gray", "M35 65 65 35"],
]);

/**
 * The class that sets a colour's fill and outline.
 * @param {string} [color]
 */
export function tint(color = "") {
  return STAMPS.has(color) ? `tint-${color}` : "tint-ink";
}

/**
 * @param {string | undefined} color
 * @param {number} scale
 * @param {number[]} [centre]
 */
export function stamp(color, scale, [x, y] = [50, 50]) {
  const d = STAMPS.get(color ?? "");
  return d && el("path.stamp", { d, transform: `translate(${x} ${y}) scale(${scale}) translate(-50 -50)` });
}
