// A row or a pile of cards: where each lies, and the picture. A card is 100 wide.
import { classes, el, range } from "../../lib/html.js";
import { at, drawing } from "../drawing.js";
import { CARD_HEIGHT, cardOf, cardShape, hasIndex } from "./card-face.js";

/**
 * @typedef {object} LaidCard
 * @property {import("./card-face.js").Card | null} card
 * @property {number} row
 * @property {number} column
 * @property {number} x
 * @property {number} y
 * @property {number} width of what the next card leaves uncovered
 *
 * @typedef {ReturnType<typeof cardsLayout>} CardsLayout
 */

/** Seven cards side by side fit a phone. More overlap, until only their corners show, and then wrap. */
const MAX_WIDTH = 700;
const STEPS = { apart: 108, captioned: 130, corner: 48, faceDown: 16 };
const MAX_FAN = 12;
/** A card that can be played stands out of its row by up to this much. */
const RISE = 14;
const CAPTION_HEIGHT = 34;

/**
 * @param {import("./parts.js").Part} part
 * @param {string[]} names
 * @param {boolean} isTight whether its cards overlap even where there is room
 */
export function cardsLayout(part, names, isTight) {
  const all = part.cards.map((data) => cardOf(data, names));
  const isPile = part.layout === "pile";
  const isFaceDown = all.every((card) => !card);
  const cards = isPile ? all.slice(-1) : isFaceDown ? all.slice(0, MAX_FAN) : all;
  const hasCaptions = cards.some((card) => card?.caption);
  const mayOverlap = !hasCaptions && cards.every(hasIndex);
  const widest = hasCaptions
    ? STEPS.captioned
    : isFaceDown
      ? STEPS.faceDown
      : isTight && mayOverlap
        ? STEPS.corner
        : STEPS.apart;
  const narrowest = hasCaptions ? widest : Math.min(widest, mayOverlap ? STEPS.corner : 100);
  const side = hasCaptions ? (STEPS.captioned - 100) / 2 : 0;
  const room = MAX_WIDTH - 100 - 2 * side;
  const rows = Math.max(1, Math.ceil(cards.length / (Math.floor(room / narrowest) + 1)));
  const columns = Math.max(1, Math.ceil(cards.length / rows));
  const step = Math.min(widest, room / Math.max(1, columns - 1));
  const rowHeight = RISE + CARD_HEIGHT + (hasCaptions ? CAPTION_HEIGHT : 0);
  /** @type {LaidCard[]} */
  const laid = cards.map((card, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const isUncovered = column === columns - 1 || index === cards.length - 1;
    const width = isUncovered ? 100 : Math.min(100, step);
    return { card, row, column, x: side + column * step, y: RISE + row * rowHeight, width };
  });
  return {
    laid,
    rows,
    count: all.length,
    isPile,
    isFaceDown,
    width: 100 + (columns - 1) * step + 2 * side,
    height: rows * rowHeight,
  };
}

/**
 * @param {import("./parts.js").Part} part
 * @param {CardsLayout} layout
 * @param {(index: number) => Record<string, unknown>} [statesOf] classes for a card, by its place in `laid`
 */
export function cardsDrawing(part, { laid, count, isPile, width, height }, statesOf) {
  const outline = { x: 1, y: RISE + 1, width: 98, height: CARD_HEIGHT - 2, rx: 9 };
  const under = range(isPile ? Math.min(2, Math.max(0, count - 1)) : 0).reverse();
  return drawing(
    "data-cards",
    width,
    height,
    !count && el("rect.vacancy", outline),
    el(
      "g.playing-card",
      under.map((depth) => el("rect.paper", { ...outline, x: laid[0].x + 1, y: RISE - 3 - 4 * depth })),
    ),
    el(
      "g",
      laid.map(({ card, x, y }, index) => {
        const last = card && part.last?.includes(card.name);
        const highlight = card && part.highlight?.includes(card.name);
        const twins = laid.slice(0, index).filter((other) => other.card?.name === card?.name).length;
        const shape = el("g", { class: classes({ last, highlight, ...statesOf?.(index) }) }, cardShape(card));
        return at(x, y, el(last ? "g.appears" : "g", shape), `${twins} ${card?.name ?? ""}`);
      }),
    ),
  );
}
