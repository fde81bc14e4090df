import { classes, el } from "../lib/html.js";

/**
 * Lines from a compiler or a bot, in a box that the keyboard can scroll.
 * @param {string} label
 * @param {string} text
 * @param {{fromEnd?: boolean}} [options] whether the last lines are those in view
 */
export function programOutput(label, text, { fromEnd } = {}) {
  return (
    text &&
    el(
      "div.program-output",
      { class: classes({ "from-end": fromEnd }), tabIndex: 0, role: "group", "aria-label": label },
      el("pre", text),
    )
  );
}
