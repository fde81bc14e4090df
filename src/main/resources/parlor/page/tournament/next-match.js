// Brings an entrant who has wandered to another screen back when their next match starts.
import { get, hasStatus } from "../lib/api.js";
import { currentPath, go } from "../lib/router.js";
import { readStored, writeStored } from "../lib/storage.js";
import { POLL_MS } from "./follower.js";
import { dropTabTournament, entrantToken, tabTournaments } from "./tokens.js";
import { isOver } from "./tournament.js";

/**
 * An entrant is brought to each table once, so that they are free to look elsewhere afterwards.
 * @param {string} id the tournament's
 * @param {string} table
 */
export function markTableShown(id, table) {
  writeStored(`shown-table-${id}`, table, "sessionStorage");
}

/** @param {string} id */
function shownTable(id) {
  return readStored(`shown-table-${id}`, readStored("shown-table", "", "sessionStorage"), "sessionStorage");
}

/** @param {string} id */
async function goToNextMatch(id) {
  // Whoever is signing in may be someone else.
  const isAway = () => !currentPath().startsWith(`/tournaments/${id}`) && currentPath() !== "/sign-in";
  try {
    if (isAway()) {
      /** @type {import("./tournament.js").Tournament} */
      const tournament = await get(`/api/tournaments/${id}?round=latest`, entrantToken(id));
      const table = tournament.you?.match?.table;
      if (!tournament.you || isOver(tournament)) {
        dropTabTournament(id);
      } else if (table && table !== shownTable(id) && isAway()) {
        go(`/tournaments/${id}`);
      }
    }
  } catch (failure) {
    if (hasStatus(failure, 401, 403, 404)) {
      dropTabTournament(id);
    }
  }
}

export async function pollForNextMatch() {
  await Promise.all(tabTournaments().map(goToNextMatch));
  setTimeout(pollForNextMatch, POLL_MS);
}
