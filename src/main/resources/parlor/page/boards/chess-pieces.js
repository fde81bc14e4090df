import { el } from "../lib/html.js";

const KINDS = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const OUTLINES = new Map(await Promise.all(KINDS.map(loadOutline)));

/** @param {string} kind */
async function loadOutline(kind) {
  const file = await fetch(new URL(`../vendor/font-awesome/chess-${kind}.svg`, import.meta.url));
  const icon = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
  const width = icon.querySelector("svg")?.viewBox.baseVal.width ?? 0;
  const scale = kind === "pawn" ? 0.13 : 0.152;
  const outline = {
    d: icon.querySelector("path")?.getAttribute("d"),
    transform: `translate(${50 - (width * scale) / 2} ${89 - 512 * scale}) scale(${scale})`,
  };
  return /** @type {const} */ ([kind, outline]);
}

/**
 * A piece in a box of 100 by 100, or nothing if chess has none of that kind.
 * @param {string} kind
 * @param {string} [className]
 */
export function chessPiece(kind, className) {
  return OUTLINES.has(kind) && el("path.piece", { ...OUTLINES.get(kind), class: className });
}
