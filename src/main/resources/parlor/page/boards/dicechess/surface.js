// Playing a turn of Dice Chess, one move at a time. The turn is sent when its last move is made.
import { announce } from "../../lib/announce.js";
import { Component, el, h } from "../../lib/html.js";
import { Cells } from "../cells.js";
import { drawing } from "../drawing.js";
import { diagram, piece, squareAt } from "./diagram.js";
import { KINDS, after, dieOf, letterOf, seatOf, treeOf } from "./position.js";
import { dice, passes } from "./tray.js";

/**
 * @typedef {import("./position.js").Tree} Tree
 * @typedef {import("../board.js").Scene<{dfen: string, last: string[]}>} Props
 *
 * @typedef {object} State
 * @property {string} dfen the position that the rest belongs to
 * @property {Tree | null} tree
 * @property {string[]} moves made so far in this turn
 * @property {string | null} selected
 * @property {string[]} promotions the moves to choose from
 * @property {{x: number, y: number} | null} held
 */

const UNTOUCHED = { moves: [], selected: null, promotions: [], held: null };

/** @extends {Component<Props, State>} */
export class Surface extends Component {
  /** @type {State} */
  state = { dfen: "", tree: null, ...UNTOUCHED };
  /** @type {import("../board.js").Question | undefined} */
  loaded;
  /** @type {string | null} the square on which the pointer went down */
  gripped = null;

  /**
   * @param {Props} props
   * @param {State} state
   */
  static getDerivedStateFromProps({ view }, state) {
    return view.dfen === state.dfen ? null : { dfen: view.dfen, tree: null, ...UNTOUCHED };
  }

  componentDidMount() {
    this.componentDidUpdate();
  }

  async componentDidUpdate() {
    const { turn } = this.props;
    if (turn && turn.ask !== this.loaded) {
      this.loaded = turn.ask;
      const { options } = turn.ask;
      const tree = options ? treeOf(options.map(({ action }) => action.moves)) : await turn.moveTree();
      if (turn.ask === this.props.turn?.ask) {
        this.setState({ tree });
      }
    }
  }

  /** @param {string[]} moves */
  following(moves) {
    const { tree } = this.state;
    return tree && this.props.turn ? Object.keys(moves.reduce((node, move) => node[move], tree)) : [];
  }

  /** @param {string | null} square */
  movesFrom(square) {
    return this.following(this.state.moves).filter((move) => move.slice(0, 2) === square);
  }

  /** @param {string} square */
  pick(square) {
    const { selected } = this.state;
    const fitting = this.movesFrom(selected).filter((move) => move.slice(2, 4) === square);
    if (fitting.length === 1) {
      this.play(fitting[0]);
    } else if (fitting.length) {
      this.setState({ promotions: fitting, held: null });
    } else {
      const selects = square !== selected && this.movesFrom(square).length;
      this.setState({ selected: selects ? square : null, promotions: [], held: null });
    }
  }

  /** @param {string} move */
  async play(move) {
    const moves = [...this.state.moves, move];
    this.setState({ ...UNTOUCHED, moves });
    if (this.following(moves).length) {
      announce(`${move.slice(0, 2)} to ${move.slice(2, 4)}. Move again.`);
    } else if (!(await this.props.turn?.act({ type: "move", moves }))) {
      this.setState(UNTOUCHED);
    }
  }

  takeBack = () => {
    const { moves, promotions } = this.state;
    if (this.props.turn) {
      this.setState({ ...UNTOUCHED, moves: promotions.length ? moves : moves.slice(0, -1) });
    }
  };

