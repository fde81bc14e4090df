import { el, h, range } from "../lib/html.js";
import { CellButtons } from "./cell-buttons.js";
import { at, drawing } from "./drawing.js";
import { winningLine } from "./winning-line.js";

/** @typedef {{board: (number | null)[][], last_move?: number | null}} View row 0 is the bottom */

const COLUMNS = 7;
const ROWS = 6;
const SIDES = ["Red", "Yellow"];
const RIM = 14;
const WIDTH = COLUMNS * 100 + 2 * RIM;
const HEIGHT = ROWS * 100 + 2 * RIM + 22;
const RACK =
  `M18 0H${WIDTH - 18}q18 0 18 18V${HEIGHT - 18}q0 18-18 18H18q-18 0-18-18V18q0-18 18-18Z` +
  range(ROWS * COLUMNS)
    .map((hole) => corner(Math.floor(hole / COLUMNS), hole % COLUMNS))
    .map(([x, y]) => `M${x + 10} ${y + 50}a40 40 0 1 0 80 0a40 40 0 1 0-80 0`)
    .join("");

/**
 * @param {number} row
 * @param {number} column
 */
function corner(row, column) {
  return /** @type {const} */ ([RIM + column * 100, RIM + (ROWS - 1 - row) * 100]);
}

/**
 * The two discs differ in their stamp as well as in colour.
 * @param {number} seat
 */
function mark(seat) {
  return el(
    `g.disc.${SIDES[seat].toLowerCase()}`,
    el("circle", { cx: 50, cy: 50, r: 43 }),
    seat === 0
      ? el("circle.stamp", { cx: 50, cy: 50, r: 21 })
      : el("path.stamp", { d: "M50 27 73 50 50 73 27 50Z" }),
  );
}

/**
 * @param {View} view
 * @param {number} column
 */
function discsIn({ board }, column) {
  return board.map((cells) => cells[column]).filter((seat) => seat !== null);
}

/** @param {View} view */
function picture(view) {
  const last =
    typeof view.last_move === "number" && corner(discsIn(view, view.last_move).length - 1, view.last_move);
  const won = winningLine(view.board, 4);
  const discs = range(COLUMNS).flatMap((column) =>
    discsIn(view, column).map((seat, row) => {
      const [x, y] = corner(row, column);
      const falls = last && x === last[0] && y === last[1];
      return at(x, y, el(falls ? "g.falls" : "g", { style: { "--from-y": `${-y - 100}px` } }, mark(seat)));
    }),
  );
  return drawing(
    "connect4",
    WIDTH,
    HEIGHT,
    el("rect.behind", { x: RIM, y: RIM, width: COLUMNS * 100, height: ROWS * 100 }),
    el("g", discs),
    el("path.rack", { d: RACK }),
    el(
      "g",
      range(COLUMNS).map((column) =>
        el("text.coordinate", { x: RIM + column * 100 + 50, y: HEIGHT - 13 }, column),
      ),
    ),
    last && at(...last, el("circle.last", { cx: 50, cy: 50, r: 42 })),
    won &&
      el("polyline.winning-line", {
        points: won.map(([row, column]) => corner(row, column).map((edge) => edge + 50)).join(" "),
      }),
  );
}

/** @type {import("./board.js").Board<View>} */
export default {
  rules: "Drop discs in turn. Four in a row wins: across, up or on a slant.",
  endings: { win: "Four in a row.", draw: "The board is full." },
  sides: SIDES,
  sample: {
    board: [".10011.", "..100..", "..01...", "...0...", ".......", "......."].map((row) =>
      [...row].map((seat) => (seat === "." ? null : Number(seat))),
    ),
  },
  mark,
  picture,
  pause: () => 350,

  apply(view, { kind, player, action, row }) {
    if (kind !== "action") {
      return view;
    }
    const board = view.board.map((cells) => [...cells]);
    board[row][action.move] = player;
    return { board, last_move: action.move };
  },

  InteractiveBoard({ view, seat, turn }) {
    return el(
      "div.board.rack-board",
      picture(view),
      h(CellButtons, {
        label: "Columns, each read from the bottom",
        columns: COLUMNS,
        rows: 1,
        describe: (column) =>
          `Column ${column}, ${
            discsIn(view, column)
              .map((owner) => SIDES[owner])
              .join(", ") || "empty"
          }`,
        isOpen: (column) => !!turn && discsIn(view, column).length < ROWS,
        onPick: (move) => turn?.act({ type: "move", move }),
        preview: (column) =>
          drawing(
            "preview",
            100,
            ROWS * 100,
            at(0, (ROWS - 1 - discsIn(view, column).length) * 100, mark(seat ?? 0)),
          ),
      }),
    );
  },
};
