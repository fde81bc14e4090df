// The organiser's controls.
import { ConfirmButton, ignoringDoubleClick } from "../components/confirm-button.js";
import { CopyField, loopbackWarning } from "../components/copy-field.js";
import { faultLine, textField } from "../components/fields.js";
import { get, messageOf, post } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { site } from "../lib/server-info.js";
import { accounts, organiserToken, storeOrganiserToken } from "./tokens.js";
import { isOver } from "./tournament.js";
import { countWords, matchCountWords } from "./wording.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */

/** What this browser may do to one tournament as its organiser. */
export class Organiser {
  /** @type {{token: string, code: string, link: string} | null} null for anyone else */
  credentials = null;
  fault = "";
  #faultContext = "";

  /**
   * @param {string} id
   * @param {() => void} onChange
   */
  constructor(id, onChange) {
    this.id = id;
    this.onChange = onChange;
  }

  /** @returns {Promise<boolean>} whether the token is the organiser's */
  async signIn(token = organiserToken(this.id) ?? accounts().at(0)?.token) {
    const shown = token && (await get(`/api/tournaments/${this.id}?round=latest`, token).catch(() => null));
    if (token && shown?.code) {
      storeOrganiserToken(this.id, token);
      this.credentials = { token, code: shown.code, link: shown.join_url };
      this.onChange();
    }
    return !!this.credentials;
  }

  /**
   * @param {string} verb
   * @param {object} [body]
   */
  async command(verb, body = {}) {
    this.fault = await post(`/api/tournaments/${this.id}/${verb}`, body, this.credentials?.token).then(
      () => "",
      messageOf,
    );
    this.onChange();
  }

  /**
   * Why a command failed is shown only for as long as its cause may hold.
   * @param {import("./follower.js").TournamentFollower} follower
   */
  dropPastFault({ tournament, fault }) {
    const faultContext = [tournament?.state, tournament?.entrants, fault].join();
    if (faultContext !== this.#faultContext) {
      this.#faultContext = faultContext;
      this.fault = "";
    }
  }
}

/**
 * @param {Tournament} tournament
 * @param {NonNullable<Organiser["credentials"]>} credentials
 */
function joinInstructions(
  { id, invite_only: inviteOnly, format, entrants, games_per_pairing: games, rounds },
  { code, link },
) {
  const body = inviteOnly ? ` -d '{"code":"${code}"}'` : "";
  return [
    h(CopyField, { label: "Link for entrants", text: link }),
    h(CopyField, {
      label: "A bot joins with its token",
      text: `curl -X POST -H "Authorization: Bearer $PARLOR_TOKEN" ${site.base_url}/api/tournaments/${id}/join${body}`,
    }),
    loopbackWarning(),
    entrants > 1 && el("p.note", matchCountWords(format, entrants, games, rounds)),
  ];
}

/** @param {import("./tournament.js").EarlyFinish} early */
function earlyFinishNote(early) {
  const dropped = [
    early.running_matches && countWords(early.running_matches, "running match", "running matches"),
    early.waiting_matches &&
      `${countWords(early.waiting_matches, "match", "matches")} yet to begin in this round`,
    early.byes && countWords(early.byes, "bye"),
    early.walkovers && countWords(early.walkovers, "walkover"),
    early.later_rounds && countWords(early.later_rounds, "later round"),
  ].flatMap((words) => words || []);
  return el(
    "p.note.early-finish",
    `Finishing now keeps every finished match, and drops ${new Intl.ListFormat("en-GB").format(dropped) || "nothing"}. `,
    early.winner === null ? "Nobody" : el("bdi", early.winner),
    " would win.",
  );
}

/**
 * @param {Organiser} organiser
 * @param {Tournament} tournament
 */
export function organiserPanel(organiser, tournament) {
  const { state, stops_after_round: stops, early_finish: early } = tournament;
  /** @param {string} verb */
  const command = (verb) => () => organiser.command(verb);
  return (
    organiser.credentials &&
    !isOver(tournament) &&
    el(
      "section.panel.card.stack",
      el("h2", "You are the organiser"),
      state === "open" && joinInstructions(tournament, organiser.credentials),
      el(
        "div.row",
        state === "running"
          ? el("button.button", { onClick: ignoringDoubleClick(command("pause")) }, "Pause")
          : el(
              "button.button.primary",
              { onClick: ignoringDoubleClick(command("start")) },
              state === "open" ? "Start" : "Go on",
            ),
        (stops || !!early?.later_rounds) &&
          el(
            "button.button",
            { onClick: ignoringDoubleClick(() => organiser.command("stop-after-round", { stop: !stops })) },
            stops ? "Play all rounds" : "Stop after this round",
          ),
        early &&
          h(ConfirmButton, {
            label: "Finish early",
            confirmLabel: "Yes, finish now",
            onConfirm: command("finish"),
          }),
        h(ConfirmButton, {
          label: "Cancel tournament",
          confirmLabel: "Yes, cancel it",
          onConfirm: command("cancel"),
        }),
      ),
      early && earlyFinishNote(early),
      faultLine(organiser.fault),
    )
  );
}

/**
 * For an organiser at another browser, and for the operator.
 * @extends {Component<{organiser: Organiser}, {token: string, fault: string}>}
 */
export class OrganiserSignIn extends Component {
  state = { token: "", fault: "" };

  /** @param {SubmitEvent} submit */
  submit = async (submit) => {
    submit.preventDefault();
    if (!(await this.props.organiser.signIn(this.state.token.trim()))) {
      this.setState({ fault: "That is neither the organiser's token nor the server's admin token." });
    }
  };

  render() {
    return el(
      "details",
      el("summary", "Are you the organiser?"),
      el(
        "form.join",
        { onSubmit: this.submit },
        textField("Your token, or the admin token", this.state.token, (token) => this.setState({ token }), {
          type: "password",
          required: true,
          autocomplete: "off",
        }),
        el("button.button", "Take control"),
      ),
      faultLine(this.state.fault),
    );
  }
}
