import { Component, classes, el } from "../lib/html.js";

/**
 * For a button whose first click changes what its next does: a double click counts as one.
 * @param {() => void} act
 * @returns {(click: MouseEvent) => void}
 */
export function singly(act) {
  return (click) => {
    if (click.detail < 2) {
      act();
    }
  };
}

/**
 * A button that acts on its second press, for what cannot be taken back.
 * @extends {Component<{label: import("../lib/html.js").Content, sure: string, className?: string, onConfirm: () => void}, {asking: boolean}>}
 */
export class Confirm extends Component {
  state = { asking: false };

  press = () => {
    if (this.state.asking) {
      this.props.onConfirm();
    }
    this.setState({ asking: !this.state.asking });
  };

  render() {
    const { label, sure, className = "" } = this.props;
    const { asking } = this.state;
    return el(
      "button.button",
      {
        class: classes({ [className]: className, danger: asking }),
        onClick: singly(this.press),
        onBlur: () => this.setState({ asking: false }),
      },
      asking ? sure : label,
    );
  }
}
