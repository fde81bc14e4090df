// Brings an entrant who has wandered to another screen back when their next match starts.
import { get, hasStatus } from "../lib/api.js";
import { currentPath, go } from "../lib/router.js";
import { readStored, writeStored } from "../lib/storage.js";
import { POLL_MS } from "./follower.js";
import { entrantToken, setTabEntrant, tabEntrant } from "./tokens.js";
import { isOver } from "./tournament.js";

/**
 * An entrant is brought to each table once, so that they are free to look elsewhere afterwards.
 * @param {string} table
 */
export function markTableShown(table) {
  writeStored("shown-table", table, "sessionStorage");
}

export async function pollForNextMatch() {
  const entrant = tabEntrant();
  // Whoever is signing in may be someone else.
  const isAway = () =>
    !currentPath().startsWith(`/tournaments/${entrant?.id}`) && currentPath() !== "/sign-in";
  try {
    if (entrant && isAway()) {
      /** @type {import("./tournament.js").Tournament} */
      const tournament = await get(`/api/tournaments/${entrant.id}?round=latest`, entrantToken(entrant.id));
      const table = tournament.you?.match?.table;
      if (!tournament.you || isOver(tournament)) {
        setTabEntrant(null);
      } else if (table && table !== readStored("shown-table", "", "sessionStorage") && isAway()) {
        go(`/tournaments/${entrant.id}`);
      }
    }
  } catch (failure) {
    if (hasStatus(failure, 401, 403, 404)) {
      setTabEntrant(null);
    }
  }
  setTimeout(pollForNextMatch, POLL_MS);
}
