// What the viewer's own hosted bots wrote in a match, as its replay shows it.
import { profile } from "../account/session.js";
import { programOutput } from "../components/program-output.js";
import { get, hasStatus } from "../lib/api.js";
import { el } from "../lib/html.js";
import { FAULT_WORDS, millisWords } from "../match/wording.js";

/**
 * @typedef {object} BotLog
 * @property {string} player
 * @property {{kind: import("../match/wording.js").Fault, cause: string, line?: string, stderr: string[], hint?: string} | null} fault
 * @property {{seq: number, ms: number | null, stderr: string}[]} moves
 */

/**
 * @param {import("../match/dice-check.js").MatchRecord} record of this server
 * @returns {Promise<BotLog[]>}
 */
export async function loadLogs({ id, players }) {
  if (!players.some(({ name, version }) => version && profile?.bots.some((bot) => bot.name === name))) {
    return [];
  }
  try {
    return (await get(`/api/matches/${id}/logs`)).seats;
  } catch (failure) {
    // A deleted bot of the same name played it.
    if (hasStatus(failure, 404)) {
      return [];
    }
    throw failure;
  }
}

/**
 * @param {BotLog[]} logs
 * @returns {import("../components/transcript.js").Asides}
 */
export function moveAsides(logs) {
  return new Map(
    logs
      .flatMap(({ moves }) => moves)
      .map(({ seq, ms, stderr }) => [seq, { time: ms === null ? "start-up" : millisWords(ms), stderr }]),
  );
}

/** @param {BotLog} log */
export function faultReport({ player, fault }) {
  return (
    fault &&
    el(
      "details.bot-fault",
      { open: true },
      el("summary", `${player} ${FAULT_WORDS[fault.kind]}`),
      el(
        "div.stack",
        el("p", fault.cause),
        fault.line && [el("p", "It printed:"), programOutput("The line that it printed", fault.line)],
        fault.hint && el("p", el("strong", "Hint: "), fault.hint),
        fault.stderr.length > 0 && [
          el("p", "Its last lines of stderr:"),
          programOutput("Its last lines of stderr", fault.stderr.join("\n"), { fromEnd: true }),
        ],
      ),
    )
  );
}
