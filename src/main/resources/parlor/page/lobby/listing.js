// Keeps up with who wants a match, by asking while the Play screen is seen.
import { get, withQuery } from "../lib/api.js";

/**
 * @typedef {import("../match/wording.js").ClockTerms & {id: string, game: string, name: string}} Seek
 * @typedef {{name: string, description: string | null, available: boolean}} OpenBot
 */

const POLL_MS = 2000;

export class LobbyListing {
  /** @type {import("./activity.js").Wait[]} */
  waiting = [];
  /** @type {Seek[]} */
  seeks = [];
  /** @type {string[]} the other accounts that are online */
  players = [];
  /** @type {Map<string, OpenBot[]>} by game */
  bots = new Map();
  isKnown = false;

  #timer = 0;
  #isStopped = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** A server that is away is asked next time. */
  poll = async () => {
    const answer = document.hidden ? null : await get("/api/lobby").catch(() => null);
    if (!this.#isStopped) {
      Object.assign(this, answer, answer && { isKnown: true });
      this.#timer = setTimeout(this.poll, POLL_MS);
      this.#onChange();
    }
  };

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  /** @param {string} game one that two can play */
  async readBots(game) {
    /** @type {{bots: (OpenBot & {team: string})[]}} */
    const { bots } = await get(withQuery("/lobby/bots", { game })).catch(() => ({ bots: [] }));
    this.bots.set(
      game,
      bots.map((bot) => ({ ...bot, name: `${bot.team}/${bot.name}` })),
    );
    this.#onChange();
  }
}
