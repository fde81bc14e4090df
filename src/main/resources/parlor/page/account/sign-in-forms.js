// The forms with which one signs in.
import { faultLine, textField } from "../components/fields.js";
import { loading } from "../components/notice.js";
import { RequestForm } from "../components/request-form.js";
import { hasStatus, post } from "../lib/api.js";
import { el } from "../lib/html.js";
import { site } from "../lib/server-info.js";
import { account } from "./identity.js";
import { textButton } from "./player-choice.js";
import { signIn, signInWithToken, signUp } from "./session.js";

export const PASSWORD_LENGTH = { minLength: 8, maxLength: 256 };
/** A code has 16 letters and digits, and every token has more than this. */
const MAX_CODE_LENGTH = 20;
const JOIN_CODE = /^[a-z\d]{8}$/i;
const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: false };

/**
 * Signs in by name and password, or makes an account.
 * @extends {RequestForm<{name: string, onDone: () => void}, {name: string, password: string, isNew: boolean}>}
 */
export class PasswordForm extends RequestForm {
  state = { name: this.props.name, password: "", isNew: false };

  enter = async () => {
    const { name, password, isNew } = this.state;
    await (isNew ? signUp(name, password) : signIn({ name, password }));
    this.props.onDone();
  };

  toggle = () => {
    this.failure = null;
    this.setState({ isNew: !this.state.isNew });
  };

  render() {
    const { name, password, isNew } = this.state;
    return el(
      "form.stack",
      this.submits(this.enter),
      isNew && el("h2", "A new account"),
      textField("Name", name, (typed) => this.setState({ name: typed }), {
        ...AS_TYPED,
        name: "username",
        autocomplete: "username",
        required: true,
      }),
      textField(
        isNew ? "Password (optional)" : "Password",
        password,
        (typed) => this.setState({ password: typed }),
        {
          type: "password",
          name: "password",
          ...(isNew
            ? { autocomplete: "new-password", ...PASSWORD_LENGTH }
            : { autocomplete: "current-password", required: true }),
        },
      ),
      isNew && el("p.note", "Without one, you sign other devices in by a link from this one."),
      faultLine(this.fault),
      el("button.button.primary", isNew ? "Make the account" : "Sign in"),
      !site.members_only &&
        el("p.player-choice", textButton(isNew ? "I have an account" : "Make an account", this.toggle)),
    );
  }
}

/** @extends {RequestForm<{onDone: () => void, onJoinCode: (code: string) => void}, {typed: string}>} */
export class CodeForm extends RequestForm {
  state = { typed: "" };

  enter = async () => {
    const typed = this.state.typed.trim();
    const bare = typed.replace(/[\s-]/g, "");
    if (JOIN_CODE.test(bare)) {
      this.props.onJoinCode(bare);
      if (!account()) {
        const asGuest = site.members_only ? "" : " To play as a guest, type it under Tournaments.";
        throw new Error(`That is a tournament's join code: sign in first.${asGuest}`);
      }
    } else if (typed.includes("code=") || bare.length <= MAX_CODE_LENGTH) {
      await signIn({ code: typed });
    } else {
      await signInWithToken(typed);
    }
    this.props.onDone();
  };

  render() {
    return el(
      "form.stack.divided",
      this.submits(this.enter),
      el(
        "div.join",
        textField("Code or token", this.state.typed, (typed) => this.setState({ typed }), {
          ...AS_TYPED,
          autocomplete: "one-time-code",
          required: true,
        }),
        el("button.button", "Use it"),
      ),
      faultLine(this.fault),
      el(
        "p.note",
        "No password, or lost it? A device where you are signed in makes a code, under your name. So can your teacher, or whoever runs this server.",
      ),
    );
  }
}

/**
 * Says whom a code in the address is for, and uses it up only on a press. A link brings one, and so does a school.
 * @extends {RequestForm<{code: string, onDone: () => void, onCancel: (why: string) => void, onPreview: () => void}, {name: string}>}
 */
export class LinkForm extends RequestForm {
  state = { name: "" };

  componentDidMount() {
    this.send(this.preview);
  }

  /** @param {unknown} failure */
  refused = (failure) =>
    hasStatus(failure, 400, 401)
      ? this.props.onCancel("This sign-in is used or has expired. Sign in again, or ask for a new link.")
      : Promise.reject(failure);

  preview = () =>
    post("/api/sign-in/preview", { code: this.props.code }, "").then(({ name }) => {
      this.props.onPreview();
      this.setState({ name });
    }, this.refused);

  enter = () => signIn({ code: this.props.code }).then(this.props.onDone, this.refused);

  render() {
    const { name } = this.state;
    const present = account()?.name;
    if (!name) {
      return this.fault
        ? el(
            "form.stack",
            this.submits(this.preview),
            faultLine(this.fault),
            el("button.button", "Try again"),
          )
        : loading();
    }
    return el(
      "form.stack",
      this.submits(this.enter),
      el("p", "You are about to sign in as ", el("strong", el("bdi", name)), "."),
      present &&
        present !== name &&
        el("p.note", el("bdi", present), " stays signed in on this browser too."),
      faultLine(this.fault),
      el("button.button.primary.large.wrapping", el("span", "Sign in as ", el("bdi", name))),
      el("button.button", { type: "button", onClick: () => this.props.onCancel("") }, "That is not me"),
    );
  }
}