  /** @param {PointerEvent & {currentTarget: HTMLElement}} pointer */
  drag = (pointer) => {
    const board = pointer.currentTarget;
    const box = board.getBoundingClientRect();
    const x = ((pointer.clientX - box.left) / box.width) * 8;
    const y = ((pointer.clientY - box.top) / box.height) * 8;
    const inside = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
    const square = inside ? squareAt(Math.floor(y) * 8 + Math.floor(x), this.props.seat === 1) : "";
    if (pointer.type === "pointerdown") {
      this.gripped = pointer.button === 0 && this.movesFrom(square).length ? square : null;
    } else if (pointer.type !== "pointermove") {
      this.gripped = null;
      if (this.state.held) {
        this.pick(pointer.type === "pointerup" ? square : "");
      }
    } else if (this.gripped && (this.state.held || square !== this.gripped)) {
      // Until the pointer leaves its square, this may yet be a click.
      board.setPointerCapture(pointer.pointerId);
      this.setState({ selected: this.gripped, promotions: [], held: { x, y } });
    }
  };

  render() {
    const { view, entries, names, seat, turn } = this.props;
    const { moves, promotions } = this.state;
    const { pieces, spent } = after(view.dfen, moves);
    /** @param {KeyboardEvent} press */
    const onKeyDown = (press) => ["Backspace", "Escape"].includes(press.key) && this.takeBack();
    return el(
      "div.dicechess",
      { onKeyDown },
      this.board(pieces),
      el(
        "div.under-board",
        promotions.length ? this.promotionChoice() : dice(entries, spent),
        el(
          "p.note.passes",
          passes(entries, names, seat).map((pass) => el("span", pass)),
        ),
        seat !== null &&
          el(
            "button.button",
            { disabled: !turn || !(moves.length + promotions.length), onClick: this.takeBack },
            "Take back",
          ),
      ),
    );
  }

  /** @param {import("./position.js").Pieces} pieces */
  board(pieces) {
    const { view, seat } = this.props;
    const { moves, selected, held } = this.state;
    const flipped = seat === 1;
    const movable = this.following(moves).map((move) => move.slice(0, 2));
    const targets = this.movesFrom(selected).map((move) => move.slice(2, 4));
    const lastMover = pieces.get(view.last.at(-1)?.slice(2, 4) ?? "");
    const slides = !moves.length && !!lastMover && seatOf(lastMover) !== seat;
    /** @param {string} square */
    const describe = (square) => {
      const letter = pieces.get(square);
      const content = letter ? `${["white", "black"][seatOf(letter)]} ${KINDS[dieOf(letter) - 1]}` : "empty";
      return `${square}, ${content}${square === selected ? ", selected" : ""}${targets.includes(square) ? ", move here" : ""}`;
    };
    return el(
      "div.board.chess-board",
      {
        onPointerDown: this.drag,
        onPointerMove: this.drag,
        onPointerUp: this.drag,
        onPointerCancel: this.drag,
      },
      diagram({
        pieces,
        moves: moves.length ? moves : view.last,
        flipped,
        slides,
        movable: selected ? [] : movable,
        selected,
        targets,
        held,
      }),
      h(Cells, {
        label: "Board",
        columns: 8,
        rows: 8,
        describe: (cell) => describe(squareAt(cell, flipped)),
        isOpen: (cell) => [...movable, ...targets].includes(squareAt(cell, flipped)),
        onPick: (cell) => this.pick(squareAt(cell, flipped)),
      }),
    );
  }

  promotionChoice() {
    const best = [...this.state.promotions].sort((one, other) => dieOf(other[4]) - dieOf(one[4]));
    return el(
      "div.dice-tray.promotion",
      { role: "group", "aria-label": "Promote to", key: "promotion", ref: focusFirstButton },
      best.map((move) =>
        el(
          "button.piece-die",
          { "aria-label": `Promote to ${KINDS[dieOf(move[4]) - 1]}`, onClick: () => this.play(move) },
          drawing("face", 100, 100, piece(letterOf(dieOf(move[4]), this.props.seat ?? 0))),
        ),
      ),
    );
  }
}

/** @param {HTMLElement | null} group */
function focusFirstButton(group) {
  group?.querySelector("button")?.focus();
}
