// What a seated player can do at the table that a Follower follows.
import { get, hasStatus, messageOf, post } from "../lib/api.js";
import { reconnect } from "../lib/stream.js";
import { openTable } from "./table.js";

/** @typedef {import("./follower.js").Match} Match */

/** If a move is acknowledged and the stream stays silent this long, the stream is dead. */
const ECHO_MS = 8000;

export class Commands {
  /** @type {import("../boards/board.js").Ask | null} the question that an answer is on its way to */
  answered = null;
  /** @type {{text: string, match: Match | null} | null} */
  #refusal = null;
  #busy = false;
  #follower;
  #onChange;

  /**
   * @param {import("./follower.js").Follower} follower
   * @param {() => void} onChange
   */
  constructor(follower, onChange) {
    this.#follower = follower;
    this.#onChange = onChange;
  }

  /** Why the last command failed, until the match has ended or has been read afresh. */
  get fault() {
    return this.#refusal?.match === this.#follower.match ? this.#refusal.text : "";
  }

  /**
   * @param {Match} match
   * @returns {import("../boards/board.js").Turn | undefined}
   */
  turn(match) {
    const { ask, id } = match;
    const moveTree = async () => {
      try {
        return (await get(`/games/${id}/moves`, this.#follower.token)).legalMoves;
      } catch {
        match.ask = null;
        reconnect();
        return null;
      }
    };
    return ask ? { ask, act: (action) => this.#act(match, action), moveTree } : undefined;
  }

  /** @param {Match} match */
  undo(match) {
    return this.#once(() => this.#post(match, "undo", { seq: match.ask?.seq }));
  }

  /** @param {Match} match */
  forfeit(match) {
    return this.#once(() => this.#post(match, "forfeit", {}));
  }

  /**
   * The same game and terms, with the seats moved on by one. People need a new invite.
   * @param {Match} match
   */
  rematch({ names }) {
    const { game, watch, best_of, turn_limit } = this.#follower.info;
    const seats = [...names.slice(1), names[0]].map((name) => /^house\/[^#]+/.exec(name)?.[0] ?? "open");
    return this.#once(() => openTable({ game, seats, private: !!watch, best_of, turn_limit }));
  }

  /**
   * @param {Match} match
   * @param {object} action
   */
  async #act(match, action) {
    const { ask, seat } = match;
    if (!ask || ask === this.answered) {
      return true;
    }
    this.answered = ask;
    const accepted = await this.#report(() =>
      this.#post(match, "intent", { seq: ask.seq, player: seat, action }),
    );
    if (accepted) {
      setTimeout(() => this.#follower.match?.ask === ask && reconnect(), ECHO_MS);
    } else {
      this.answered = null;
      this.#onChange();
    }
    return accepted;
  }

  /**
   * @param {Match} match
   * @param {string} command
   * @param {object} body
   */
  #post({ number }, command, body) {
    return post(`${this.#follower.pathOf(number)}/${command}`, body, this.#follower.token);
  }

  /**
   * A double click is one command.
   * @param {() => Promise<unknown>} command
   */
  async #once(command) {
    if (!this.#busy) {
      this.#busy = true;
      await this.#report(command);
      this.#busy = false;
    }
  }

  /** @param {() => Promise<unknown>} command */
  async #report(command) {
    this.#refusal = null;
    this.#onChange();
    try {
      await command();
      return true;
    } catch (failure) {
      this.#refusal = { text: messageOf(failure), match: this.#follower.match };
      this.#onChange();
      if (hasStatus(failure, 0)) {
        reconnect();
      }
      return false;
    }
  }
}
