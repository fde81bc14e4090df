// Keeps a true picture of one tournament, by asking for its latest round.
import { account } from "../account/identity.js";
import { checkSession } from "../account/session.js";
import { get, hasStatus, messageOf, withQuery } from "../lib/api.js";
import { dropOrganiserToken, entrantToken, organiserToken } from "./tokens.js";
import { isOver } from "./tournament.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */

export const POLL_MS = 1000;
/** A larger crosstable fits no screen, so its earlier rounds are not fetched. */
export const MAX_CROSSTABLE_ENTRANTS = 40;

export class TournamentFollower {
  /** @type {Tournament | null} */
  tournament = null;
  missing = false;
  /** Whether it is private, and shows this tab nothing. */
  refused = false;
  fault = "";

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
    return this.#link.token ?? organiserToken(this.id) ?? entrantToken(this.id);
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
  async readRound(round, token = this.token) {
    const answer = await get(withQuery(this.path, { round, code: this.#link.code }), token);
    return { standings: [], pairings: [], ...answer, hasResults: "standings" in answer };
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

  /** A stored organiser's token says nothing of this tab's own player, who is asked about apart. */
  async #readLatest() {
    const stored = !this.#link.token && organiserToken(this.id);
    if (!stored || stored === account()?.token) {
      return this.readRound("latest");
    }
    /** @param {string | undefined} token */
    const readUnlessRefused = (token) =>
      this.readRound("latest", token).catch((failure) =>
        hasStatus(failure, 401, 403) ? null : Promise.reject(failure),
      );
    const organised = await readUnlessRefused(stored);
    if (!organised?.organising) {
      dropOrganiserToken(this.id);
      return this.readRound("latest");
    }
    const ownToken = account()?.token ?? entrantToken(this.id);
    const own = ownToken ? await readUnlessRefused(ownToken) : null;
    return { ...organised, you: own?.you, your_bots: own?.your_bots };
  }
}
