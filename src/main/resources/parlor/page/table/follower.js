// Keeps a true picture of one table, from the stream and, for a seat's secrets, from the API.
import { boardOf } from "../boards/index.js";
import { ApiError, get, hasStatus, withQuery } from "../lib/api.js";
import { reconnect, subscribe } from "../lib/stream.js";
import { PacedQueue } from "./paced-queue.js";
import { seatInMatch } from "./table.js";

/**
 * @typedef {import("../lib/stream.js").Frame} Frame
 * @typedef {import("../boards/board.js").EventLine} EventLine
 *
 * @typedef {object} FollowedMatch
 * @property {number} number
 * @property {string} id
 * @property {string[]} names
 * @property {number | null} seat the viewer's
 * @property {any} view
 * @property {EventLine[]} entries
 * @property {Map<number, string>} prompts the prompt of each seat that is to move
 * @property {import("../boards/board.js").Question | null} question
 * @property {{left: number[], at: number} | null} clocks
 * @property {import("../match/wording.js").Result | null} result
 */

const MAX_LAG_MS = 5000;
/** A pause is paid for with the player's own time. */
const MAX_LAG_ON_CLOCK_MS = 800;
/** No frame says that one of several open seats was taken. */
const WAITING_POLL_MS = 2000;

export class TableFollower {
  /** @type {FollowedMatch | null} null until the first match has begun */
  match = null;
  /** Why the table stopped, if its game failed. */
  halted = "";
  /** Whether the server has forgotten the table. */
  gone = false;

  #queue = new PacedQueue((failure) => this.#onFailure(failure));
  #unsubscribe = () => {};
  #poll = 0;
  #arePromptsStale = false;
  #onChange;

  /**
   * @param {import("./table.js").TableInfo} info
   * @param {import("../lib/api.js").Credentials | undefined} token none for the account's own
   * @param {(announcement?: string) => void} onChange
   */
  constructor(info, token, onChange) {
    this.info = info;
    this.token = token;
    this.#onChange = onChange;
  }

