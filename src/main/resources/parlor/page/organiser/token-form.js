import { faultLine, textField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { hasStatus } from "../lib/api.js";
import { el } from "../lib/html.js";
import { storeOrganiserToken } from "../tournament/tokens.js";

/**
 * For the operator, and for an organiser that is a bot or a script.
 * @extends {RequestForm<{follower: import("../tournament/follower.js").TournamentFollower}, {token: string}>}
 */
export class OrganiserTokenForm extends RequestForm {
  state = { token: "" };

  takeControl = async () => {
    const { follower } = this.props;
    const token = this.state.token.trim();
    const shown = await follower
      .readRound("latest", token)
      .catch((failure) => (hasStatus(failure, 401, 403) ? null : Promise.reject(failure)));
    if (!shown?.organising) {
      throw new Error("That is neither an organiser's token nor the server's admin token.");
    }
    storeOrganiserToken(follower.id, token);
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
