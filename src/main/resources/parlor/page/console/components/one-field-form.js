import { textField } from "../../components/fields.js";
import { Component, el } from "../../lib/html.js";
import { submitting } from "./layout.js";

/**
 * A field with its button. The field is emptied if `onSubmit` gives something truthy, and otherwise
 * stays to be corrected.
 * @extends {Component<{label: string, button: string, placeholder?: string, onSubmit: (text: string) => unknown}, {text: string}>}
 */
export class OneFieldForm extends Component {
  state = { text: "" };

  submit = async () => {
    if (await this.props.onSubmit(this.state.text.trim())) {
      this.setState({ text: "" });
    }
  };

  render() {
    const { label, button, placeholder } = this.props;
    return el(
      "form.one-field",
      { onSubmit: submitting(this.submit) },
      textField(label, this.state.text, (text) => this.setState({ text }), {
        required: true,
        pattern: ".*\\S.*",
        autocomplete: "off",
        placeholder,
      }),
      el("button.button", button),
    );
  }
}
