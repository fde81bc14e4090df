import { Component, classes, el } from "../lib/html.js";

/**
 * For a button whose first click changes what its next does: a double click counts as one.
 * @param {() => void} act
 * @returns {(click: MouseEvent) => void}
 */
export function ignoringDoubleClick(act) {
  return (click) => {
    if (click.detail < 2) {
      act();
    }
  };
}

/**
 * A button that acts on its second press, for what cannot be taken back.
 * @extends {Component<{label: import("../lib/html.js").Content, confirmLabel: string, className?: string, onConfirm: () => void}, {confirming: boolean}>}
 */
export class ConfirmButton extends Component {
  state = { confirming: false };

  press = () => {
    if (this.state.confirming) {
      this.props.onConfirm();
    }
    this.setState({ confirming: !this.state.confirming });
  };

  render() {
    const { label, confirmLabel, className = "" } = this.props;
    const { confirming } = this.state;
    return el(
      "button.button",
      {
        class: classes({ [className]: className, danger: confirming }),
        onClick: ignoringDoubleClick(this.press),
        onBlur: () => this.setState({ confirming: false }),
      },
      confirming ? confirmLabel : label,
    );
  }
}
