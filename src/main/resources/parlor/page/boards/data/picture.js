// A thumbnail of board data: its grids if it has any, and else all of it, small.
import { el } from "../../lib/html.js";
import { arrangement, placeParts } from "./arrangement.js";
import { gridDrawing } from "./grid-drawing.js";
import { gridLayout } from "./grid-layout.js";
import { isGrid } from "./parts.js";

/**
 * @param {import("./parts.js").Part[]} parts
 * @param {string[]} names
 */
export function picture(parts, names) {
  const grids = parts.filter(isGrid).map((grid) => gridDrawing(grid, gridLayout(grid, null, false)));
  if (grids.length) {
    const across = Math.ceil(Math.sqrt(grids.length));
    return el("span.data-picture.with-grid", { style: { "--across": across } }, grids);
  }
  const viewer = { names, seat: null };
  return el(
    "span.data-picture.on-felt",
    { "aria-hidden": true, style: { "--parts": Math.max(3, parts.length) } },
    arrangement(parts, placeParts(parts, viewer), viewer),
  );
}
