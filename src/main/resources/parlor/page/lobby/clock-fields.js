// The choice between a limit on each turn and a clock for the whole match.
import { selectField } from "../components/fields.js";
import { clockWords } from "../match/wording.js";

/** @typedef {{turnLimit: number | null, clock: string}} ClockChoices a clock is minutes and seconds, as "5+3" */

/** @type {[number | null, string][]} */
const TURN_LIMITS = [
  [null, "None"],
  [10, "10 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
];
const CLOCKS = ["1+0", "2+1", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20"];

/**
 * As the API takes them.
 * @param {ClockChoices} choices
 * @returns {import("../match/wording.js").ClockTerms}
 */
export function clockTerms({ turnLimit, clock }) {
  const [minutes, increment] = clock.split("+").map(Number);
  return { turn_limit: clock ? null : turnLimit, clock: clock ? { bank: minutes * 60, increment } : null };
}

/**
 * Choosing one clears the other.
 * @param {ClockChoices} chosen
 * @param {(choices: ClockChoices) => void} onChoice
 */
export function clockFields(chosen, onChoice) {
  /** @type {[string, string][]} */
  const clocks = CLOCKS.map((clock) => [clock, clockWords(clockTerms({ turnLimit: null, clock }))]);
  return [
    selectField("Clock", [["", "None"], ...clocks], chosen.clock, (clock) =>
      onChoice({ clock, turnLimit: null }),
    ),
    selectField("Turn limit", TURN_LIMITS, chosen.turnLimit, (turnLimit) =>
      onChoice({ clock: "", turnLimit }),
    ),
  ];
}
