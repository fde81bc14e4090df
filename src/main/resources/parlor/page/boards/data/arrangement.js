// How parts share the board. They keep their order: small ones flow side by side, and grids get what room is left.
import { classes, el, range } from "../../lib/html.js";
import { cardsPart } from "./cards-part.js";
import { gridPart } from "./grid-part.js";
import { headingOf, isGrid } from "./parts.js";
import { smallPart } from "./small-parts.js";

/**
 * @typedef {import("./parts.js").Part} Part
 * @typedef {import("./parts.js").Viewer} Viewer
 * @typedef {import("./spot-buttons.js").PlacedPart} PlacedPart
 */

/** Grids this much wider than high get more of the window's width. */
const BROAD = 1.35;

/**
 * @param {Part[]} parts
 * @param {Viewer} viewer
 * @returns {PlacedPart[]}
 */
export function placeParts(parts, viewer) {
  return parts.map((part, index) => {
    if (isGrid(part)) {
      return gridPart(part, index, viewer);
    }
    return part.kind === "cards" ? cardsPart(part, index, viewer) : smallPart(part, viewer, parts);
  });
}

/**
 * Parts of one sort share a band, so that a growing trick pushes no hand about.
 * @param {Part} part
 * @param {Viewer} viewer
 */
function sortOf(part, { seat }) {
  if (isGrid(part)) {
    return "grid";
  }
  return typeof part.seat !== "number" ? "common" : part.seat === seat ? "own" : "others";
}

/**
 * The indexes of the parts in each band. Grids in a run make a square, as nine do three by three.
 * @param {Part[]} parts
 * @param {Viewer} viewer
 */
function bandsOf(parts, viewer) {
  /** @type {number[][]} */
  const runs = [];
  parts.forEach((part, index) => {
    if (!index || sortOf(part, viewer) !== sortOf(parts[index - 1], viewer)) {
      runs.push([]);
    }
    runs[runs.length - 1].push(index);
  });
  return runs.flatMap((run) => {
    const across = isGrid(parts[run[0]]) ? Math.ceil(Math.sqrt(run.length)) : run.length;
    return range(Math.ceil(run.length / across)).map((band) => run.slice(band * across, (band + 1) * across));
  });
}

/**
 * @param {Part[]} parts
 * @param {PlacedPart[]} placed
 * @param {Viewer} viewer
 * @param {import("./spot-buttons.js").Play} [play]
 */
export function arrangement(parts, placed, viewer, play) {
  return bandsOf(parts, viewer).map((band) => {
    const drawn = band.map((index) => placed[index].draw(play));
    if (!isGrid(parts[band[0]])) {
      return el("div.parts", drawn);
    }
    const ratio = band.length * Math.min(...band.map((index) => placed[index].ratio ?? 1));
    const headed = band.some((index) => headingOf(parts[index], viewer));
    return el(
      "div.grids",
      {
        class: classes({ headed, broad: ratio > BROAD }),
        style: { "--ratio": ratio, "--across": band.length },
      },
      drawn,
    );
  });
}

/**
 * A game with no grid is played on felt.
 * @param {Part[]} parts
 */
export function tableClass(parts) {
  const grids = parts.filter(isGrid).length;
  const hasCards = parts.some(({ kind }) => kind === "cards");
  return classes({ "on-felt": !grids, "with-grid": grids, "grid-and-cards": grids === 1 && hasCards });
}
