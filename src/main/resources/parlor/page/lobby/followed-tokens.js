// The tokens whose activity a tab follows: its account's, and those that guests of this browser hold.
import { account, isAccountsName } from "../account/identity.js";
import { mayPlay } from "../account/session.js";
import { get, hasStatus } from "../lib/api.js";
import { currentPath } from "../lib/router.js";
import { site } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { noteTokenInUse, tabTableToken, tableTokens } from "../table/tokens.js";
import { enteredAsGuest, entrantToken, guestTokens, hasChosenEntrant } from "../tournament/tokens.js";
import { isOver } from "../tournament/tournament.js";

/** Each takes a request now and then. */
const MAX_SEATS = 20;
const MAX_TOURNAMENTS = 5;
const MAX_ENDED_TOURNAMENTS = 100;
/** So long after its match, a seat's token can still be offered a rematch in any view. */
const REMATCH_MS = 15 * 60_000;

/** The tournaments that this page has asked about. */
const checked = new Set();

/** @returns {string[]} */
function endedTournaments() {
  return readStored("ended-tournaments", []);
}

function guestTournaments() {
  const ended = endedTournaments();
  return enteredAsGuest()
    .filter((id) => !ended.includes(id))
    .slice(0, MAX_TOURNAMENTS);
}

function seatTokens() {
  const all = tableTokens();
  const shown = tabTableToken(currentPath().replace("/tables/", ""));
  return [
    ...(shown && !shown.owner ? [shown] : []),
    ...all.filter(({ playing }) => playing),
    ...all.filter(({ endedAt = 0 }) => Date.now() - endedAt < REMATCH_MS),
  ].slice(0, MAX_SEATS);
}

/** @returns {Map<string, (name: string) => boolean>} for each, whether a seat of this name is this tab's */
export function followedTokens() {
  const own = account();
  /** @type {Map<string, (name: string) => boolean>} */
  const tokens = new Map();
  /** @type {(token: string, isTabs: boolean) => void} */
  const add = (token, isTabs) => {
    if (isTabs || !tokens.has(token)) {
      tokens.set(token, (name) => isTabs || isAccountsName(name));
    }
  };
  // A bot's matches are played by its program.
  if (own && mayPlay() && !own.name.includes("/")) {
    add(own.token, true);
  }
  if (!site.members_only) {
    for (const { table, token, owner } of seatTokens()) {
      const isTabs = !own || !!owner || tabTableToken(table)?.token === token;
      // Asking after another's wait would keep it open with nobody to be called.
      if (table || isTabs) {
        add(token, isTabs);
      }
    }
    for (const id of guestTournaments()) {
      const chosen = hasChosenEntrant(id);
      guestTokens(id)
        .filter((token) => !chosen || token === entrantToken(id))
        .forEach((token) => add(token, chosen || !own));
    }
  }
  return tokens;
}

/**
 * Stores the tables that a guest's token has come to, and whether it is still worth following.
 * @param {string} token
 * @param {import("./activity.js").Activity} activity
 */
export function noteActivity(token, { matches, offers, waiting }) {
  const pending = offers.find(({ state }) => state === "pending");
  noteTokenInUse(
    token,
    (matches[0] ?? pending ?? waiting)?.game,
    matches.filter(({ tournament }) => !tournament).map(({ table }) => table),
  );
  const id = guestTournaments().find((one) => guestTokens(one).includes(token));
  if (id && !matches.length && !checked.has(id)) {
    checked.add(id);
    checkTournament(id, token);
  }
}

/**
 * @param {string} id
 * @param {string} token
 */
async function checkTournament(id, token) {
  const hasEnded = await get(`/api/tournaments/${id}?round=latest`, token).then(isOver, (failure) =>
    hasStatus(failure, 404),
  );
  if (hasEnded) {
    writeStored("ended-tournaments", [id, ...endedTournaments()].slice(0, MAX_ENDED_TOURNAMENTS));
  }
}
