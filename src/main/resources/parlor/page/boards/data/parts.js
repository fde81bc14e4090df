// A view's `board_data`, as docs/boards.md describes it. It comes from a game's author, so it is only ever
// shown as text: what chooses a class or a shape is looked up in a fixed table.
import { withNames } from "../placeholders.js";

/**
 * @typedef {{kind: string, label?: string, seat?: number}} Heading
 * @typedef {{shape?: string, color?: string, text?: string, name?: string, seat?: number}} PieceData
 * @typedef {{name: string, text?: string, color?: string, caption?: string} | string | null} CardData
 *
 * @typedef {object} GridFields
 * @property {(string | string[])[]} cells
 * @property {Record<string, PieceData>} [pieces]
 * @property {string[]} [columns]
 * @property {string[]} [rows]
 * @property {number} [numbered]
 * @property {string} [style]
 * @property {Record<string, string>} [edges]
 * @property {string[]} [line]
 * @property {number[]} [flip_for]
 *
 * @typedef {object} OtherFields
 * @property {CardData[]} cards
 * @property {string} [layout]
 * @property {(number | null)[]} dice
 * @property {{label: string, value: number | string}[]} counters
 * @property {number[]} scores
 * @property {string} text
 *
 * @typedef {Heading & GridFields & OtherFields & {last?: string[], highlight?: string[]}} Part it has the fields of its kind
 * @typedef {{board_data?: Part[]}} View
 * @typedef {{names: string[], seat: number | null}} Viewer
 */

/** @param {View | undefined} view */
export function partsOf(view) {
  return view?.board_data ?? [];
}

/** @param {Part} part */
export function isGrid({ kind }) {
  return kind === "grid" || kind === "hex";
}

/**
 * Such as "Ann · Hand", or nothing.
 * @param {Part} part
 * @param {Viewer} viewer
 */
export function headingOf({ label, seat }, viewer) {
  const owner = typeof seat === "number" && (seat === viewer.seat ? "You" : `{${seat}}`);
  return withNames([owner, label].filter(Boolean).join(" · "), viewer.names);
}
