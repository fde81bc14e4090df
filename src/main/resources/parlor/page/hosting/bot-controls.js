// What an owner does with a bot that the server runs.
import { deleteBot } from "../bot/bots.js";
import { ConfirmButton } from "../components/confirm-button.js";
import { faultLine } from "../components/fields.js";
import { ratingLinks } from "../components/rating.js";
import { RequestForm } from "../components/request-form.js";
import { withQuery } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { games as hostedGames } from "../lib/server-info.js";
import { ifHosting } from "./hosting.js";
import { NewVersionButton } from "./upload-form.js";
import { VersionList } from "./versions.js";

/** @extends {RequestForm<{bot: import("../account/session.js").OwnBot, onChange: () => Promise<void>}, {}>} */
export class HostedBotControls extends RequestForm {
  render() {
    const { name, version, revoked, connected, games, ratings } = this.props.bot;
    const game = hostedGames.find(({ id }) => games.includes(id))?.id;
    return el(
      "div.stack",
      el(
        "div.row",
        !revoked && ifHosting((hosting) => h(NewVersionButton, { hosting, bot: name })),
        el("a.button", { href: withQuery("/history", { player: name }) }, "Its matches"),
        connected &&
          game &&
          el("a.button", { href: withQuery("/play", { game, opponent: name }) }, "Play it"),
      ),
      ratings.length > 0 && el("p.row", ratingLinks(ratings)),
      h(VersionList, { key: version, bot: name }),
      faultLine(this.fault),
      el(
        "div.row",
        h(ConfirmButton, {
          label: "Delete bot",
          confirmLabel: "Yes, with its code and ratings",
          onConfirm: () => this.send(() => deleteBot(name).then(this.props.onChange)),
        }),
      ),
    );
  }
}
