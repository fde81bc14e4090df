import { ConfirmButton } from "../../components/confirm-button.js";
import { textField } from "../../components/fields.js";
import { withQuery } from "../../lib/api.js";
import { Component, el, h } from "../../lib/html.js";
import { titleOf } from "../../lib/server-info.js";
import { dataTable } from "../components/data-table.js";
import { accountLink, addressLink, heading, labelFor, pageLink, submitting } from "../components/layout.js";
import { loaded } from "../components/loaded.js";
import { act } from "../lib/actions.js";
import { POLL_MS } from "../lib/refresh.js";
import { momentWords } from "../lib/wording.js";

/**
 * @typedef {object} LiveMatch
 * @property {string} id
 * @property {string} table
 * @property {string} game
 * @property {"live" | "waiting"} state
 * @property {boolean} private
 * @property {number} events
 * @property {string} opened_at
 * @property {string | null} address
 * @property {string[]} players
 */

const MOST_LISTED = 500;

/**
 * The server's own bots have no account.
 * @param {string} name
 */
function playerName(name) {
  return name.startsWith("house/") ? name : accountLink(name);
}

/**
 * @param {LiveMatch[]} matches
 * @param {string} empty
 */
export function matchTable(matches, empty) {
  return dataTable({
    label: "Matches",
    rows: matches,
    keyOf: ({ id }) => id,
    columns: {
      Match: (match) =>
        match.private ? `${match.id} (private)` : pageLink(`/tables/${match.table}`, match.id),
      Game: ({ game }) => titleOf(game),
      Players: ({ players }) =>
        el(
          "span",
          players.filter(Boolean).map((name, index) => [index > 0 && ", ", playerName(name)]),
        ),
      State: ({ state }) => (state === "live" ? "Playing" : "Waiting"),
      Events: ({ events }) => events,
      Opened: (match) => momentWords(match.opened_at),
      From: ({ address }) => addressLink(address),
    },
    actions: ({ id }) =>
      h(ConfirmButton, {
        label: labelFor("Abort", id),
        confirmLabel: "Yes, abort",
        onConfirm: () => act(`/admin/matches/${id}/abort`),
      }),
    empty,
  });
}

/** @extends {Component<import("../frame.js").SectionProps, {typed: string, player: string}>} */
export class Matches extends Component {
  state = { typed: "", player: "" };

  /** @param {string} typed */
  onType = (typed) => this.setState({ typed, player: typed ? this.state.player : "" });

  render() {
    const { typed, player } = this.state;
    return [
      heading(
        "Live matches",
        "Those that are not over, private ones too. Aborting one ends it with no winner, and its series with it.",
      ),
      el(
        "form.one-field",
        { onSubmit: submitting(() => this.setState({ player: typed.trim() })) },
        textField("A player's whole name", typed, this.onType, { type: "search" }),
        el("button.button", "Find"),
      ),
      loaded(
        withQuery("/admin/matches", { player, limit: MOST_LISTED }),
        (matches) => [
          matches.length === MOST_LISTED &&
            el("p.note", `These are the newest ${MOST_LISTED}. Find the others by a player's name.`),
          matchTable(matches, player ? `"${player}" is in no live match.` : "No match is being played."),
        ],
        POLL_MS,
      ),
    ];
  }
}
