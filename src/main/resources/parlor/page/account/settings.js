// Setting a password, signing out, and deleting the account.
import { ConfirmButton } from "../components/confirm-button.js";
import { faultLine, textField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { post } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { go } from "../lib/router.js";
import { site } from "../lib/server-info.js";
import { deleteAccount, signOut } from "./session.js";
import { PASSWORD_LENGTH } from "./sign-in-forms.js";

/**
 * @typedef {import("./session.js").Profile} Profile
 * @typedef {import("./identity.js").Account} Account
 */

/**
 * Whether this device's token is all that opens the account.
 * @param {Profile} profile
 */
export function isOnlyWayIn({ has_password: hasPassword, devices, email }) {
  return !hasPassword && devices.length < 2 && !(site.oidc && email);
}

/**
 * @param {Account} own
 * @param {Profile | null} profile null while the server is away, which must not keep anyone signed in
 */
export function signOutButton(own, profile) {
  const leave = () => {
    signOut(own);
    go("/");
  };
  return !profile || isOnlyWayIn(profile)
    ? h(ConfirmButton, {
        label: "Sign out",
        confirmLabel: profile ? "Yes, though I have no other way in" : "Yes, sign out",
        onConfirm: leave,
      })
    : el("button.button", { onClick: leave }, "Sign out");
}

/** @extends {RequestForm<{profile: Profile, onChange: () => Promise<void>}, {password: string, saved: boolean}>} */
export class PasswordSetting extends RequestForm {
  state = { password: "", saved: false };

  save = async () => {
    await post("/api/me/password", { password: this.state.password });
    await this.props.onChange();
    this.setState({ password: "", saved: true });
  };

  render() {
    const { name, has_password: hasPassword } = this.props.profile;
    const { password, saved } = this.state;
    return el(
      "form.panel.card.stack",
      this.submits(this.save),
      el("h2", hasPassword ? "Change your password" : "Set a password"),
      // A password manager files the password under this.
      el("input", { hidden: true, name: "username", autocomplete: "username", value: name, readOnly: true }),
      el(
        "div.join",
        textField("New password", password, (typed) => this.setState({ password: typed, saved: false }), {
          type: "password",
          name: "password",
          autocomplete: "new-password",
          required: true,
          ...PASSWORD_LENGTH,
        }),
        el("button.button", "Save"),
      ),
      faultLine(this.fault),
      el(
        "p.note",
        { role: "status" },
        saved
          ? "Saved. Your name and this password sign you in anywhere."
          : `At least ${PASSWORD_LENGTH.minLength} characters.`,
      ),
    );
  }
}

/** @extends {RequestForm<{own: Account}, {typed: string}>} */
export class AccountDeletion extends RequestForm {
  state = { typed: "" };

  delete = async () => {
    const { own } = this.props;
    if (this.state.typed.trim().normalize().toLowerCase() !== own.name.toLowerCase()) {
      throw new Error(`To delete the account, type its name: ${own.name}`);
    }
    await deleteAccount(own);
    go("/");
  };

  render() {
    return el(
      "details",
      el("summary", "Delete this account"),
      el(
        "form.stack",
        this.submits(this.delete),
        el(
          "p.note",
          "Your ratings and bots go for good, you forfeit your live matches and leave your tournaments, and anyone may take the name. Finished matches keep it.",
        ),
        el(
          "div.join",
          textField("Type your name to confirm", this.state.typed, (typed) => this.setState({ typed }), {
            autocomplete: "off",
            required: true,
          }),
          el("button.button.danger", "Delete"),
        ),
        faultLine(this.fault),
      ),
    );
  }
}
