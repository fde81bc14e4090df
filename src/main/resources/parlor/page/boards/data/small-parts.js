// The parts that are only read: dice, counters, scores and text.
import { el } from "../../lib/html.js";
import { die } from "../die.js";
import { drawing } from "../drawing.js";
import { withNames } from "../placeholders.js";
import { headingOf } from "./parts.js";
import { pieceOfSeat, pieceShape } from "./pieces.js";

/**
 * @typedef {import("./parts.js").Part} Part
 * @typedef {import("./parts.js").Viewer} Viewer
 * @typedef {import("../../lib/html.js").Content} Content
 */

/** @param {Part} part */
function dice(part) {
  const faces = part.dice.map((face) => (face === null ? null : Number(face)));
  const spoken = faces.map((face) => face ?? "hidden").join(", ") || "none";
  return el(
    "div.dice-row",
    { role: "img", "aria-label": `Dice: ${spoken}` },
    faces.map((face) => die(face)),
  );
}

/** @param {{label: string, value: string, mark?: Content}[]} entries */
function tallies(entries) {
  return el(
    "ul.tallies",
    entries.map(({ label, value, mark }) => el("li", mark, el("span.name", label), " ", el("strong", value))),
  );
}

/**
 * @param {Part} part
 * @param {Viewer} viewer
 * @param {Part[]} all of the board, whose pieces stand for the seats
 */
function content(part, { names, seat }, all) {
  switch (part.kind) {
    case "dice":
      return dice(part);
    case "counters":
      return tallies(
        part.counters.map(({ label, value }) => ({
          label: withNames(label, names),
          value: withNames(value, names),
        })),
      );
    case "scores":
      return tallies(
        part.scores.map((score, player) => {
          const piece = pieceOfSeat(all, player);
          const label = player === seat ? "You" : withNames(`{${player}}`, names);
          return { label, value: String(score), mark: piece && drawing("mark", 100, 100, pieceShape(piece)) };
        }),
      );
    case "text":
      return el("p.sentence", withNames(part.text, names));
    default:
      throw new Error(`No part is of the kind ${part.kind}.`);
  }
}

/**
 * @param {Part} part
 * @param {Viewer} viewer
 * @param {Part[]} all
 * @returns {import("./spot-buttons.js").PlacedPart}
 */
export function smallPart(part, viewer, all) {
  const heading = headingOf(part, viewer);
  return {
    spots: [],
    draw: () =>
      el(
        part.kind === "text" ? "div.part.small.wide" : "div.part.small",
        heading && el("p.part-heading.name", heading),
        content(part, viewer, all),
      ),
  };
}
