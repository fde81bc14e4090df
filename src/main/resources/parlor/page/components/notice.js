import { ApiError } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { setTitle } from "../lib/router.js";

/**
 * A whole screen that only has something to say.
 * @param {{title: string, text: string, children?: import("../lib/html.js").Content}} props the children are the ways on
 */
export function Notice({ title, text, children }) {
  setTitle(title);
  return el(
    "div.notice.stack",
    el("h1", title),
    el("p.note", text),
    el(
      "div.row",
      children ?? [el("a.button.primary", { href: "/play" }, "Play"), el("a.button", { href: "/" }, "Watch")],
    ),
  );
}

/** @param {unknown} failure */
export function loadFailure(failure) {
  return h(
    Notice,
    {
      title: "The page did not load",
      text:
        failure instanceof ApiError ? failure.message : "A part of it did not arrive. Check your connection.",
    },
    el("button.button.primary", { onClick: () => location.reload() }, "Try again"),
  );
}

/**
 * Stands in for a screen that is on its way. A quick one is there before this shows.
 * @param {string} [fault]
 */
export function loading(fault) {
  return el("p.empty.belated", { role: "status" }, fault || "Loading…");
}
