// Recomputes a finished match's dice from its revealed seeds.
// A page on a plain-http address has no crypto.subtle, so a library does the hashing.
import "../vendor/js-sha256/sha256.min.js";

/**
 * @typedef {object} MatchRecord
 * @property {string} id
 * @property {string} table
 * @property {number} match
 * @property {string} game
 * @property {{name: string, version?: number, fault?: import("./wording.js").Fault}[]} players
 * @property {number | null} winner
 * @property {number[] | null} ranks
 * @property {number[] | null} scores
 * @property {string} reason
 * @property {number[]} left the seats whose leaving ended it
 * @property {string} ended_at
 * @property {number} restarts
 * @property {string} commitment
 * @property {string | null} seed
 * @property {string[]} client_seeds
 * @property {{draw: number, events: number}[]} steps
 * @property {import("../boards/board.js").MatchEvent[]} events
 *
 * @typedef {{passed: boolean, text: string}} DiceCheck
 */

/** Bytes from here up would favour the low faces. */
const FIRST_SKIPPED_BYTE = 252;

/**
 * @param {number} value
 * @param {number} length
 */
function bigEndian(value, length) {
  return Array.from({ length }, (_, index) => Math.floor(value / 256 ** (length - 1 - index)) % 256);
}

/**
 * The dice of one draw, without end.
 * @param {number[]} key
 * @param {string[]} clientSeeds
 * @param {number} draw
 * @returns {Generator<number, never>}
 */
function* diceOf(key, clientSeeds, draw) {
  const seeds = clientSeeds
    .map((seed) => [...new TextEncoder().encode(seed)])
    .flatMap((bytes) => [...bigEndian(bytes.length, 4), ...bytes]);
  for (let block = 0; ; block++) {
    const bytes = sha256.hmac.array(key, [...seeds, ...bigEndian(draw, 8), ...bigEndian(block, 4)]);
    yield* bytes.filter((byte) => byte < FIRST_SKIPPED_BYTE).map((byte) => (byte % 6) + 1);
  }
}

/**
 * @param {MatchRecord} record
 * @param {(drawn: number[]) => number[]} asShown
 * @returns {DiceCheck}
 */
export function checkDice({ seed, commitment, client_seeds: clientSeeds, restarts, steps, events }, asShown) {
  const key = (seed?.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
  if (sha256(key) !== commitment) {
    return { passed: false, text: "The seed does not hash to the commitment." };
  }
  // The draws are counted here: a server that could skip one could choose its dice.
  let draw = restarts ? (steps[0]?.draw ?? 0) : 0;
  let seen = 0;
  let checked = 0;
  for (const step of steps) {
    const rolls = events.slice(seen, (seen += step.events)).filter(({ kind }) => kind === "dice_rolled");
    const dice = diceOf(key, clientSeeds, draw);
    for (const roll of rolls) {
      const expected = asShown(roll.dice.map(() => dice.next().value));
      if (expected.join() !== roll.dice.join()) {
        return {
          passed: false,
          text: `Move ${roll.seq} rolled ${roll.dice.join(", ")}, but the seed gives ${expected.join(", ")}.`,
        };
      }
    }
    draw += Math.sign(rolls.length);
    checked += rolls.length;
  }
  return {
    passed: true,
    text: `${checked === 1 ? "The one roll follows" : `All ${checked} rolls follow`} from the seed, and the seed hashes to the commitment.`,
  };
}
