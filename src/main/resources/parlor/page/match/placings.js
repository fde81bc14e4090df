// A finished match's ranks and scores, as the page shows them.

/**
 * @typedef {{ranks?: number[] | null, scores?: number[] | null}} Placed by seat
 * @typedef {{seat: number, rank: number, score?: number}} Placing
 */

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/**
 * Such as "2nd".
 * @param {number} rank
 */
export function ordinal(rank) {
  return `${rank}${ENDINGS[ORDINALS.select(rank)]}`;
}

/**
 * By seat. There are none where the winner says it all.
 * @param {Placed | null | undefined} result
 * @returns {Placing[]}
 */
export function placingsOf(result) {
  const { ranks, scores } = result ?? {};
  return ranks && (ranks.length > 2 || scores)
    ? ranks.map((rank, seat) => ({ seat, rank, score: scores?.[seat] }))
    : [];
}

/**
 * Such as "1st Ann (30), 2nd Bob (12)", or nothing.
 * @param {Placed} result
 * @param {string[]} names
 */
export function placingsWords(result, names) {
  return placingsOf(result)
    .sort((one, other) => one.rank - other.rank)
    .map(
      ({ seat, rank, score }) => `${ordinal(rank)} ${names[seat]}${score === undefined ? "" : ` (${score})`}`,
    )
    .join(", ");
}

/**
 * Such as "You are 2nd of 4.", for a reader whom the result does not name.
 * @param {Placed} result
 * @param {number | null} seat
 */
export function ownPlaceWords({ ranks }, seat) {
  const rank = ranks?.[seat ?? -1] ?? 1;
  return ranks && ranks.length > 2 && rank > 1 ? `You are ${ordinal(rank)} of ${ranks.length}.` : "";
}
