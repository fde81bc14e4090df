// The board of a game that has neither a module nor board data: its view as text, and a button an option.
import { el, h } from "../lib/html.js";
import { ActionForm } from "./action-form.js";
import { drawing } from "./drawing.js";
import { withNames } from "./placeholders.js";

/** @typedef {Record<string, any>} View */

const MEEPLE =
  "M50 18c9 0 13 8 11 18 12 3 21 8 21 13s-9 6-15 6c3 8 11 17 11 24q0 3-4 3H60l-10-14-10 14H26q-4 0-4-3c0-7 8-16 11-24-6 0-15-1-15-6s9-10 21-13c-2-10 2-18 11-18Z";
const COMMON_FIELDS = [
  "viewer",
  "visibility",
  "turn",
  "phase",
  "active",
  "over",
  "draw",
  "winner",
  "players",
  "board_data",
];

/**
 * The picture that the game drew for terminals, or else its own fields.
 * @param {View} view
 * @param {string[]} names
 */
function text(view, names) {
  if (Array.isArray(view.picture)) {
    return withNames(view.picture.join("\n"), names);
  }
  return Object.entries(view)
    .filter(([name]) => !COMMON_FIELDS.includes(name))
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join("\n");
}

/** @param {import("./board.js").BoardProps<View>} props */
function InteractiveBoard({ view, names, turn }) {
  const options = turn?.question.options;
  return el(
    "div.generic.card",
    el("pre", { tabIndex: 0, role: "group", "aria-label": "Board" }, text(view, names)),
    turn &&
      (options?.length
        ? el(
            "div.row",
            { role: "group", "aria-label": "Your options" },
            options.map(({ label, action }) =>
              el("button.button", { onClick: () => turn.act(action) }, label),
            ),
          )
        : h(ActionForm, { turn })),
  );
}

/** @type {import("./board.js").Board<View>} */
export default {
  sample: {},
  picture: (view, names = []) =>
    text(view, names)
      ? el("pre.generic-picture", { "aria-hidden": true }, text(view, names))
      : drawing("blank", 100, 100, el("path", { d: MEEPLE })),
  pause: () => 250,
  InteractiveBoard,
};
