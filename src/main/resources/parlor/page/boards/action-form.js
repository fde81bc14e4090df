import { Component, el } from "../lib/html.js";

/**
 * A typed action, for a question that lists no options, or too many.
 * @extends {Component<{turn: import("./board.js").Turn}, {typed: string, fault: string}>}
 */
export class ActionForm extends Component {
  state = { typed: "", fault: "" };

  /** @param {SubmitEvent} submit */
  send = (submit) => {
    submit.preventDefault();
    try {
      this.props.turn.act(JSON.parse(this.state.typed));
      this.setState({ fault: "" });
    } catch {
      this.setState({ fault: 'An action is JSON, such as {"type": "move", "move": 4}.' });
    }
  };

  render() {
    /** @param {{currentTarget: HTMLInputElement}} input */
    const onInput = (input) => this.setState({ typed: input.currentTarget.value });
    return el(
      "form.stack",
      { onSubmit: this.send },
      el("label.field", "Your action, as JSON", el("input", { value: this.state.typed, onInput })),
      this.state.fault && el("p.fault", { role: "alert" }, this.state.fault),
      el("button.button.primary", "Send"),
    );
  }
}
