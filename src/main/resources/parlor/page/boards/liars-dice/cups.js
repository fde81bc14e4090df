// The players' dice, a cup each.
import { classes, el } from "../../lib/html.js";
import { die } from "../die.js";

/** @typedef {import("../../lib/html.js").Content} Content */

/**
 * @param {Content} name
 * @param {(number | null)[]} hand
 * @param {{face?: number, note?: Content, own?: boolean}} details `face` is the one that counts
 */
export function cup(name, hand, { face, note, own }) {
  const spoken = hand.includes(null) ? `${hand.length} hidden` : hand.join(", ") || "no dice";
  return el(
    "li.cup",
    { class: classes({ own }) },
    el("span.name", name),
    el(
      "span.hand",
      { role: "img", "aria-label": spoken },
      hand.map((shown) => die(shown, classes({ counts: shown === face, idle: face && shown !== face }))),
    ),
    el("span.said", note),
  );
}

/**
 * Many stand side by side. That goes by the table's seats, so that nothing moves when a player is out.
 * @param {Content[]} bySeat
 */
export function cups(bySeat) {
  return el("ul.cups", { class: classes({ many: bySeat.length > 3 }) }, bySeat);
}
