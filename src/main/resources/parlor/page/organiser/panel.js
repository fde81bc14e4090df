// The organiser's controls.
import { ConfirmButton, ignoringDoubleClick } from "../components/confirm-button.js";
import { CopyField, loopbackWarning } from "../components/copy-field.js";
import { faultLine } from "../components/fields.js";
import { el, h } from "../lib/html.js";
import { isOver } from "../tournament/tournament.js";
import { countWords, matchCountWords } from "../tournament/wording.js";
import { peopleControls, requestList } from "./people.js";

/** @typedef {import("../tournament/tournament.js").Tournament} Tournament */

/** @param {Tournament} tournament */
function links({ code, join_url: joinUrl = "", projector_url: projectorUrl = "" }) {
  return [
    h(CopyField, { label: "Link for entrants", text: joinUrl }),
    el("p.note", "Or they type the join code ", el("strong.typed-code", code), " under Tournaments."),
    h(CopyField, { label: "Projector link, which needs no sign-in", text: projectorUrl }),
    loopbackWarning(),
  ];
}

/** @param {import("../tournament/tournament.js").EarlyFinish} early */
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
 * @param {import("./commands.js").OrganiserCommands} commands
 * @param {Tournament} tournament
 */
export function organiserPanel(commands, tournament) {
  const {
    state,
    stops_after_round: stops,
    early_finish: early,
    format,
    entrants,
    seats,
    games_per_pairing: games,
    rounds,
  } = tournament;
  /** @param {string} verb */
  const command = (verb) => () => commands.send(verb);
  return (
    tournament.organising &&
    !isOver(tournament) &&
    el(
      "section.panel.card.stack",
      el("h2", "You are the organiser"),
      requestList(commands, tournament),
      state === "open" && [
        links(tournament),
        (entrants > 1 || seats > 2) &&
          el("p.note", matchCountWords({ format, entrants, seats, games, askedRounds: rounds })),
      ],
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
            { onClick: ignoringDoubleClick(() => commands.send("stop-after-round", { stop: !stops })) },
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
      faultLine(commands.fault),
      peopleControls(commands, tournament),
      state !== "open" && el("details", el("summary", "Links"), el("div.stack", links(tournament))),
    )
  );
}
