// One match of a table, as the viewer has it so far.
import { get, withQuery } from "../lib/api.js";
import { ViewReader } from "../match/view-reader.js";
import { ownSeatIn } from "./table.js";

/**
 * @typedef {object} FollowedMatch
 * @property {number} number
 * @property {string} id
 * @property {string[]} names
 * @property {number | null} seat the viewer's
 * @property {any} view
 * @property {(seq: number) => Promise<any>} viewAt nothing, if that event has been taken back since
 * @property {import("../boards/board.js").EventLine[]} entries
 * @property {Map<number, string>} prompts the prompt of each seat that is to move
 * @property {import("../boards/board.js").Question | null} question
 * @property {import("./clocks.js").Clocks | null} clocks
 * @property {boolean} isTimed whether the viewer plays against a clock
 * @property {import("../match/wording.js").Result | null} result
 */

/**
 * @param {import("./table.js").TableInfo} info
 * @param {import("../lib/api.js").Credentials | undefined} token
 * @param {number} number
 * @param {{id: string, seats: {name: string}[]}} heading
 * @returns {FollowedMatch}
 */
export function emptyMatch(info, token, number, { id, seats }) {
  const seat = ownSeatIn(info, number);
  const views = new ViewReader((since) =>
    get(withQuery(`/api/tables/${info.id}/matches/${number}/views`, { seat, since }), token),
  );
  return {
    number,
    id,
    names: seats.map(({ name }) => name),
    seat,
    view: null,
    viewAt: (seq) => views.at(seq),
    entries: [],
    prompts: new Map(),
    question: null,
    clocks: null,
    isTimed: false,
    result: null,
  };
}

/**
 * @param {FollowedMatch} match
 * @param {import("../match/wording.js").Result} result
 * @param {number} at when the news of it arrived
 * @returns {FollowedMatch}
 */
export function endedMatch(match, result, at) {
  const asked = [...match.prompts.keys()];
  asked.forEach((seat) => match.clocks?.stop(seat, at));
  match.clocks?.flag(result.reason === "timeout" ? asked.filter((seat) => seat !== result.winner) : []);
  return { ...match, result, prompts: new Map(), question: null };
}

/**
 * The instant at which the first running clock ends; Infinity if none runs.
 * @param {FollowedMatch} match
 * @param {number} lostAt when the server was last lost
 */
export function nextFlag({ clocks, prompts }, lostAt) {
  const readings = [...prompts.keys()].map((seat) => clocks?.read(seat, true, lostAt));
  return Math.min(...readings.map((one) => (one?.state === "running" ? one.at + (one.left ?? 0) : Infinity)));
}
