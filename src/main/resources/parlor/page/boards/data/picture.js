// A thumbnail of board data: its grids, or else its cards and dice, or else all of it.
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
  const pictorial = parts.filter(({ kind }) => kind === "cards" || kind === "dice");
  const shown = pictorial.length ? pictorial : parts;
  const viewer = { names, seat: null };
  return el(
    "span.data-picture.on-felt",
    { "aria-hidden": true, style: { "--parts": Math.max(3, shown.length) } },
    arrangement(shown, placeParts(shown, viewer), viewer),
  );
}
