import { timestamp } from "../components/match-list.js";
import { el } from "../lib/html.js";
import { titleOf } from "../lib/server-info.js";
import { FORMAT_TITLES, countWords, stageWords } from "./wording.js";

/** @typedef {import("./tournament.js").TournamentListing} TournamentListing */

/** @param {TournamentListing} one */
function line(one) {
  const facts = [
    stageWords(one),
    FORMAT_TITLES[one.format],
    countWords(one.entrants, "entrant"),
    one.seats > 2 && `tables of ${one.seats}`,
    one.group,
  ];
  return el(
    "a",
    { href: `/tournaments/${one.id}` },
    el("span.note.name", titleOf(one.game)),
    el("span.versus.name", one.name),
    el("span.outcome.note.name", facts.filter(Boolean).join(" · ")),
    timestamp(one.created_at),
  );
}

/** @param {TournamentListing[]} tournaments */
export function tournamentList(tournaments) {
  return el(
    "ul.matches.card",
    tournaments.map((one) => el("li", { key: one.id }, line(one))),
  );
}
