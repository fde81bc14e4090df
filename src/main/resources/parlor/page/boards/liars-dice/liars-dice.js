import { classes, el, h, range } from "../../lib/html.js";
import { at, drawing } from "../drawing.js";
import { Bidding } from "./bidding.js";
import { bidWords, die, dieShape } from "./die.js";

/**
 * @typedef {import("./die.js").Bid & {seat: number}} SeatBid
 * @typedef {{caller: number, bid: SeatBid, dice: number[][], loser: number}} Call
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

/**
 * @param {import("../../lib/html.js").Content} name
 * @param {(number | null)[]} hand
 * @param {{face?: number, note?: import("../../lib/html.js").Content, own?: boolean}} details `face` is the one that counts
 */
function cup(name, hand, { face, note, own }) {
  const spoken = hand.includes(null) ? `${hand.length} hidden` : hand.join(", ") || "no dice";
  return el(
    "li.cup",
    { class: classes({ own }) },
    el("span.name", name),
    el(
      "span.hand",
      { role: "img", "aria-label": spoken },
      hand.map((shown) => die(shown, classes({ counts: shown === face, idle: face && shown !== face }))),
    ),
    el("span.said", note),
  );
}

/**
 * Everyone's dice as a call showed them.
 * @param {Call} call
 * @param {string[]} names
 */
function reveal({ caller, bid, dice, loser }, names) {
  const found = dice.flat().filter((face) => face === bid.face).length;
  return [
    el("p.verdict", `${names[caller]} called ${bidWords(bid)} and found ${found || "none"}.`),
    el(
      "ul.cups",
      dice.map(
        (hand, seat) =>
          hand.length > 0 &&
          cup(names[seat], hand, { face: bid.face, note: seat === loser && "loses a die" }),
      ),
    ),
  ];
}

/** @param {BoardProps} props */
function round({ view, names, seat }) {
  const bid = view.bids.at(-1);
  const total = view.counts.reduce((sum, count) => sum + count);
  const cups = view.counts.map((count, owner) => {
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
      el("p", `${bid ? `bid by ${names[bid.seat]} · ` : ""}${total} dice in play`),
    ),
    el("ul.cups", cups),
  ];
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
  rules:
    "Bid on how many of everyone’s dice show a face, seeing only your own. Raise or call: whoever is wrong loses a die.",
  endings: { win: "Nobody else has a die left." },
  sample: {
    dice: [null, [1, 3, 5, 5, 6], null],
    counts: [4, 5, 3],
    bids: [{ seat: 1, count: 4, face: 5 }],
    last_call: null,
  },
  picture,
  diceAsShown: (drawn) => [...drawn].sort(),
  pause: ({ action }) => (action ? (action.type === "call" ? 2500 : 600) : 0),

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
    const { view, entries, names, seat, turn } = props;
    const latest = entries.findLast(({ event }) => event.kind !== "player_left")?.event;
    const call = view.last_call;
    const justCalled = call && latest?.action?.type === "call";
    return el(
      "div.liars-table.stack",
      el("div.felt", justCalled ? reveal(call, names) : round(props)),
      seat !== null &&
        view.counts[seat] > 0 &&
        view.counts.filter(Boolean).length > 1 &&
        h(Bidding, { turn }),
      call && !justCalled && el("section.last-round.card", el("h2", "Last round"), reveal(call, names)),
    );
  },
};
