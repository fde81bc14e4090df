// What frames say as they arrive, ahead of the queue that shows them: a player's own next turn cannot wait for that.
import { ownSeatIn } from "./table.js";

export class Lookahead {
  /** The latest match of a series that the viewer is out of. */
  #outOf = -1;
  /** @type {import("../match/wording.js").Result | undefined} of that match */
  #result;
  #follower;

  /** @param {{hurry: () => void, redraw: () => void}} follower */
  constructor(follower) {
    this.#follower = follower;
  }

  /**
   * @param {import("../lib/stream.js").Frame} frame
   * @param {import("./table.js").TableInfo} info
   */
  read({ t: type, match: number, body }, info) {
    const seat = ownSeatIn(info, number);
    if (type === "event" && info.best_of && body.event.kind === "player_left" && body.event.player === seat) {
      this.#outOf = number;
      this.#result = undefined;
    } else if (type === "match_end" && number === this.#outOf) {
      this.#result = body;
      this.#follower.redraw();
    }
    const isOnClock = type === "decision" && body.clocks && body.player === seat;
    const isBackIn = type === "snapshot" && number === this.#outOf + 1;
    if (isOnClock || isBackIn) {
      this.#follower.hurry();
    }
  }

  /**
   * Whoever is out of a match reads its result while the rest of it is still being shown.
   * @param {number} number
   */
  resultOf(number) {
    return number === this.#outOf ? this.#result : undefined;
  }
}
