// Brings an entrant who has wandered to another screen back when their next match starts.
import { get, hasStatus } from "../lib/api.js";
import { currentPath, go } from "../lib/router.js";
import { readStored, writeStored } from "../lib/storage.js";
import { POLL_MS } from "./feed.js";
import { isOver } from "./shapes.js";
import { setTabEntry, tabEntry } from "./tokens.js";

/**
 * Each match fetches its player once, so that they are free to look elsewhere afterwards.
 * @param {string} table
 */
export function noteShown(table) {
  writeStored("shown-table", table, "sessionStorage");
}

export async function usher() {
  const entry = tabEntry();
  const isAway = () => !currentPath().startsWith(`/tournaments/${entry?.id}`);
  try {
    if (entry && isAway()) {
      /** @type {import("./shapes.js").Tournament} */
      const tournament = await get(`/api/tournaments/${entry.id}?round=latest`, entry.token);
      const table = tournament.you?.match?.table;
      if (!tournament.you || isOver(tournament)) {
        setTabEntry(null);
      } else if (table && table !== readStored("shown-table", "", "sessionStorage") && isAway()) {
        go(`/tournaments/${entry.id}`);
      }
    }
  } catch (failure) {
    if (hasStatus(failure, 404)) {
      setTabEntry(null);
    }
  }
  setTimeout(usher, POLL_MS);
}
