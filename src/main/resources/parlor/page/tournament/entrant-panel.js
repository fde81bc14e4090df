// Joining a tournament, and what an entrant is told between matches.
import { ConfirmButton } from "../components/confirm-button.js";
import { faultLine, textField } from "../components/fields.js";
import { messageOf, post } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { readStored, writeStored } from "../lib/storage.js";
import { accountNamed, asAccount, entrantToken, storeEntrantToken } from "./tokens.js";

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {{tournament: Tournament, code: string, onChange: () => void}} Props
 */

/**
 * @param {Tournament} tournament
 * @param {string} player
 */
function entrantStatusWords({ state, standings, pairings, round }, player) {
  const status = standings.find((row) => row.player === player)?.status ?? "in";
  if (status !== "in") {
    return { out: "You are knocked out.", left: "You have left.", removed: "The organiser has removed you." }[
      status
    ];
  }
  const hasBye = pairings.some((one) => one.round === round && one.bye && one.players[0] === player);
  const now =
    state === "open"
      ? "The organiser has yet to start."
      : state === "paused"
        ? "The tournament is paused."
        : hasBye
          ? "You have a bye in this round."
          : "Others are still playing.";
  return `${now} Keep this tab open: your match will open by itself.`;
}

/** @extends {Component<Props, {name: string, code: string, another: boolean, busy: boolean, fault: string}>} */
export class EntrantPanel extends Component {
  state = { name: readStored("name", ""), code: this.props.code, another: false, busy: false, fault: "" };
  path = `/api/tournaments/${this.props.tournament.id}`;

  /** @param {() => Promise<unknown>} call */
  async send(call) {
    if (!this.state.busy) {
      this.setState({ busy: true, fault: "" });
      await call().then(
        () => this.setState({ another: false }, this.props.onChange),
        (failure) => this.setState({ fault: messageOf(failure) }),
      );
      this.setState({ busy: false });
    }
  }

  /** @param {SubmitEvent} submit */
  join = (submit) => {
    submit.preventDefault();
    const { id, rated } = this.props.tournament;
    const { name, code } = this.state;
    /** @param {string} [account] its token */
    const enter = async (account) => {
      const guest = await post(`${this.path}/join`, { name, code }, account);
      storeEntrantToken(id, account ?? guest.token);
    };
    writeStored("name", name);
    this.send(() => (rated || accountNamed(name) ? asAccount(name, enter) : enter()));
  };

  leave = () => this.send(() => post(`${this.path}/leave`, {}, entrantToken(this.props.tournament.id)));

  render() {
    const { tournament } = this.props;
    const { you, state, standings } = tournament;
    if (!you || this.state.another) {
      return state === "open" && this.form();
    }
    const isIn = standings.some(({ player, status }) => player === you.player && status === "in");
    return el(
      "div.panel.card.stack",
      el(
        "p",
        { role: "status" },
        el("strong", "You are ", el("bdi", you.player), ". "),
        entrantStatusWords(tournament, you.player),
      ),
      faultLine(this.state.fault),
      isIn &&
        el(
          "div.row",
          h(ConfirmButton, { label: "Leave", confirmLabel: "Yes, leave", onConfirm: this.leave }),
          state === "open" &&
            el(
              "button.button",
              { onClick: () => this.setState({ another: true, name: "" }) },
              "Join as someone else",
            ),
        ),
    );
  }

  form() {
    const { name, code, fault } = this.state;
    const { invite_only: inviteOnly, rated } = this.props.tournament;
    return el(
      "form.panel.card.stack",
      { onSubmit: this.join },
      el("h2", "Play in this tournament"),
      el(
        "div.join",
        textField("Your name", name, (typed) => this.setState({ name: typed }), {
          required: true,
          autocomplete: "nickname",
          enterKeyHint: "go",
        }),
        inviteOnly &&
          (!this.props.code || fault) &&
          textField("Code", code, (typed) => this.setState({ code: typed }), { required: true }),
        el("button.button.primary", "Join"),
      ),
      rated && el("p.note", "It is rated, so your name becomes an account, whose token this browser keeps."),
      faultLine(fault),
    );
  }
}
