import { faultLine, textField } from "../components/fields.js";
import { messageOf } from "../lib/api.js";
import { Component, el } from "../lib/html.js";
import { masthead, submitting } from "./components/layout.js";
import { session, signInWithCode, signInWithToken } from "./lib/session.js";

/**
 * A link's code is used only on a press, since mail scanners and previews open links.
 * @extends {Component<{code: string, onCodeDone: () => void}, {token: string, fault: string, busy: boolean}>}
 */
export class SignIn extends Component {
  state = { token: "", fault: "", busy: false };

  submit = async () => {
    const { code, onCodeDone } = this.props;
    if (this.state.busy) {
      return;
    }
    this.setState({ busy: true, fault: "" });
    try {
      await (code ? signInWithCode(code) : signInWithToken(this.state.token.trim()));
      onCodeDone();
    } catch (failure) {
      this.setState({ busy: false, fault: messageOf(failure) });
    }
  };

  byLink() {
    return [
      el("p", "This link opens the console once, in this tab."),
      faultLine(this.state.fault),
      el("button.button.primary", "Open the console"),
      el(
        "button.button",
        { type: "button", onClick: this.props.onCodeDone },
        session.token ? "Stay signed in as before" : "Use the operator's token",
      ),
    ];
  }

  byToken() {
    return [
      session.notice && el("p.warning", { role: "status" }, session.notice),
      textField("The operator's token", this.state.token, (token) => this.setState({ token }), {
        type: "password",
        required: true,
        autocomplete: "off",
        autofocus: true,
      }),
      faultLine(this.state.fault),
      el("button.button.primary", "Sign in"),
      el(
        "p.note",
        ["The token is in the file ", el("code", "admin-token"), " in the server's data folder, unless "],
        [el("code", "admin.token"), " is set. Or run ", el("code", "parlor admin console")],
        " on the server, and open the link that it prints.",
      ),
    ];
  }

  render() {
    document.title = "Sign in · Parlor console";
    return [
      masthead(),
      el(
        "main",
        el(
          "form.sheet.card.stack",
          { onSubmit: submitting(this.submit) },
          el("h1", "Sign in to the console"),
          this.props.code ? this.byLink() : this.byToken(),
        ),
      ),
    ];
  }
}
