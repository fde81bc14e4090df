// A board that fails gives way to a plainer one, so that the match and the wall go on.
import { Component, el, h } from "../lib/html.js";

/**
 * @typedef {import("./board.js").Board<any>} Board
 * @typedef {import("../lib/html.js").Content} Content
 * @typedef {{view: unknown, draw: () => Content, instead: () => Content}} Props
 */

/** @param {unknown} failure */
function warn(failure) {
  console.warn("A board failed, and a plainer one stands in:", failure);
}

/** @param {{draw: () => Content}} props */
function Drawn({ draw }) {
  return draw();
}

/**
 * Catches what is thrown while drawing, however deep. The next view gets another try.
 * @extends {Component<Props, {failed: {view: unknown} | null}>}
 */
class Attempt extends Component {
  /** @type {{failed: {view: unknown} | null}} */
  state = { failed: null };

  /** @param {unknown} failure */
  componentDidCatch(failure) {
    warn(failure);
    this.setState({ failed: { view: this.props.view } });
  }

  render() {
    const { view, draw, instead } = this.props;
    const { failed } = this.state;
    return failed && failed.view === view ? instead() : h(Drawn, { draw });
  }
}

/**
 * @param {Board["InteractiveBoard"]} plainer
 * @param {import("./board.js").BoardProps<any>} props
 */
export function withNotice(plainer, props) {
  return [
    el(
      "p.warning.board-notice",
      { role: "status" },
      "The board could not be drawn, so here is a plainer one.",
    ),
    h(plainer, props),
  ];
}

/**
 * The board, with the plainer one for all that it lacks or fails at.
 * @param {Partial<Board>} board
 * @param {Board} plainer
 * @returns {Board}
 */
export function withFallback(board, plainer) {
  const whole = { ...plainer, ...board };
  /** @type {<K extends "apply" | "pause" | "needsReading" | "diceAsShown" | "mark">(name: K) => Board[K]} */
  const caught = (name) => {
    const [own, other] = /** @type {(Function | undefined)[]} */ ([whole[name], plainer[name]]);
    return (
      own &&
      ((/** @type {unknown[]} */ ...values) => {
        try {
          return own.apply(whole, values);
        } catch (failure) {
          warn(failure);
          return other?.(...values);
        }
      })
    );
  };
  const mark = caught("mark");
  return {
    ...whole,
    apply: caught("apply"),
    pause: caught("pause"),
    needsReading: caught("needsReading"),
    diceAsShown: caught("diceAsShown"),
    mark: (seat, view) => {
      const shape = mark?.(seat, view);
      return shape && h(Attempt, { view, draw: () => shape, instead: () => plainer.mark?.(seat, view) });
    },
    picture: (view, names = []) =>
      h(Attempt, {
        view,
        draw: () => whole.picture(view, names),
        instead: () => plainer.picture(view, names),
      }),
    InteractiveBoard: (props) =>
      h(Attempt, {
        view: props.view,
        draw: () => h(whole.InteractiveBoard, props),
        instead: () => withNotice(plainer.InteractiveBoard, props),
      }),
  };
}
