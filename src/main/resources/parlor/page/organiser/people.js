// Whom the organiser lets in, takes out, and shares the work with.
import { ConfirmButton, ignoringDoubleClick } from "../components/confirm-button.js";
import { faultLine, textField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { el, h } from "../lib/html.js";

/**
 * @typedef {import("../tournament/tournament.js").Tournament} Tournament
 * @typedef {import("./commands.js").OrganiserCommands} Commands
 */

/** @extends {RequestForm<{commands: Commands, verb: string, label: string, button: string}, {player: string}>} */
class PlayerForm extends RequestForm {
  state = { player: "" };

  request = async () => {
    await this.props.commands.request(this.props.verb, { player: this.state.player.trim() });
    this.setState({ player: "" });
  };

  render() {
    const { label, button } = this.props;
    return [
      el(
        "form.join",
        this.submits(this.request),
        textField(label, this.state.player, (player) => this.setState({ player }), {
          required: true,
          autocomplete: "off",
        }),
        el("button.button", button),
      ),
      faultLine(this.fault),
    ];
  }
}

/**
 * @param {Commands} commands
 * @param {string} verb
 * @param {string} label
 * @param {string} player
 */
function playerButton(commands, verb, label, player) {
  const onClick = ignoringDoubleClick(() => commands.send(verb, { player }));
  return el("button.button.slight", { onClick }, label, el("span.unseen", ` ${player}`));
}

/** @param {Tournament} tournament */
function admits({ state, takes_late_entrants: takesLate }) {
  return state === "open" || takesLate;
}

/**
 * What goes beside an entrant's name.
 * @param {Commands} commands
 * @param {Tournament} tournament
 * @returns {(row: import("../tournament/tournament.js").StandingsRow) => import("../lib/html.js").Content}
 */
export function entrantControl(commands, tournament) {
  return ({ player, status }) =>
    status === "in"
      ? h(ConfirmButton, {
          label: ["Remove", el("span.unseen", ` ${player}`)],
          confirmLabel: "Yes, remove",
          className: "slight",
          onConfirm: () => commands.send("remove", { player }),
        })
      : status !== "out" && admits(tournament) && playerButton(commands, "admit", "Take back", player);
}

/**
 * @param {string} heading
 * @param {string[]} players
 * @param {(player: string) => import("../lib/html.js").Content} buttons
 */
function playerItems(heading, players, buttons) {
  return (
    players.length > 0 && [
      el("h3", heading),
      el(
        "ul.items",
        players.map((player) => el("li", { key: player }, el("bdi", player), el("div.row", buttons(player)))),
      ),
    ]
  );
}

/**
 * @param {Commands} commands
 * @param {Tournament} tournament
 */
export function requestList(commands, { requests = [] }) {
  return el(
    "div.requests",
    { "aria-live": "polite" },
    playerItems(
      "Asking to be let in",
      requests.map(({ player }) => player),
      (player) => [
        playerButton(commands, "admit", "Let in", player),
        playerButton(commands, "decline", "Decline", player),
      ],
    ),
  );
}

/**
 * @param {Commands} commands
 * @param {Tournament} tournament
 */
export function peopleControls(commands, tournament) {
  const { removed = [], organisers = [], standings } = tournament;
  const unlisted = removed
    .map(({ player }) => player)
    .filter((name) => !standings.some(({ player }) => player === name));
  return [
    admits(tournament) &&
      el(
        "div",
        playerItems("Removed", unlisted, (player) => playerButton(commands, "admit", "Take back", player)),
      ),
    el(
      "details",
      el("summary", "Add an entrant or a co-organiser"),
      el(
        "div.stack",
        admits(tournament) &&
          h(PlayerForm, { commands, verb: "admit", label: "Entrant's account or bot", button: "Let in" }),
        h(PlayerForm, { commands, verb: "organisers", label: "Co-organiser's account", button: "Add" }),
        el(
          "div",
          playerItems(
            "Organisers",
            organisers,
            (player) =>
              player !== organisers[0] && playerButton(commands, "organisers/remove", "Take off", player),
          ),
        ),
      ),
    ),
  ];
}
