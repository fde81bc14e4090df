// A grid of buttons that lies over a board's picture: one tab stop, with arrow keys inside it.
import { Component, el, range } from "../lib/html.js";

/**
 * @typedef {object} Props cells count by rows from the top left
 * @property {string} label
 * @property {number} columns
 * @property {number} rows
 * @property {(cell: number) => string} describe
 * @property {(cell: number) => boolean} isOpen
 * @property {(cell: number) => void} onPick
 * @property {(cell: number | null) => void} [onPoint] the cell under the mouse or the keyboard's focus
 * @property {(cell: number) => import("../lib/html.js").Content} [preview] shown in an open cell that is pointed at
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @extends {Component<Props, {current: number}>} */
export class CellButtons extends Component {
  state = { current: 0 };

  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} press */
  onKeyDown = (press) => {
    const { columns, rows } = this.props;
    const step = ARROWS[press.key];
    if (step && !press.altKey) {
      press.preventDefault();
      const buttons = [...press.currentTarget.querySelectorAll("button")];
      const from = buttons.findIndex((button) => button === press.target);
      const column = Math.min(columns - 1, Math.max(0, (from % columns) + step[0]));
      const row = Math.min(rows - 1, Math.max(0, Math.floor(from / columns) + step[1]));
      buttons[row * columns + column].focus();
    }
  };

  render() {
    const { label, columns, rows, onPoint } = this.props;
    return el(
      "div.cells",
      {
        role: "group",
        "aria-label": label,
        style: { "--columns": columns, "--rows": rows },
        onKeyDown: this.onKeyDown,
        onMouseLeave: () => onPoint?.(null),
      },
      range(columns * rows).map((cell) => this.button(cell)),
    );
  }

  /** @param {number} cell */
  button(cell) {
    const { describe, isOpen, onPick, onPoint, preview } = this.props;
    const open = isOpen(cell);
    return el(
      "button",
      {
        type: "button",
        tabIndex: cell === this.state.current ? 0 : -1,
        "aria-label": describe(cell),
        // A button that is disabled outright would drop the keyboard's focus after every move.
        "aria-disabled": !open,
        onClick: () => open && onPick(cell),
        onMouseEnter: () => onPoint?.(cell),
        onFocus: () => {
          this.setState({ current: cell });
          onPoint?.(cell);
        },
      },
      open && preview?.(cell),
    );
  }
}
