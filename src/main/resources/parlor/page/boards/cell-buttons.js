// Buttons that lie over a board's picture: one tab stop, with arrow keys inside it.
import { Component, classes, createRef, el, range } from "../lib/html.js";

/**
 * @typedef {object} Place
 * @property {number} row
 * @property {number} column
 * @property {Record<string, string>} [box] its `left`, `top`, `width` and `height` on the picture
 *
 * @typedef {object} Props cells count by rows from the top left
 * @property {string} label
 * @property {number} [columns] with `rows`, for a full grid
 * @property {number} [rows]
 * @property {Place[]} [places] for any other shape
 * @property {(cell: number) => string} describe
 * @property {(cell: number) => boolean} isOpen
 * @property {(cell: number) => void} onPick
 * @property {(cell: number | null) => void} [onPoint] the cell under the mouse or the keyboard's focus
 * @property {(cell: number) => import("../lib/html.js").Content} [preview] shown in an open cell that is pointed at
 * @property {(cell: number) => Record<string, unknown>} [attributes] more of them, for its button
 */

/** @type {Record<string, ["row" | "column", number]>} */
const ARROWS = {
  ArrowLeft: ["column", -1],
  ArrowRight: ["column", 1],
  ArrowUp: ["row", -1],
  ArrowDown: ["row", 1],
};

/**
 * The cell whose button this element is or lies in, if any.
 * @param {Element | null} element
 */
export function cellOf(element) {
  const button = element?.closest(".cells > button");
  return button?.parentElement ? [...button.parentElement.children].indexOf(button) : null;
}

/**
 * The next place in line, over any holes. Where the line ends before the board does, the nearest one beyond it.
 * @param {Place[]} places
 * @param {Place} from
 * @param {["row" | "column", number]} arrow
 */
function nextPlace(places, from, [along, sign]) {
  const across = along === "row" ? "column" : "row";
  /** @param {Place} place */
  const ahead = (place) => (place[along] - from[along]) * sign;
  /** @param {Place} place */
  const aside = (place) => Math.abs(place[across] - from[across]);
  const beyond = places
    .filter((place) => ahead(place) > 0)
    .sort((one, other) => ahead(one) - ahead(other) || aside(one) - aside(other));
  return beyond.find((place) => !aside(place)) ?? beyond[0] ?? from;
}

/** @extends {Component<Props, {current: number | null}>} */
export class CellButtons extends Component {
  /** @type {{current: number | null}} */
  state = { current: null };
  group = createRef();

  /** @returns {Place[]} */
  get places() {
    const { places, columns = 1, rows = 1 } = this.props;
    return (
      places ??
      range(columns * rows).map((cell) => ({ row: Math.floor(cell / columns), column: cell % columns }))
    );
  }

  getSnapshotBeforeUpdate() {
    return this.group.current.contains(document.activeElement);
  }

  /** @type {(props: Props, state: unknown, hadFocus: boolean) => void} */
  componentDidUpdate(_props, _state, hadFocus) {
    // The last card of a hand was played, and its button is gone.
    if (hadFocus && document.activeElement === document.body) {
      this.group.current.lastElementChild?.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent & {target: Element}} press */
  onKeyDown = (press) => {
    const arrow = ARROWS[press.key];
    if (arrow && !press.altKey) {
      press.preventDefault();
      const { places } = this;
      const next = nextPlace(places, places[cellOf(press.target) ?? 0], arrow);
      this.group.current.children[places.indexOf(next)].focus();
    }
  };

  render() {
    const { label, columns, rows, isOpen, onPoint } = this.props;
    const { places } = this;
    const firstOpen = places.findIndex((_, cell) => isOpen(cell));
    const tabStop = Math.min(places.length - 1, this.state.current ?? Math.max(0, firstOpen));
    return el(
      "div.cells",
      {
        ref: this.group,
        class: classes({ placed: this.props.places }),
        role: "group",
        "aria-label": label,
        style: { "--columns": columns ?? 1, "--rows": rows ?? 1 },
        onKeyDown: this.onKeyDown,
        onMouseLeave: () => onPoint?.(null),
      },
      places.map((place, cell) => this.button(cell, place, cell === tabStop)),
    );
  }

  /**
   * @param {number} cell
   * @param {Place} place
   * @param {boolean} isTabStop
   */
  button(cell, { box }, isTabStop) {
    const { describe, isOpen, onPick, onPoint, preview, attributes } = this.props;
    const open = isOpen(cell);
    return el(
      "button",
      {
        ...attributes?.(cell),
        type: "button",
        style: box,
        tabIndex: isTabStop ? 0 : -1,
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
