// Hex, as a game program with a board of hexagons.
import { createInterface } from "node:readline";

/** @typedef {{cells: string, mover: number, turn: number, last: string[]}} State */

const SIZE = 9;
const STONES = "xo";
const RULES = `Take turns to place a stone, and join your two edges with an unbroken chain.

- **Red** begins, and joins the top to the bottom. **Blue** joins the left to the right.
- In place of a first move, Blue may **swap**: Red's stone turns blue and is mirrored.
- There is no draw.`;
const CELLS = [...Array(SIZE * SIZE).keys()];
const NAMES = CELLS.map((cell) => "abcdefghijklm"[cell % SIZE] + (Math.floor(cell / SIZE) + 1));
/** @type {State} */
const START = { cells: ".".repeat(SIZE * SIZE), mover: 0, turn: 1, last: [] };

/** @param {number} cell */
function neighbours(cell) {
  const left = cell % SIZE > 0 ? [cell - 1, cell + SIZE - 1] : [];
  const right = cell % SIZE < SIZE - 1 ? [cell + 1, cell - SIZE + 1] : [];
  return [cell - SIZE, cell + SIZE, ...left, ...right];
}

/**
 * The shortest chain between a seat's edges, or none.
 * @param {string} cells
 * @param {number} seat
 */
function chain(cells, seat) {
  const depth = (/** @type {number} */ cell) => (seat === 0 ? Math.floor(cell / SIZE) : cell % SIZE);
  const starts = CELLS.filter((cell) => cells[cell] === STONES[seat] && depth(cell) === 0);
  const ways = new Map(starts.map((cell) => [cell, [NAMES[cell]]]));
  for (const [cell, way] of ways) {
    if (depth(cell) === SIZE - 1) {
      return way;
    }
    neighbours(cell)
      .filter((next) => cells[next] === STONES[seat] && !ways.has(next))
      .forEach((next) => ways.set(next, [...way, NAMES[next]]));
  }
  return [];
}

/** @param {State} state */
function view({ cells, mover, last }) {
  const rows = CELLS.slice(0, SIZE).map((row) => cells.slice(row * SIZE, (row + 1) * SIZE));
  const won = chain(cells, 1 - mover);
  const pieces = { x: { color: "red", seat: 0 }, o: { color: "blue", seat: 1 } };
  const edges = { top: "red", bottom: "red", left: "blue", right: "blue" };
  return { rows, last, won, board_data: [{ kind: "hex", cells: rows, pieces, edges, last, highlight: won }] };
}

/**
 * @param {State} state
 * @param {object[]} events
 */
function accept(state, events) {
  const { cells, mover, turn } = state;
  const seen = view(state);
  const places = NAMES.filter((_, cell) => cells[cell] === ".").map((cell) => ({ type: "place", cell }));
  const options = turn === 2 ? [...places, { type: "swap" }] : places;
  const status = seen.won.length
    ? { turn, over: true, winner: 1 - mover }
    : { turn, asks: [{ seat: mover, prompt: `{${mover}} to place a stone`, options }] };
  return { state, events, status, views: { public: seen } };
}

/**
 * @param {State} state
 * @param {{type: string, cell?: any}} action
 */
function act({ cells, mover, turn }, action) {
  const swaps = action.type === "swap";
  const first = cells.indexOf("x");
  const cell = swaps ? (first % SIZE) * SIZE + Math.floor(first / SIZE) : NAMES.indexOf(action.cell);
  if (swaps ? turn !== 2 : cells[cell] !== ".") {
    return { refused: swaps ? "Only the second move may swap." : "Name an empty cell, such as e5." };
  }
  const before = swaps ? START.cells : cells;
  const after = before.slice(0, cell) + STONES[mover] + before.slice(cell + 1);
  const line = `{${mover}} ${swaps ? "swaps, and has" : "plays"} ${NAMES[cell]}`;
  const next = { cells: after, mover: 1 - mover, turn: turn + 1, last: [NAMES[cell]] };
  return accept(next, [{ kind: "action", line }]);
}

/** @param {{type: string, state: State, action: {type: string}}} request */
function answer({ type, state, action }) {
  if (type === "describe") {
    const actions = [{ type: "place", cell: "e5" }, { type: "swap" }];
    return { title: "Hex", rules: RULES, sides: ["Red", "Blue"], actions, sample: view(START) };
  }
  return type === "start" ? accept(START, []) : act(state, action);
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