  start() {
    const refresh = () => void this.#queue.add(() => this.#refresh());
    if (this.info.closed) {
      refresh();
      return;
    }
    this.#poll = setInterval(
      () => this.info.open_seats.length && !this.match && !document.hidden && refresh(),
      WAITING_POLL_MS,
    );
    this.#unsubscribe = subscribe({
      table: this.info.id,
      token: this.token,
      isNeededHidden: () => this.info.seat !== null && !this.isDone,
      onSession: () => this.#queue.clear(),
      onSubscribed: refresh,
      onGone: refresh,
      onFrame: (frame) => {
        const arrivedAt = performance.now();
        this.#queue.add(() => this.#onFrame(frame, arrivedAt));
      },
    });
  }

  stop() {
    this.#unsubscribe();
    this.#queue.clear();
    clearInterval(this.#poll);
  }

  /** Whether no further match will be played. */
  get isDone() {
    return !!this.match?.result && ["idle", "halted"].includes(this.info.state);
  }

  /** @param {number} number */
  pathOf(number) {
    return `/api/tables/${this.info.id}/matches/${number}`;
  }

  /** @param {unknown} failure */
  #onFailure(failure) {
    if (hasStatus(failure, 404)) {
      this.gone = true;
      this.stop();
      this.#onChange();
      return;
    }
    if (!(failure instanceof ApiError)) {
      reportError(failure);
    }
    reconnect();
  }

  /**
   * @param {{number: number, seat: number | null}} match
   * @param {string} what
   * @param {Record<string, number | boolean>} [parameters]
   */
  #read({ number, seat }, what, parameters) {
    return get(withQuery(`${this.pathOf(number)}/${what}`, { seat, ...parameters }), this.token);
  }

  /** The stream has nothing to say of a match that is waiting or over. */
  async #refresh() {
    this.info = await get(`/api/tables/${this.info.id}`, this.token);
    if (this.info.closed) {
      this.stop();
    }
    if (this.info.state !== "live" && !this.info.open_seats.length) {
      const last = (await get(`/api/tables/${this.info.id}/matches`, this.token)).at(-1);
      if (last.state === "finished") {
        const match = this.#emptyMatch(last.match, last);
        [match.view, match.entries] = await Promise.all([
          this.#read(match, "view", { reveal: true }),
          this.#read(match, "events"),
        ]);
        this.match = { ...match, result: last };
      }
    }
    this.#dropPastQuestion();
    this.#onChange();
  }

  /**
   * @param {number} number
   * @param {{id: string, seats: {name: string}[]}} heading
   * @returns {FollowedMatch}
   */
  #emptyMatch(number, { id, seats }) {
    const { info } = this;
    const seat = info.seat === null ? null : seatInMatch(info, info.seat, info.match, number);
    const names = seats.map(({ name }) => name);
    return {
      number,
      id,
      names,
      seat,
      view: null,
      entries: [],
      prompts: new Map(),
      question: null,
      clocks: null,
      result: null,
    };
  }

  /**
   * @param {Frame} frame
   * @param {number} arrivedAt
   */
  async #onFrame({ t: type, match: number, body }, arrivedAt) {
    const playing = this.match?.number === number && !this.match.result ? this.match : null;
    let announcement;
    if (type === "snapshot" || type === "rewind") {
      await this.#onSnapshot(number, body, arrivedAt);
      announcement = type === "rewind" ? "The match was taken back to an earlier position." : undefined;
    } else if (type === "event" && playing) {
      await this.#onEvent(playing, body, arrivedAt);
      announcement = body.line;
    } else if (type === "decision" && playing) {
      await this.#onDecision(playing, body, arrivedAt);
    } else if (type === "match_end" && playing) {
      await this.#onMatchEnd(playing, body, arrivedAt);
    } else if (type === "table_state") {
      this.info = { ...this.info, ...body };
    } else if (type === "table_halted") {
      this.info = { ...this.info, state: "halted" };
      announcement = this.halted = body.reason;
    } else if (type === "table_closed") {
      this.info = { ...this.info, closed: true };
      this.stop();
    }
    this.#onChange(announcement);
  }

  /**
   * @param {number} number
   * @param {any} snapshot
   * @param {number} at
   */
  async #onSnapshot(number, snapshot, at) {
    const { head, view, clocks } = snapshot;
    const match = this.#emptyMatch(number, snapshot);
    [match.view, match.entries] = await Promise.all([
      match.seat === null ? view : this.#read(match, "view", { seq: head }),
      head ? this.#read(match, "events", { limit: head }) : [],
    ]);
    // A fleet that is half laid out outlives a dropped connection.
    const isSame = this.match?.number === number && this.match.entries.length <= head;
    this.match = {
      ...match,
      question: (isSame && this.match?.question) || null,
      clocks: clocks && { left: clocks, at },
    };
    this.info = { ...this.info, state: "live" };
  }

  /**
   * @param {FollowedMatch} match
   * @param {EventLine} entry
   * @param {number} arrivedAt
   */
  async #onEvent(match, entry, arrivedAt) {
    const board = boardOf(this.info.game);
    const { seq, kind, player, secret } = entry.event;
    const isOwn = match.seat !== null && player === match.seat;
    const isOnClock = match.clocks && match.seat !== null;
    if (!isOwn || kind !== "action" || !match.question) {
      await this.#queue.waitOutPause(arrivedAt, isOnClock ? MAX_LAG_ON_CLOCK_MS : MAX_LAG_MS);
    }
    const [seen] = secret && isOwn ? await this.#read(match, "events", { since: seq, limit: 1 }) : [entry];
    match.view = board.apply ? board.apply(match.view, seen.event) : await this.#read(match, "view", { seq });
    match.entries = [...match.entries, seen];
    // Another seat's action leaves the viewer's question standing: they may both be asked at once.
    if (isOwn || kind !== "action") {
      match.question = null;
    }
    if (kind === "action" && player !== null) {
      this.#stopClocks(match, arrivedAt);
      match.prompts.delete(player);
    }
    this.#arePromptsStale = true;
    this.#queue.shown(board.pause?.(seen.event) ?? 0);
  }

  /**
   * @param {FollowedMatch} match
   * @param {{player: number, prompt: string, clocks: number[] | null}} decision
   * @param {number} at
   */
  async #onDecision(match, { player, prompt, clocks }, at) {
    if (player === match.seat) {
      // A question that is past by now has frames behind it that will say so.
      const question = await this.#read(match, "pending").catch((failure) =>
        hasStatus(failure, 409) ? null : Promise.reject(failure),
      );
      match.question = question?.seq === match.question?.seq ? match.question : question;
    }
    match.prompts = new Map([...(this.#arePromptsStale ? [] : match.prompts), [player, prompt]]);
    match.clocks = clocks && { left: clocks, at };
    this.#arePromptsStale = false;
    this.#dropPastQuestion();
  }

  /** Seats are asked one frame at a time, so only the last frame tells who is not. */
  #dropPastQuestion() {
    const { match } = this;
    if (match?.prompts.size && this.#queue.isEmpty && !match.prompts.has(match.seat ?? -1)) {
      match.question = null;
    }
  }

  /**
   * @param {FollowedMatch} match
   * @param {import("../match/wording.js").Result} result
   * @param {number} at
   */
  async #onMatchEnd(match, result, at) {
    if (match.entries.some(({ event }) => event.secret)) {
      match.view = await this.#read(match, "view", { reveal: true });
    }
    this.#stopClocks(match, at);
    this.match = { ...match, result, prompts: new Map(), question: null };
    const goesOn = this.info.perpetual || this.info.best_of;
    this.info = { ...this.info, state: goesOn && result.reason !== "aborted" ? "between_games" : "idle" };
  }

  /**
   * @param {FollowedMatch} match
   * @param {number} at
   */
  #stopClocks(match, at) {
    const { clocks, prompts } = match;
    match.clocks = clocks && {
      at,
      left: clocks.left.map((left, seat) => (prompts.has(seat) ? left - (at - clocks.at) : left)),
    };
  }
}
