import { classes, el, h, range } from "../../lib/html.js";
import { withShortNames } from "../../match/short-names.js";
import { at, drawing } from "../drawing.js";
import { Bidding } from "./bidding.js";
import { cup, cups } from "./cups.js";
import { die, dieShape } from "../die.js";
import { bidWords } from "./bid-words.js";
import { LastRound, reveal } from "./reveal.js";

/**
 * @typedef {import("./reveal.js").SeatBid} SeatBid
 * @typedef {import("./reveal.js").Call} Call
 * @typedef {{dice: (number[] | null)[], counts: number[], bids: SeatBid[], last_call: Call | null}} View
 * @typedef {import("../board.js").BoardProps<View>} BoardProps
 */

/**
 * @param {View} view
 * @param {number} seat
 */
function handOf({ dice, counts }, seat) {
  return range(counts[seat]).map((index) => dice[seat]?.[index] ?? null);
}

/** @param {BoardProps} props */
function round({ view, names, seat }) {
  const bid = view.bids.at(-1);
  const total = view.counts.reduce((sum, count) => sum + count);
  const hands = view.counts.map((count, owner) => {
    const said = view.bids.findLast((made) => made.seat === owner);
    return cup(owner === seat ? "You" : names[owner], handOf(view, owner), {
      own: owner === seat,
      note: count ? said && bidWords(said) : "out",
    });
  });
  return [
    el(
      "div.standing-bid",
      bid
        ? el(
            "p.bid.appears",
            { key: view.bids.length, role: "img", "aria-label": bidWords(bid) },
            `${bid.count} ×`,
            die(bid.face),
          )
        : el("p.bid.none", "No bid yet"),
      el("p", withShortNames(`${bid ? `bid by ${names[bid.seat]} · ` : ""}${total} dice in play`, names)),
    ),
    cups(hands),
  ];
}

/** @param {BoardProps} props */
function isInPlay({ view: { counts }, seat }) {
  return seat !== null && counts[seat] > 0 && counts.filter(Boolean).length > 1;
}

/**
 * Whether a reveal has the felt to itself. A player against a clock gets it beside the next round.
 * @param {BoardProps} props
 */
function isRevealing(props) {
  const latest = props.entries.findLast(({ event }) => event.kind !== "player_left")?.event;
  return latest?.action?.type === "call" && !(props.isTimed && isInPlay(props));
}

/** @param {View} view */
function picture(view) {
  const bid = view.bids.at(-1);
  const columns = view.counts.length > 4 ? 2 : 1;
  const rows = Math.ceil(view.counts.length / columns);
  const scale = Math.min(0.58, 2.1 / rows, 0.66 / columns);
  const hands = view.counts.map((count, seat) =>
    at(
      (seat % columns) * 560 + (5 - count) * 50,
      Math.floor(seat / columns) * 112,
      handOf(view, seat).map((face, index) =>
        at(index * 100, 0, dieShape(face, classes({ counts: bid && face === bid.face }))),
      ),
    ),
  );
  return drawing(
    "liars-dice",
    400,
    400,
    el("rect.felt", { width: 400, height: 400, rx: 14 }),
    bid
      ? el(
          "g",
          el("text.bid", { x: 205, y: 96 }, `${bid.count} ×`),
          at(218, 32, el("g", { transform: "scale(.8)" }, dieShape(bid.face))),
        )
      : el("text.no-bid", { x: 200, y: 88 }, "New round"),
    at(
      200 - (columns * 280 - 30) * scale,
      258 - rows * 56 * scale,
      el("g", { transform: `scale(${scale})` }, hands),
    ),
  );
}

/** @type {import("../board.js").Board<View>} */
export default {
  endings: { win: "Nobody else has a die left." },
  sample: {
    dice: [null, [1, 3, 5, 5, 6], null],
    counts: [4, 5, 3],
    bids: [{ seat: 1, count: 4, face: 5 }],
    last_call: null,
  },
  picture,
  diceAsShown: (drawn) => [...drawn].sort(),
  pause: ({ action }) => (action ? 600 : 0),
  needsReading: isRevealing,

  apply(view, { kind, player, action, dice, loser }) {
    const cleared = { ...view, dice: view.dice.map(() => null), bids: [] };
    if (player === null) {
      return view;
    } else if (kind === "dice_rolled") {
      return { ...view, dice: view.dice.map((hand, seat) => (seat === player ? (dice ?? null) : hand)) };
    } else if (kind === "player_left") {
      return { ...cleared, counts: view.counts.map((count, seat) => (seat === player ? 0 : count)) };
    } else if (action?.type === "call") {
      const counts = view.counts.map((count, seat) => (seat === loser ? count - 1 : count));
      return {
        ...cleared,
        counts,
        last_call: { caller: player, bid: view.bids[view.bids.length - 1], dice, loser },
      };
    }
    return action
      ? { ...view, bids: [...view.bids, { seat: player, count: action.count, face: action.face }] }
      : view;
  },

  InteractiveBoard(props) {
    const { view, names, isTimed, turn } = props;
    const call = view.last_call;
    const isOnFelt = call && isRevealing(props);
    return el(
      "div.liars-table",
      el("div.felt", isOnFelt ? reveal(call, names) : round(props)),
      isInPlay(props) && !props.isOver && h(Bidding, { turn }),
      call && !isOnFelt && h(LastRound, { call, names, isQueued: !!isTimed }),
    );
  },
};
