import { el, h, range } from "../lib/html.js";
import { CellButtons } from "./cell-buttons.js";
import { at, drawing } from "./drawing.js";
import { winningLine } from "./winning-line.js";

/** @typedef {{board: (number | null)[], last_move?: number | null}} View */

const SIDES = ["X", "O"];

/** @param {number} seat */
function mark(seat) {
  return seat === 0
    ? el("path.nought-or-cross.cross", { d: "M27 27 73 73M73 27 27 73" })
    : el("circle.nought-or-cross.nought", { cx: 50, cy: 50, r: 25 });
}

/** @param {number} cell */
function corner(cell) {
  return /** @type {const} */ ([(cell % 3) * 100, Math.floor(cell / 3) * 100]);
}

/** @param {View} view */
function picture({ board, last_move: last }) {
  const won = winningLine([board.slice(0, 3), board.slice(3, 6), board.slice(6)], 3);
  return drawing(
    "tic-tac-toe",
    300,
    300,
    el("rect.paper", { width: 300, height: 300, rx: 8 }),
    typeof last === "number" &&
      at(...corner(last), el("rect.last", { x: 7, y: 7, width: 86, height: 86, rx: 8 })),
    el("path.rules", { d: "M100 12V288M200 12V288M12 100H288M12 200H288" }),
    el(
      "g",
      range(9).map((cell) => at(...corner(cell), el("text.coordinate", { x: 13, y: 20 }, cell))),
    ),
    el(
      "g",
      board.map((seat, cell) => seat !== null && at(...corner(cell), el("g.appears", mark(seat)))),
    ),
    won &&
      el("polyline.winning-line", {
        points: won.map(([row, column]) => [column * 100 + 50, row * 100 + 50]).join(" "),
      }),
  );
}

/** @type {import("./board.js").Board<View>} */
export default {
  rules: "Take turns to mark a cell. Three in a row wins.",
  endings: { win: "Three in a row.", draw: "The board is full." },
  sides: SIDES,
  sample: { board: [0, null, 1, null, 0, null, 1, null, null] },
  mark,
  picture,
  pause: () => 250,

  apply(view, { kind, player, action }) {
    if (kind !== "action") {
      return view;
    }
    return {
      board: view.board.map((seat, cell) => (cell === action.move ? player : seat)),
      last_move: action.move,
    };
  },

  InteractiveBoard({ view, seat, turn }) {
    return el(
      "div.board",
      picture(view),
      h(CellButtons, {
        label: "Board",
        columns: 3,
        rows: 3,
        describe: (cell) => `Cell ${cell}, ${SIDES[view.board[cell] ?? -1] ?? "empty"}`,
        isOpen: (cell) => !!turn && view.board[cell] === null,
        onPick: (move) => turn?.act({ type: "move", move }),
        preview: () => drawing("preview", 100, 100, mark(seat ?? 0)),
      }),
    );
  },
};
