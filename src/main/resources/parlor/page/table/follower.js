// Keeps a true picture of one table, from the stream and, for a seat's secrets, from the API.
import { boardOf } from "../boards/index.js";
import { ApiError, get, hasStatus, withQuery } from "../lib/api.js";
import { reconnect, subscribe } from "../lib/stream.js";
import { Clocks } from "./clocks.js";
import { emptyMatch, endedMatch, nextFlag } from "./followed-match.js";
import { asLastMatch, readLastMatch } from "./last-match.js";
import { Lookahead } from "./lookahead.js";
import { PacedQueue } from "./paced-queue.js";
import { ServerWatch } from "./server-watch.js";

/**
 * @typedef {import("../lib/stream.js").Frame} Frame
 * @typedef {import("./followed-match.js").FollowedMatch} FollowedMatch
 */

/** Time to read puts the picture behind the table. This far behind, it skips to the present. */
const MAX_BEHIND_MS = 30_000;
const MAX_BEHIND_AT_START_MS = 8000;
/** No frame says that one of several open seats was taken. */
const WAITING_POLL_MS = 2000;

export class TableFollower {
  /** @type {FollowedMatch | null} null until the first match has begun */
  match = null;
  /** @type {import("./last-match.js").LastMatch | null} */
  lastMatch = null;
  lookahead = new Lookahead({ hurry: () => this.#queue.hurry(), redraw: () => this.#onChange() });
  /** Why the table stopped, if its game failed. */
  halted = "";
  /** Whether the server has forgotten the table. */
  gone = false;

  #queue = new PacedQueue((failure) => this.#onFailure(failure));
  #watch = new ServerWatch(() => this.#onChange());
  #stopWatch = () => {};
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
    this.#stopWatch = this.#watch.start(() => this.#nextFlag(), this.info.seat !== null);
    this.#unsubscribe = subscribe({
      table: this.info.id,
      token: this.token,
      isNeededHidden: () => this.info.seat !== null && !this.isDone,
      onSession: () => this.#queue.clear(),
      onSubscribed: refresh,
      onGone: refresh,
      onLost: () => this.#watch.lose(),
      onFrame: (frame) => this.#onArrival(frame),
    });
  }

  stop() {
    this.#unsubscribe();
    this.#stopWatch();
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

  /** @param {number} seat */
  clockOf(seat) {
    return this.match?.clocks?.read(seat, this.match.prompts.has(seat), this.#watch.lostAt);
  }

  /** While frames wait, they may hold the move that stops a clock. */
  #nextFlag() {
    return this.match && this.#queue.isEmpty ? nextFlag(this.match, this.#watch.lostAt) : Infinity;
  }

  /** @param {Frame} frame */
  #onArrival(frame) {
    const arrivedAt = performance.now();
    this.#watch.heard(arrivedAt);
    this.lookahead.read(frame, this.info);
    this.#queue.add(() => this.#onFrame(frame, arrivedAt));
  }

  /** @param {FollowedMatch} next */
  #show(next) {
    const { match: before, info } = this;
    this.match = next;
    if (before?.result && before.number === next.number - 1) {
      this.lastMatch = asLastMatch(info, before, before.result);
    } else if (next.number > 1 && before?.number !== next.number) {
      this.lastMatch = null;
      readLastMatch(info, this.token, next.number - 1).then((lastMatch) => {
        if (this.match?.number === next.number) {
          this.lastMatch = lastMatch;
          this.#onChange();
        }
      });
    }
    if (next.result) {
      this.#queue.shownToRead();
    } else {
      this.#queue.shown(0);
    }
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
        const match = emptyMatch(this.info, this.token, last.match, last);
        [match.view, match.entries] = await Promise.all([
          this.#read(match, "view", { reveal: true }),
          this.#read(match, "events"),
        ]);
        this.#show({ ...match, result: last });
      }
    }
    this.#dropPastQuestion();
    this.#onChange();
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
    } else if (type === "clocks" && playing) {
      playing.clocks = new Clocks(body, arrivedAt);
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
    // Against a clock, the board itself keeps what has to be read.
    if (!this.#queue.isSkipping(arrivedAt) || (this.match?.isTimed && !this.lookahead.resultOf(number))) {
      this.#onChange(announcement);
    }
  }

  /**
   * @param {number} number
   * @param {any} snapshot
   * @param {number} at
   */
  async #onSnapshot(number, snapshot, at) {
    const { head, view, clocks } = snapshot;
    if (this.match?.result) {
      await this.#queue.waitOutPause(at, MAX_BEHIND_AT_START_MS);
    }
    const match = emptyMatch(this.info, this.token, number, snapshot);
    [match.view, match.entries] = await Promise.all([
      match.seat === null ? view : this.#read(match, "view", { seq: head }),
      head ? this.#read(match, "events", { limit: head }) : [],
    ]);
    // A fleet that is half laid out outlives a dropped connection.
    const isSame = this.match?.number === number && this.match.entries.length <= head;
    this.#show({
      ...match,
      question: (isSame && this.match?.question) || null,
      clocks: clocks && new Clocks(snapshot, at),
      isTimed: !!clocks && match.seat !== null,
    });
    this.info = { ...this.info, state: "live" };
  }

  /**
   * @param {FollowedMatch} match
   * @param {import("../boards/board.js").EventLine} entry
   * @param {number} arrivedAt
   */
  async #onEvent(match, entry, arrivedAt) {
    const board = boardOf(this.info.game);
    const { seq, kind, player, secret } = entry.event;
    const isOwn = match.seat !== null && player === match.seat;
    if (kind === "action" && player !== null && match.prompts.has(player)) {
      // The clock stands at once, though the move may have to wait.
      match.clocks?.stop(player, arrivedAt);
      if (match.clocks && !match.isTimed) {
        this.#onChange();
      }
    }
    // Who is out is read together with the move that put them out.
    if (kind !== "player_left" && (!isOwn || kind !== "action" || !match.question)) {
      const fetching = !board.apply && match.viewAt(seq);
      await Promise.all([fetching, this.#queue.waitOutPause(arrivedAt, MAX_BEHIND_MS)]);
    }
    const [seen] = secret && isOwn ? await this.#read(match, "events", { since: seq, limit: 1 }) : [entry];
    match.view = board.apply?.(match.view, seen.event) ?? (await match.viewAt(seq)) ?? match.view;
    match.entries = [...match.entries, seen];
    // Another seat's action leaves the viewer's question standing: they may both be asked at once.
    if (isOwn || kind !== "action") {
      match.question = null;
    }
    if (kind === "action" && player !== null) {
      match.prompts.delete(player);
    }
    this.#arePromptsStale = true;
    if (board.needsReading?.(match)) {
      this.#queue.shownToRead();
    } else {
      this.#queue.shown(match.isTimed ? 0 : (board.pause?.(seen.event) ?? 0));
    }
  }

  /**
   * @param {FollowedMatch} match
   * @param {{player: number, prompt: string, clocks: any}} decision
   * @param {number} at
   */
  async #onDecision(match, decision, at) {
    const { player, prompt, clocks } = decision;
    if (player === match.seat) {
      // A question that is past by now has frames behind it that will say so.
      const question = await this.#read(match, "pending").catch((failure) =>
        hasStatus(failure, 409) ? null : Promise.reject(failure),
      );
      match.question = question?.seq === match.question?.seq ? match.question : question;
    }
    match.prompts = new Map([...(this.#arePromptsStale ? [] : match.prompts), [player, prompt]]);
    match.clocks = clocks && new Clocks(decision, at);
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
    this.#show(endedMatch(match, result, at));
    const goesOn = this.info.perpetual || this.info.best_of;
    this.info = { ...this.info, state: goesOn && result.reason !== "aborted" ? "between_games" : "idle" };
  }
}
