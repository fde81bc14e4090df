// What a seated player can do at the table that a TableFollower follows.
import { get, hasStatus, messageOf, post } from "../lib/api.js";
import { ignoreSecondTap } from "../lib/double-tap.js";
import { reconnect } from "../lib/stream.js";
import { dropDraft, readDraft, storeDraft } from "./drafts.js";

/** @typedef {import("./follower.js").FollowedMatch} FollowedMatch */

/** If a move is acknowledged and the stream stays silent this long, the stream is dead. */
const EVENT_TIMEOUT_MS = 8000;

export class SeatCommands {
  /** @type {import("../boards/board.js").Question | null} the question that an answer is on its way to */
  answered = null;
  /** @type {{text: string, match: FollowedMatch | null} | null} */
  #fault = null;
  #busy = false;
  #follower;
  #onChange;

  /**
   * @param {import("./follower.js").TableFollower} follower
   * @param {() => void} onChange
   */
  constructor(follower, onChange) {
    this.#follower = follower;
    this.#onChange = onChange;
  }

  /** Why the last command failed, until the match has ended or has been read afresh. */
  get fault() {
    return this.#fault?.match === this.#follower.match ? this.#fault.text : "";
  }

  /**
   * @param {FollowedMatch} match
   * @returns {import("../boards/board.js").Turn | undefined}
   */
  turn(match) {
    const { question, id } = match;
    const moveTree = async () => {
      try {
        return (await get(`/games/${id}/moves`, this.#follower.token)).legalMoves;
      } catch {
        match.question = null;
        reconnect();
        return null;
      }
    };
    return question
      ? {
          question,
          act: (action) => this.#act(match, action),
          moveTree,
          readDraft: () => readDraft(match),
          storeDraft: (value) => storeDraft(match, value),
        }
      : undefined;
  }

  /** @param {FollowedMatch} match */
  undo(match) {
    ignoreSecondTap();
    return this.#sendUnlessBusy(() => this.#post(match, "undo", { seq: match.question?.seq }));
  }

  /** @param {FollowedMatch} match */
  forfeit(match) {
    return this.#sendUnlessBusy(() => this.#post(match, "forfeit", {}));
  }

  /**
   * @param {FollowedMatch} match
   * @param {object} action
   */
  async #act(match, action) {
    const { question, seat } = match;
    if (!question || question === this.answered) {
      return true;
    }
    ignoreSecondTap();
    this.answered = question;
    const accepted = await this.#send(() =>
      this.#post(match, "intent", { seq: question.seq, player: seat, action }),
    );
    if (accepted) {
      dropDraft(match);
      setTimeout(() => this.#follower.match?.question === question && reconnect(), EVENT_TIMEOUT_MS);
    } else {
      this.answered = null;
      this.#onChange();
    }
    return accepted;
  }

  /**
   * @param {FollowedMatch} match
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
  async #sendUnlessBusy(command) {
    if (!this.#busy) {
      this.#busy = true;
      await this.#send(command);
      this.#busy = false;
    }
  }

  /** @param {() => Promise<unknown>} command */
  async #send(command) {
    this.#fault = null;
    this.#onChange();
    try {
      await command();
      return true;
    } catch (failure) {
      this.#fault = { text: messageOf(failure), match: this.#follower.match };
      this.#onChange();
      if (hasStatus(failure, 0)) {
        reconnect();
      }
      return false;
    }
  }
}
