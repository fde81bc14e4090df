import { faultLine, textField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { el } from "../lib/html.js";
import { organiserToken, setOrganiserToken } from "../tournament/tokens.js";

/** @param {import("../tournament/follower.js").TournamentFollower} follower */
export function giveUpControl({ id, refresh }) {
  const onClick = () => {
    setOrganiserToken(id, "");
    refresh();
  };
  return (
    organiserToken(id) &&
    el(
      "p.row",
      el("span.note", "This tab holds a token that runs this tournament."),
      el("button.button", { onClick }, "Give up control"),
    )
  );
}

/**
 * For the operator, and for an organiser that is a bot or a script.
 * @extends {RequestForm<{follower: import("../tournament/follower.js").TournamentFollower}, {token: string}>}
 */
export class OrganiserTokenForm extends RequestForm {
  state = { token: "" };

  takeControl = async () => {
    const { follower } = this.props;
    const token = this.state.token.trim();
    const shown = await follower.tryToken(token);
    if (!shown?.organising) {
      throw new Error("That is neither an organiser's token nor the server's admin token.");
    }
    setOrganiserToken(follower.id, token);
    await follower.refresh();
  };

  render() {
    return el(
      "details",
      el("summary", "Are you the organiser?"),
      el(
        "form.stack",
        this.submits(this.takeControl),
        el(
          "p.note",
          el("a", { href: "/sign-in" }, "Sign in to the organiser's account"),
          ", or give a token.",
        ),
        el(
          "div.join",
          textField("Your token, or the admin token", this.state.token, (token) => this.setState({ token }), {
            type: "password",
            required: true,
            autocomplete: "off",
          }),
          el("button.button", "Take control"),
        ),
        faultLine(this.fault),
      ),
    );
  }
}
