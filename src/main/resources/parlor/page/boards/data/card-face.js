// One card: its name in words, and its drawing in a box of 100 by 140.
import { el } from "../../lib/html.js";
import { withNames } from "../placeholders.js";
import { stamp, tint } from "./colors.js";

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} text its face, unless it is a standard card
 * @property {string} words
 * @property {string} caption
 * @property {string} [color]
 * @property {{rank: string, suit: Suit}} [standard]
 *
 * @typedef {{name: string, isRed: boolean, d: string}} Suit drawn in a box of 100 by 100
 */

export const CARD_HEIGHT = 140;
const STANDARD = /^(10|[2-9AJQK])([SHDC])$/;
const STEM = "M50 58q0 28-16 38h32Q50 86 50 58Z";
/** @type {Record<string, Suit>} */
const SUITS = {
  S: {
    name: "spades",
    isRed: false,
    d: `M50 3C38 24 7 38 7 60c0 23 31 27 43 6 12 21 43 17 43-6C93 38 62 24 50 3Z${STEM}`,
  },
  H: {
    name: "hearts",
    isRed: true,
    d: "M50 95C38 73 5 56 5 31 5 4 42-1 50 27 58-1 95 4 95 31 95 56 62 73 50 95Z",
  },
  D: { name: "diamonds", isRed: true, d: "M50 2Q67 29 88 50 67 71 50 98 33 71 12 50 33 29 50 2Z" },
  C: {
    name: "clubs",
    isRed: false,
    d: `M50 4a21 21 0 0 0-14 37 21 21 0 1 0 14 22 21 21 0 1 0 14-22A21 21 0 0 0 50 4Z${STEM}`,
  },
};
/** @type {Record<string, string | undefined>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };

/**
 * @param {import("./parts.js").CardData} data
 * @param {string[]} names
 * @returns {Card | null} null for one that lies face down
 */
export function cardOf(data, names) {
  if (data === null) {
    return null;
  }
  const { name, text, color, caption } = typeof data === "string" ? { name: data } : data;
  const [, rank, letter] = STANDARD.exec(name) ?? [];
  const standard = rank ? { rank, suit: SUITS[letter] } : undefined;
  const face = withNames(text ?? name, names);
  return {
    name: String(name),
    text: face,
    words: standard
      ? `${RANKS[rank] ?? rank} of ${standard.suit.name}`
      : color && !face.includes(color)
        ? `${color} ${face}`
        : face,
    caption: withNames(caption, names),
    color,
    standard,
  };
}

/**
 * Whether its corner tells it, so that the next card may cover the rest.
 * @param {Card | null} card
 */
export function hasIndex(card) {
  return !card || !!card.standard || [...card.text].length <= 2;
}

/**
 * Breaks between words. A longer word has a line to itself.
 * @param {string} text
 */
function linesOf(text) {
  const length = Math.max(6, Math.ceil(text.length / 3));
  return text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{1,12}`, "gu")) ?? [];
}

/** @param {string} text */
function cornerIndex(text) {
  const isWide = [...text].length > 1;
  return el(
    "text",
    { x: 25, y: 38, "font-size": 36, textLength: isWide ? 36 : undefined, lengthAdjust: "spacingAndGlyphs" },
    text,
  );
}

/** @param {Card} card */
function ownFace(card) {
  if (hasIndex(card)) {
    return [
      cornerIndex(card.text),
      stamp(card.color, 0.5, [25, 58]),
      // In the right half, so that the next card covers all of it.
      el("text", { x: 73, y: 122, "font-size": [...card.text].length > 1 ? 36 : 58 }, card.text),
    ];
  }
  const lines = linesOf(card.text);
  const size = Math.min(30, 140 / Math.max(...lines.map((line) => [...line].length)), 90 / lines.length);
  return [
    stamp(card.color, 0.4, [19, 19]),
    lines.map((line, index) =>
      el("text", { x: 50, y: 74 + size * 1.1 * (index - lines.length / 2 + 0.8), "font-size": size }, line),
    ),
  ];
}

/** @param {Card | null} card */
export function cardShape(card) {
  const paper = el("rect.paper", { x: 1, y: 1, width: 98, height: CARD_HEIGHT - 2, rx: 9 });
  if (!card) {
    return el(
      "g.playing-card.face-down",
      paper,
      el("rect.back", { x: 8, y: 8, width: 84, height: CARD_HEIGHT - 16, rx: 5 }),
      el("path.ornament", { d: "M50 30 78 70 50 110 22 70ZM50 52 63 70 50 88 37 70Z" }),
    );
  }
  if (!card.standard) {
    return el("g.playing-card", { class: card.color && `tinted ${tint(card.color)}` }, paper, ownFace(card));
  }
  const { rank, suit } = card.standard;
  return el(
    suit.isRed ? "g.playing-card.red-suit" : "g.playing-card",
    paper,
    cornerIndex(rank),
    el("path.suit", { d: suit.d, transform: "translate(10 44) scale(0.3)" }),
    el("path.suit", { d: suit.d, transform: "translate(46 84) scale(0.48)" }),
  );
}
