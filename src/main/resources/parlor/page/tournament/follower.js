// Keeps a true picture of one tournament, by asking for its latest round.
import { account, isAccountsName } from "../account/identity.js";
import { checkSession } from "../account/session.js";
import { get, hasStatus, messageOf, withQuery } from "../lib/api.js";
import {
  entrantToken,
  guestTokens,
  hasChosenEntrant,
  organiserToken,
  setOrganiserToken,
  setTabEntrant,
} from "./tokens.js";
import { isOver } from "./tournament.js";
import { withCountedResults } from "./walkovers.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */

export const POLL_MS = 1000;
/** A larger crosstable fits no screen, so its earlier rounds are not fetched. */
export const MAX_CROSSTABLE_ENTRANTS = 40;

/**
 * @param {unknown} failure
 * @returns {null | Promise<never>}
 */
function nullIfRefused(failure) {
  return hasStatus(failure, 401, 403) ? null : Promise.reject(failure);
}

export class TournamentFollower {
  /** @type {Tournament | null} */
  tournament = null;
  missing = false;
  /** Whether it is private, and shows this tab nothing. */
  refused = false;
  fault = "";
  /** @type {Map<string, string | undefined>} the name behind the token of each guest of this browser */
  guestNames = new Map();

  #timer = 0;
  #generation = 0;
  #isClosed = false;
  #link;
  #onChange;

  /**
   * @param {string} id
   * @param {{code?: string, token?: string}} link what its address brought: a join code, or a projector's token
   * @param {() => void} onChange
   */
  constructor(id, link, onChange) {
    this.id = id;
    this.path = `/api/tournaments/${id}`;
    this.#link = link;
    this.#onChange = onChange;
  }

  /** The one that shows the most. With none, it is the account's. */
  get token() {
    const isAccountOrganiser = account() && this.tournament?.organising;
    return (
      this.#link.token ?? organiserToken(this.id) ?? (isAccountOrganiser ? undefined : entrantToken(this.id))
    );
  }

  /** Asks now, and then again and again until the tournament is over. */
  refresh = async () => {
    if (this.#isClosed) {
      return;
    }
    clearTimeout(this.#timer);
    const generation = ++this.#generation;
    const before = this.tournament;
    const answer = await this.#read().then(
      (tournament) => ({ tournament, refused: false, fault: "" }),
      (failure) =>
        hasStatus(failure, 401, 403)
          ? { tournament: null, refused: true, fault: "" }
          : { missing: hasStatus(failure, 404), fault: messageOf(failure) },
    );
    if (generation !== this.#generation) {
      return;
    }
    Object.assign(this, answer);
    if ((before?.you && !this.tournament?.you) || (before?.organising && !this.tournament?.organising)) {
      // A public tournament takes a token that has been ended for no token.
      checkSession();
    }
    if (!this.missing && !this.refused && !(this.tournament && isOver(this.tournament))) {
      this.#timer = setTimeout(this.refresh, POLL_MS);
    }
    this.#onChange();
  };

  /** What the last viewer was shown of themselves goes at once. */
  changeViewer() {
    this.tournament &&= { ...this.tournament, you: undefined, your_bots: [], organising: false };
    this.refresh();
  }

  close() {
    this.#isClosed = true;
    this.#generation++;
    clearTimeout(this.#timer);
  }

  /**
   * @param {number | "latest" | null} round null for all
   * @returns {Promise<Tournament>}
   */
  readRound(round) {
    return this.#readAs(this.token, round);
  }

  /**
   * The latest round, or null if the token is refused.
   * @param {string | undefined} token none for the account's
   */
  tryToken(token) {
    return this.#readAs(token).catch(nullIfRefused);
  }

  /**
   * @param {string | undefined} token
   * @param {number | "latest" | null} round
   * @returns {Promise<Tournament>}
   */
  async #readAs(token, round = "latest") {
    const answer = await get(withQuery(this.path, { round, code: this.#link.code }), token);
    return withCountedResults({ standings: [], pairings: [], ...answer, hasResults: "standings" in answer });
  }

  /** @returns {Promise<Tournament>} */
  async #read() {
    const latest = await this.#readLatest();
    const isLarge = latest.format !== "knockout" && latest.entrants > MAX_CROSSTABLE_ENTRANTS;
    if (latest.round < 2 || isLarge || !latest.hasResults) {
      return latest;
    }
    const known = this.tournament;
    // A late entrant changes the schedule.
    if (!known?.hasResults || latest.round !== known.round || latest.entrants !== known.entrants) {
      return { ...latest, ...(await this.readRound(null)), you: latest.you, your_bots: latest.your_bots };
    }
    const earlier = known.pairings.filter(({ round }) => round < latest.round);
    return { ...latest, pairings: [...earlier, ...latest.pairings] };
  }

  /** A pasted organiser's token says nothing of this tab's own player, who is asked about apart. */
  async #readLatest() {
    if (this.#link.token) {
      return this.#readAs(this.#link.token);
    }
    await this.#readGuestNames();
    const pasted = organiserToken(this.id);
    const organised = pasted ? await this.tryToken(pasted) : null;
    if (organised?.organising) {
      const own = account() || entrantToken(this.id) ? await this.#readOwn().catch(nullIfRefused) : null;
      return { ...organised, you: own?.you, your_bots: own?.your_bots };
    }
    if (pasted) {
      setOrganiserToken(this.id, "");
    }
    return this.#readOwn();
  }

  /** An account goes on with the entry of a guest of its name. */
  async #readGuestNames() {
    const unknown = guestTokens(this.id).filter(
      (token) => token !== entrantToken(this.id) && !this.guestNames.has(token),
    );
    await Promise.all(
      unknown.map(async (token) => this.guestNames.set(token, (await this.tryToken(token))?.you?.player)),
    );
    const earlier = [...this.guestNames].find(([, name]) => name && isAccountsName(name));
    if (earlier && !hasChosenEntrant(this.id)) {
      setTabEntrant(this.id, earlier[0]);
    }
  }

  /**
   * An account plays by its entry as a guest only while it has none of its own.
   * @returns {Promise<Tournament>}
   */
  async #readOwn() {
    const guest = entrantToken(this.id);
    if (!account() || !guest) {
      return this.#readAs(guest);
    }
    const [asAccount, asGuest] = await Promise.all([this.tryToken(undefined), this.tryToken(guest)]);
    if (asGuest?.you && !asAccount?.you) {
      return {
        ...(asAccount?.organising ? asAccount : asGuest),
        you: asGuest.you,
        your_bots: asAccount?.your_bots,
      };
    }
    if (account() && entrantToken(this.id) === guest) {
      setTabEntrant(this.id, "");
    }
    return this.#readOwn();
  }
}
