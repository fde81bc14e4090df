// Everyone's dice as a call showed them.
import { Component, el } from "../../lib/html.js";
import { withShortNames } from "../../match/short-names.js";
import { READING_MS } from "../../table/paced-queue.js";
import { cup, cups } from "./cups.js";
import { bidWords } from "./bid-words.js";

/**
 * @typedef {import("./bid-words.js").Bid & {seat: number}} SeatBid
 * @typedef {{caller: number, bid: SeatBid, dice: number[][], loser: number}} Call
 */

/** Bots may play many rounds between two turns of a person. Beyond so many, the oldest are left to the transcript. */
const MAX_UNREAD = 3;

/**
 * @param {Call} call
 * @param {string[]} names
 * @param {string} [lead] goes before the verdict
 */
export function reveal({ caller, bid, dice, loser }, names, lead = "") {
  const found = dice.flat().filter((face) => face === bid.face).length;
  const verdict = `${names[caller]} called ${bidWords(bid)} and found ${found || "none"}.`;
  return [
    el("p.verdict", lead, el("span", withShortNames(verdict, names))),
    cups(
      dice.map(
        (hand, seat) =>
          hand.length > 0 &&
          cup(names[seat], hand, { face: bid.face, note: seat === loser && "loses a die" }),
      ),
    ),
  ];
}

/**
 * The reveal beside the round that follows it. If `isQueued`, each stays long enough to read while play goes on.
 * @extends {Component<{call: Call, names: string[], isQueued: boolean}>}
 */
export class LastRound extends Component {
  /** The first is shown. */
  calls = [this.props.call];
  timer = 0;

  componentDidMount() {
    this.beginReading();
  }

  componentWillUnmount() {
    clearTimeout(this.timer);
  }

  /** @param {{call: Call, isQueued: boolean}} next */
  componentWillReceiveProps({ call, isQueued }) {
    // A view that is read again has the same call in another object.
    if (String(call.dice) === String(this.props.call.dice)) {
      return;
    }
    if (isQueued && this.timer) {
      this.calls = [this.calls[0], ...[...this.calls.slice(1), call].slice(-MAX_UNREAD)];
    } else {
      this.calls = [call];
      this.beginReading();
    }
  }

  beginReading() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = 0;
      if (this.calls.length > 1) {
        this.calls.shift();
        this.beginReading();
      }
      this.forceUpdate();
    }, READING_MS);
  }

  render() {
    const { names, isQueued } = this.props;
    return el(
      "section.last-round.card",
      { "aria-label": "Last round", class: isQueued && this.timer ? "fresh" : undefined },
      reveal(this.calls[0], names, this.calls.length > 1 ? "Earlier: " : "Last round: "),
    );
  }
}
