// The words for a bid.

/** @typedef {{count: number, face: number}} Bid */

const FACES = ["one", "two", "three", "four", "five", "six"];

/** @param {number} face */
export function facePlural(face) {
  return FACES[face - 1] + (face === 6 ? "es" : "s");
}

/** @param {Bid} bid */
export function bidWords({ count, face }) {
  return `${count} ${count === 1 ? FACES[face - 1] : facePlural(face)}`;
}
