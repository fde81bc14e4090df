// A board for last_straw.py: a gauge of the camel's load, and each player's bales.
import { drawing, el } from "../../page/boards/kit.js";

/** @typedef {{load?: number, bales?: (number | null)[][]}} View it is empty until the bales are dealt */

const LIMIT = 21;

/** @param {View} view */
function picture({ load = 0 }) {
  const bar = { x: 5, y: 5, height: 20, rx: 4 };
  return drawing(
    "straw-gauge",
    100,
    30,
    el("rect.limit", { ...bar, width: 90 }),
    el(load > LIMIT ? "rect.broken" : "rect.load", { ...bar, width: 90 * Math.min(1, load / LIMIT) }),
  );
}

/** @type {Partial<import("../../page/boards/board.js").Board<View>>} */
export default {
  sample: { load: 13 },
  picture,

  InteractiveBoard({ view, names, seat, turn }) {
    /** @type {(weight: number | null, owner: number) => import("../../page/lib/html.js").Content} */
    const bale = (weight, owner) =>
      el(
        "button.button",
        { disabled: !turn || owner !== seat, onClick: () => turn?.act({ type: "load", weight }) },
        weight ?? "?",
      );
    return el(
      "div.straw.card.stack",
      el("h2", `The camel carries ${view.load ?? 0} of ${LIMIT}`),
      picture(view),
      view.bales?.map((bales, owner) => [
        el("p.name", names[owner]),
        el("div.row", bales.map((weight) => bale(weight, owner))),
      ]),
    );
  },
};
