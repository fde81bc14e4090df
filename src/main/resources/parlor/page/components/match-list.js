import { classes, el } from "../lib/html.js";
import { titleOf } from "../lib/server-info.js";
import { placingsWords } from "../match/placings.js";
import { resultWords } from "../match/wording.js";

/** @typedef {import("../match/wording.js").Result & {id: string, game: string, seats: {name: string}[], ended_at: string}} MatchSummary */

const TIMESTAMP_FORMAT = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {string} instant */
export function timestamp(instant) {
  return el("time.note", { dateTime: instant }, TIMESTAMP_FORMAT.format(new Date(instant)));
}

/**
 * Finished matches, each a link to its replay.
 * @param {MatchSummary[]} matches
 */
export function matchList(matches) {
  const rows = matches.map((match) => {
    const names = match.seats.map(({ name }) => name);
    const placings = placingsWords(match, names);
    return el(
      "li",
      el(
        "a",
        { href: `/matches/${match.id}` },
        el("span.note.name", titleOf(match.game)),
        placings ? el("span.versus", placings) : el("span.versus.name", names.join(" – ")),
        el("span.outcome.note", { class: classes({ name: !match.fault }) }, resultWords(match, names)),
        timestamp(match.ended_at),
      ),
    );
  });
  return el("ul.matches.card", rows);
}
