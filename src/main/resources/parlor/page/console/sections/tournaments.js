import { ConfirmButton, ignoringDoubleClick } from "../../components/confirm-button.js";
import { el, h } from "../../lib/html.js";
import { titleOf } from "../../lib/server-info.js";
import { dataTable } from "../components/data-table.js";
import { accountLink, addressLink, heading, labelFor, pageLink, panel } from "../components/layout.js";
import { loaded } from "../components/loaded.js";
import { reported } from "../lib/actions.js";
import { downloadCsv } from "../lib/download.js";
import { POLL_MS } from "../lib/refresh.js";
import { ask, command } from "../lib/session.js";

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string} state
 * @property {number} entrants
 * @property {number} seats
 * @property {boolean} invite_only
 * @property {string | null} organiser
 * @property {string | null} address
 */

/** @type {Record<string, string>} */
const STATE_TITLES = {
  open: "Open to join",
  running: "Running",
  paused: "Paused",
  finished: "Finished",
  cancelled: "Cancelled",
};

/** @type {import("../components/data-table.js").Table<Listing>["columns"]} */
const COLUMNS = {
  Name: ({ id, name, invite_only: inviteOnly }) =>
    el(
      "span",
      pageLink(`/tournaments/${id}`, el("bdi", name)),
      inviteOnly && el("span.note", " by invitation"),
    ),
  Game: ({ game, seats }) => (seats > 2 ? `${titleOf(game)}, ${seats} seats` : titleOf(game)),
  State: ({ state }) => STATE_TITLES[state] ?? state,
  Entrants: ({ entrants }) => entrants,
};

/** @param {Listing} tournament */
async function downloadStandings({ id, name }) {
  downloadCsv(`${name} standings.csv`, await ask(`/api/tournaments/${id}/standings.csv`));
  return { message: `Downloaded the standings of "${name}".` };
}

/** @param {Listing} tournament */
function actions(tournament) {
  const { id, name, state } = tournament;
  /**
   * These routes answer with no message.
   * @param {string} verb
   * @param {string} done
   */
  const order = (verb, done) => () =>
    reported(command(`/api/tournaments/${id}/${verb}`).then(() => ({ message: `${done} "${name}".` })));
  /**
   * @param {string} label
   * @param {() => void} act
   */
  const button = (label, act) =>
    el("button.button", { onClick: ignoringDoubleClick(act) }, labelFor(label, name));
  /**
   * @param {string} label
   * @param {string} verb
   * @param {string} done
   */
  const confirmed = (label, verb, done) =>
    h(ConfirmButton, {
      label: labelFor(label, name),
      confirmLabel: `Yes, ${verb} it`,
      onConfirm: order(verb, done),
    });
  const underWay = state === "running" || state === "paused";
  return [
    underWay &&
      (state === "running"
        ? button("Pause", order("pause", "Paused"))
        : button("Resume", order("start", "Resumed"))),
    underWay && confirmed("Finish", "finish", "Finished"),
    (underWay || state === "open") && confirmed("Cancel", "cancel", "Cancelled"),
    state !== "open" && button("CSV", () => reported(downloadStandings(tournament))),
  ];
}

/**
 * @param {Listing[]} tournaments
 * @param {string} empty
 */
export function tournamentTable(tournaments, empty) {
  return dataTable({
    label: "Tournaments",
    rows: tournaments,
    keyOf: ({ id }) => id,
    columns: {
      ...COLUMNS,
      Organiser: ({ organiser }) => organiser && accountLink(organiser),
      From: ({ address }) => addressLink(address),
    },
    actions,
    empty,
  });
}

/** @param {Listing[]} all the newest, with no organiser or address */
function endedTable(all) {
  return dataTable({
    label: "Ended",
    rows: all.filter(({ state }) => state === "finished" || state === "cancelled"),
    keyOf: ({ id }) => id,
    columns: COLUMNS,
    actions,
    empty: "No tournament has ended yet.",
  });
}

export function Tournaments() {
  return [
    heading(
      "Tournaments",
      "Pause lets the running matches end, and starts no other. Finish aborts them, and names a winner from the results so far. " +
        "Cancel ends a tournament with no winner. CSV downloads the standings for a spreadsheet.",
    ),
    panel(
      "Not over",
      loaded(
        "/admin/tournaments",
        (unfinished) => tournamentTable(unfinished, "No tournament is open or running."),
        POLL_MS,
      ),
    ),
    // The operator organises them all.
    panel("Ended", loaded("/api/tournaments?mine=true", endedTable, POLL_MS)),
  ];
}
