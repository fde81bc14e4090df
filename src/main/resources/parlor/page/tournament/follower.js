// Keeps a true picture of one tournament, by asking for its latest round.
import { get, hasStatus, messageOf } from "../lib/api.js";
import { isOver } from "./tournament.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */

export const POLL_MS = 1000;
/** A larger crosstable fits no screen, so its earlier rounds are not fetched. */
export const MAX_CROSSTABLE_ENTRANTS = 40;

export class TournamentFollower {
  /** @type {Tournament | null} */
  tournament = null;
  missing = false;
  fault = "";

  #timer = 0;
  #generation = 0;
  #path;
  #token;
  #onChange;

  /**
   * @param {string} id
   * @param {() => string | undefined} token an entrant's, if there is one at that time
   * @param {() => void} onChange
   */
  constructor(id, token, onChange) {
    this.#path = `/api/tournaments/${id}`;
    this.#token = token;
    this.#onChange = onChange;
  }

  /** Asks now, and then again and again until the tournament is over. */
  refresh = async () => {
    this.stop();
    const generation = this.#generation;
    const answer = await this.#read().then(
      (tournament) => ({ tournament, fault: "" }),
      (failure) => ({ missing: hasStatus(failure, 404), fault: messageOf(failure) }),
    );
    if (generation === this.#generation) {
      Object.assign(this, answer);
      if (!this.missing && !(this.tournament && isOver(this.tournament))) {
        this.#timer = setTimeout(this.refresh, POLL_MS);
      }
      this.#onChange();
    }
  };

  stop() {
    this.#generation++;
    clearTimeout(this.#timer);
  }

  /** @returns {Promise<Tournament>} */
  async #read() {
    /** @type {Tournament} */
    const latest = await get(`${this.#path}?round=latest`, this.#token());
    if (latest.round < 2 || (latest.format !== "knockout" && latest.entrants > MAX_CROSSTABLE_ENTRANTS)) {
      return latest;
    }
    if (latest.round !== this.tournament?.round) {
      return get(this.#path, this.#token());
    }
    const earlier = this.tournament.pairings.filter(({ round }) => round < latest.round);
    return { ...latest, pairings: [...earlier, ...latest.pairings] };
  }
}
