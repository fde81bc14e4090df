// A game for Parlor. It reads one JSON request a line, and prints one reply a line.
// It keeps nothing between requests: each brings the state that an earlier reply returned.
// Print anything else with console.error, and take any chance from request.random.
import { createInterface } from "node:readline";

/** @typedef {{rows: string[], turn: number, last: string[], won: string[]}} State any JSON; no player sees it */

const TITLE = "New game";
const SIZE = 5;
const NEEDED = 4;
const RULES = `Take turns to mark a cell. **${NEEDED} in a line** win: across, up or on a slant.

A full board is a draw.`;
const MARKS = "xo";
const PIECES = {
  x: { shape: "cross", color: "red", seat: 0 },
  o: { shape: "ring", color: "blue", seat: 1 },
};
const RANGE = [...Array(SIZE).keys()];
const CELLS = RANGE.flatMap((y) => RANGE.map((x) => ({ x, y, name: nameOf(x, y) })));
/** @type {State} */
const START = { rows: RANGE.map(() => ".".repeat(SIZE)), turn: 1, last: [], won: [] };

/**
 * The board calls its cells a1, b1 and so on, from the top left.
 * @param {number} x
 * @param {number} y
 */
function nameOf(x, y) {
  return String.fromCharCode(97 + x) + (y + 1);
}

/** @param {State} state */
function freeCells({ rows }) {
  return CELLS.filter(({ x, y }) => rows[y][x] === ".");
}

/**
 * @param {string[]} rows
 * @param {string} mark
 */
function winningLine(rows, mark) {
  for (const { x, y } of CELLS) {
    for (const dx of [-1, 0, 1]) {
      for (const dy of dx === 1 ? [0, 1] : [1]) {
        const line = RANGE.slice(0, NEEDED).map((n) => [x + n * dx, y + n * dy]);
        if (line.every(([column, row]) => rows[row]?.[column] === mark)) {
          return line.map(([column, row]) => nameOf(column, row));
        }
      }
    }
  }
  return [];
}

/**
 * A field of an action holds whatever the player sent, so check it.
 * @param {State} state
 * @param {number} seat
 * @param {{cell?: unknown}} action
 */
function act(state, seat, action) {
  const cell = freeCells(state).find(({ name }) => name === action.cell);
  if (!cell) {
    return { refused: `Name a free cell, such as ${freeCells(state)[0].name}.` };
  }
  const rows = [...state.rows];
  rows[cell.y] = rows[cell.y].slice(0, cell.x) + MARKS[seat] + rows[cell.y].slice(cell.x + 1);
  const after = { rows, turn: state.turn + 1, last: [cell.name], won: winningLine(rows, MARKS[seat]) };
  // In a line or a prompt, {0} stands for the name of seat 0.
  return accept(after, [{ kind: "action", line: `{${seat}} marks ${cell.name}` }]);
}

/**
 * Who is asked, or how the match has ended. An option's "cell" plays it on the board.
 * @param {State} state
 */
function status(state) {
  const { turn } = state;
  const mover = (turn - 1) % 2;
  const options = freeCells(state).map(({ name }) => ({ type: "mark", cell: name }));
  if (state.won.length) {
    return { turn, over: true, winner: 1 - mover };
  }
  if (!options.length) {
    return { turn, over: true };
  }
  return { turn, asks: [{ seat: mover, prompt: `{${mover}} to mark a cell`, options }] };
}

/**
 * What everyone may know. Bots read the fields, and people see the board.
 * @param {State} state
 */
function view({ rows, last, won }) {
  const grid = { kind: "grid", cells: rows, pieces: PIECES, last, highlight: won };
  return { rows, last, won, board_data: [grid] };
}

/**
 * @param {State} state
 * @param {object[]} events
 */
function accept(state, events) {
  return { state, events, status: status(state), views: { public: view(state) } };
}

/** @param {{type: string, state: State, seat: number, action: object}} request */
function answer({ type, state, seat, action }) {
  if (type === "describe") {
    return { title: TITLE, rules: RULES, actions: [{ type: "mark", cell: "c3" }], sample: view(START) };
  }
  return type === "start" ? accept(START, []) : act(state, seat, action);
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
