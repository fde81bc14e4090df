// Gets someone the lines that enter their bot in one tournament.
import { account } from "../account/identity.js";
import { profile, refreshProfile } from "../account/session.js";
import { faultLine, selectField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { HostedEntries, hostedBotsFor } from "../hosting/entries.js";
import { ifHosting } from "../hosting/hosting.js";
import { el, h } from "../lib/html.js";
import { entryTo } from "../tournament/entry.js";
import { BOT_STATUS_WORDS } from "../tournament/wording.js";
import { ensureBotPlays, registerBot, rotateBotToken, suggestedBotName } from "./bots.js";
import { BotLines } from "./lines.js";
import { botNameField, newTokenButton } from "./own-bots.js";
import { botToken, botTokens } from "./tokens.js";

/**
 * @typedef {import("../tournament/tournament.js").Tournament} Tournament
 * @typedef {{chosen: string | null, typed: string | null, ready: string}} State null until they choose or type
 */

const NEW_BOT = "";

/** Those that run on their owner's computer. */
function botNames() {
  const owned = (profile?.bots ?? []).filter(({ revoked, version }) => !revoked && !version);
  return (account() ? owned : botTokens()).map(({ name }) => name);
}

function uploadOffer() {
  return el(
    "p.note",
    account()
      ? el("a", { href: "/me" }, "Upload a bot")
      : [el("a", { href: "/sign-in" }, "Sign in"), " to upload a bot"],
    ", which this server runs for you.",
  );
}

/**
 * A guest's bots are nobody's, so the server cannot name them.
 * @param {Tournament} tournament
 */
export function enteredBots({ your_bots: owned, standings }) {
  return account() ? (owned ?? []) : standings.filter(({ player }) => botToken(player));
}

/** @extends {RequestForm<import("../hosting/entries.js").Props, State>} */
export class BotEntryPanel extends RequestForm {
  /** @type {State} */
  state = { chosen: null, typed: null, ready: "" };
  /** @type {Map<string, string>} by person, since a suggestion may be random */
  suggestions = new Map();

  get chosen() {
    const names = botNames();
    const { chosen } = this.state;
    // Another guest at this computer may have made those that it holds.
    const entered = enteredBots(this.props.tournament).find(({ player }) => names.includes(player));
    const usual = account() ? (entered?.player ?? names.at(0)) : undefined;
    return [chosen, usual].find((name) => name === NEW_BOT || names.includes(name ?? "")) ?? NEW_BOT;
  }

  get newName() {
    const person = account()?.name ?? this.props.tournament.you?.player ?? "";
    if (!this.suggestions.has(person)) {
      const taken = (profile?.bots ?? botTokens()).map(({ name }) => name);
      this.suggestions.set(person, suggestedBotName(person, taken));
    }
    return this.state.typed ?? this.suggestions.get(person) ?? "";
  }

  prepare = async () => {
    const name = this.chosen || (await registerBot(this.newName));
    await refreshProfile();
    this.suggestions.clear();
    this.setState({ chosen: name, typed: null });
    await ensureBotPlays(name, this.props.tournament.game);
    this.setState({ ready: name });
  };

  render() {
    const { tournament } = this.props;
    const { chosen } = this;
    const names = botNames();
    /** @type {[string, string][]} */
    const choices = [...names, NEW_BOT].map((name) => [name, name || "A new bot"]);
    const hosted = hostedBotsFor(tournament).map(({ name }) => name);
    return el(
      "section.panel.card.stack.bot-entry",
      hosted.length > 0 && h(HostedEntries, this.props),
      enteredBots(tournament)
        .filter(({ player }) => !hosted.includes(player))
        .map(({ player, status }) =>
          el("p", "Your bot ", el("strong", player), ` ${BOT_STATUS_WORDS[status]}`),
        ),
      el(
        "details",
        el("summary", hosted.length ? "Enter a bot that you run yourself" : "Enter your bot"),
        el(
          "div.stack",
          names.length > 0 && selectField("Bot", choices, chosen, (name) => this.setState({ chosen: name })),
          this.nextStep(chosen),
          faultLine(this.fault),
        ),
      ),
      hosted.length === 0 && ifHosting(uploadOffer),
    );
  }

  /** @param {string} chosen */
  nextStep(chosen) {
    const token = botToken(chosen);
    if (token && chosen === this.state.ready) {
      return this.lines(chosen, token);
    }
    if (chosen && !token) {
      return [
        el(
          "p.note",
          "The lines need its token, which this browser does not have. A new token stops the old one, and any copy of the bot that is running.",
        ),
        el(
          "div.row",
          newTokenButton(() => this.send(() => rotateBotToken(chosen).then(this.prepare))),
        ),
      ];
    }
    return el(
      "form.join",
      this.submits(this.prepare),
      !chosen && botNameField(this.newName, (typed) => this.setState({ typed })),
      el("button.button", "Get the lines"),
    );
  }

  /**
   * @param {string} name
   * @param {string} token
   */
  lines(name, token) {
    const { tournament, code } = this.props;
    const isEntered = enteredBots(tournament).some(
      ({ player, status }) => player === name && status === "in",
    );
    const asks = entryTo(tournament, code).verb === "ask";
    const path = `/api/tournaments/${tournament.id}/${asks ? "ask" : "join"}`;
    return [
      asks && !isEntered && el("p", "These lines ask the organiser to let your bot in."),
      h(BotLines, { token, entry: { path, body: { code: code || undefined } } }),
    ];
  }
}
