/**
 * A game's text, with seat 0's name for `{0}`. Whatever the game sent, the result is a string.
 * @param {unknown} text
 * @param {string[]} names
 */
export function withNames(text, names) {
  return String(text ?? "").replace(/\{(\d+)\}/g, (_, seat) => names[seat] ?? `Seat ${seat}`);
}
