// Text to take elsewhere: a link or a command.
import { announce } from "../lib/announce.js";
import { Component, createRef, el } from "../lib/html.js";
import { site } from "../lib/server-info.js";

const COPIED_MS = 2000;

/** @extends {Component<{label: string, text: string, rows?: number}, {copied: boolean}>} */
export class CopyField extends Component {
  field = createRef();

  copy = () => {
    this.field.current.select();
    // navigator.clipboard is missing on a plain-http address, which is what a LAN has.
    if (document.execCommand("copy")) {
      announce("Copied.");
      this.setState({ copied: true });
      setTimeout(() => this.setState({ copied: false }), COPIED_MS);
    }
  };

  render() {
    const { label, text, rows } = this.props;
    return el(
      "div.copy",
      el(
        "label.field",
        label,
        el(rows ? "textarea" : "input", {
          rows,
          ref: this.field,
          value: text,
          readOnly: true,
          onFocus: () => this.field.current.select(),
        }),
      ),
      el(
        "button.button",
        { type: "button", onClick: this.copy },
        this.state.copied ? "Copied" : "Copy",
        el("span.unseen", `: ${label}`),
      ),
    );
  }
}

/** Goes with any link that is meant for another device. */
export function loopbackWarning() {
  return (
    site.loopback_only &&
    el(
      "p.warning",
      "This server listens on loopback alone, so its links open only on this computer. To reach other devices, start it with ",
      el("code", "--host 0.0.0.0"),
      ".",
    )
  );
}
