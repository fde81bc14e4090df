// Joining a tournament or asking to, and what an entrant is told between matches.
import { account } from "../account/identity.js";
import { nameFault, playerChoice } from "../account/player-choice.js";
import { mayPlay, signUp } from "../account/session.js";
import { ConfirmButton } from "../components/confirm-button.js";
import { faultLine, textField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { ifAnswerLost, isAnswerLost, post } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { hasRetryKey, postForSeat } from "../lib/retry-key.js";
import { readStored, writeStored } from "../lib/storage.js";
import { canBeLetIn, entryTo } from "./entry.js";
import { entrantToken, setTabEntrant, storeEntrantToken } from "./tokens.js";
import { isOver } from "./tournament.js";

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {import("./tournament.js").You} You
 * @typedef {{follower: import("./follower.js").TournamentFollower, code: string}} Props
 */

/** @param {Tournament} tournament */
function byeWords({ format, seats }) {
  const worth = {
    "round-robin": "Everyone plays equally many matches.",
    swiss: "It is worth your own average.",
    knockout: "You go on to the next.",
  };
  return `You have a bye in this round.${seats > 2 ? ` ${worth[format]}` : ""}`;
}

/**
 * @param {Tournament} tournament
 * @param {You} you
 */
function entrantStatusWords(tournament, { player, status, match }) {
  const { state, pairings, round } = tournament;
  if (status === "asked" && !canBeLetIn(tournament, player)) {
    return "You asked to be let in, but it is too late for that now.";
  }
  if (status !== "in") {
    return {
      out: "You are knocked out.",
      left: "You have left.",
      removed: "The organiser has removed you.",
      asked: "You have asked to be let in. Keep this tab open until the organiser answers.",
      declined: "The organiser has not let you in.",
    }[status];
  }
  if (match) {
    return "";
  }
  const own = pairings.find((one) => one.round === round && one.players.includes(player));
  const now =
    state === "open"
      ? "The organiser has yet to start."
      : state === "paused"
        ? "The tournament is paused."
        : !own
          ? "You play from a later round."
          : own.bye
            ? byeWords(tournament)
            : "Others are still playing.";
  return `${now} Keep Parlor open: your match will open by itself.`;
}

/** @extends {RequestForm<Props, {name: string}>} */
export class EntrantPanel extends RequestForm {
  state = { name: readStored("name", "") };
  wasRefused = false;

  /** @param {string} verb */
  async enter(verb) {
    const { follower, code } = this.props;
    const { name } = this.state;
    const isNewGuest = !account() && !follower.tournament?.you;
    if (isNewGuest && follower.tournament?.rated) {
      await signUp(name);
    }
    const path = `${follower.path}/${verb}`;
    if (isNewGuest && !account()) {
      await postForSeat(path, { name, code: code || undefined }, ({ token }) =>
        storeEntrantToken(follower.id, token),
      );
    } else {
      const token = isNewGuest ? undefined : entrantToken(follower.id);
      await post(path, { code: code || undefined }, token).catch(ifAnswerLost("Try again."));
    }
    if (isNewGuest) {
      writeStored("name", name);
    }
    await follower.refresh();
  }

  leave = () => {
    const { follower } = this.props;
    this.send(() => post(`${follower.path}/leave`, {}, entrantToken(follower.id)).then(follower.refresh));
  };

  makeWay = () => {
    const { follower } = this.props;
    setTabEntrant(follower.id, "");
    this.setState({ name: "" });
    follower.refresh();
  };

  render() {
    const { tournament } = this.props.follower;
    if (tournament && isOver(tournament)) {
      return (
        tournament.you?.status === "removed" &&
        el("p.warning", "The organiser removed you from this tournament.")
      );
    }
    return tournament?.you ? this.status(tournament, tournament.you) : this.form();
  }

  /**
   * @param {Tournament} tournament
   * @param {You} you
   */
  status(tournament, you) {
    const isGuestEntry = !!entrantToken(this.props.follower.id);
    const isShutOut = ["removed", "declined"].includes(you.status);
    const mayAsk =
      ["left", "removed"].includes(you.status) &&
      (tournament.state === "open" || tournament.takes_late_entrants);
    return el(
      "div.panel.card.stack",
      el(
        isShutOut ? "p.warning" : "p",
        { role: "status" },
        el("strong", "You are ", el("bdi", you.player), ". "),
        entrantStatusWords(tournament, you),
      ),
      isGuestEntry &&
        tournament.rated &&
        !isShutOut &&
        el("p.note", "You entered as a guest, and a guest's matches are not rated."),
      faultLine(this.fault),
      el(
        "div.row",
        you.status === "in" &&
          h(ConfirmButton, { label: "Leave", confirmLabel: "Yes, leave", onConfirm: this.leave }),
        mayAsk &&
          el("button.button", { onClick: () => this.send(() => this.enter("ask")) }, "Ask to come back"),
        account() && !isGuestEntry
          ? el("a.button", { href: "/sign-in" }, "Not you?")
          : el("button.button", { onClick: this.makeWay }, "Not you?"),
      ),
    );
  }

  /**
   * A guest whose answer was lost may be in already, and only joining again gives them their token.
   * @returns {import("./entry.js").Entry}
   */
  entry() {
    const { follower, code } = this.props;
    this.wasRefused ||= !!this.failure && !isAnswerLost(this.failure);
    return !account() && !this.wasRefused && hasRetryKey(`${follower.path}/join`)
      ? { verb: "join", why: "If you have joined already, join again with the same name." }
      : entryTo(follower.tournament, code);
  }

  form() {
    const { follower } = this.props;
    const { name } = this.state;
    const { verb, why } = this.entry();
    if (!verb) {
      return !follower.tournament?.organising && el("p.note", why);
    }
    if (!mayPlay()) {
      return el(
        "p.panel.card",
        "Only members play here. ",
        el("a", { href: "/sign-in" }, "Sign in to enter"),
      );
    }
    if (verb === "ask" && follower.tournament?.organising) {
      return null;
    }
    return el(
      "form.panel.card.stack",
      this.submits(() => this.enter(verb)),
      el("h2", verb === "join" ? "Play in this tournament" : "This tournament is closed"),
      why && el("p", why),
      playerChoice(),
      el(
        "div.join",
        !account() &&
          textField("Your name", name, (typed) => this.setState({ name: typed }), {
            required: true,
            autocomplete: "nickname",
            enterKeyHint: "go",
          }),
        el("button.button.primary", verb === "join" ? "Join" : "Ask to be let in"),
      ),
      !account() &&
        follower.tournament?.rated &&
        el("p.note", "It is rated, so your name becomes an account, signed in on this browser."),
      !account() &&
        !follower.tournament &&
        el("p.note", "A guest's matches are not rated. If yours should be, use an account."),
      nameFault(this.failure, name),
    );
  }
}
