// The standings, with a crosstable where one fits.
import { classes, el } from "../lib/html.js";
import { crosstable } from "./crosstable.js";
import { isOver } from "./tournament.js";
import { countWords, pointsWords, remarkWords } from "./wording.js";

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {import("./tournament.js").StandingsRow} StandingsRow
 */

/** @type {Record<string, [string, string] | undefined>} */
const TIE_BREAKS = { swiss: ["Buch", "Buchholz"], "round-robin": ["SB", "Sonneborn-Berger"] };

/**
 * @param {string} short
 * @param {string} title
 * @param {string} [className]
 */
export function columnHeader(short, title, className) {
  return el("th", { scope: "col", class: className }, el("abbr", { title }, short));
}

/**
 * @param {string} label
 * @param {import("../lib/html.js").Content} head
 * @param {import("../lib/html.js").Content} rows
 */
export function rankingTable(label, head, rows) {
  return el(
    "div.scores.card",
    { tabIndex: 0, role: "region", "aria-label": label },
    el("table", el("thead", el("tr", head)), el("tbody", rows)),
  );
}

/**
 * @param {Tournament} tournament
 * @param {StandingsRow} row
 */
function connectionMark(tournament, { connected, status }) {
  return (
    tournament.organising &&
    !isOver(tournament) &&
    status === "in" &&
    el("small.connection", { class: classes({ connected }) }, connected ? "connected" : "not connected")
  );
}

/** @param {StandingsRow} row */
function remark(row) {
  const words = remarkWords(row);
  return words && el("small.remark", ` ${words}`);
}

/**
 * Those who have joined, before the start.
 * @param {Tournament} tournament
 * @param {(row: StandingsRow) => import("../lib/html.js").Content} [control]
 */
export function entrantList(tournament, control) {
  const { standings, organising } = tournament;
  const connected = standings.filter((row) => row.connected).length;
  /** @param {StandingsRow} row */
  const item = (row) =>
    el(
      "li.card",
      { key: row.player },
      el("span.name", row.player),
      remark(row),
      connectionMark(tournament, row),
      control?.(row),
    );
  return [
    el(
      "h2",
      countWords(standings.length, "entrant"),
      organising && standings.length > 0 && `, ${connected} connected`,
    ),
    el("ul.entrants", standings.map(item)),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {(row: StandingsRow) => import("../lib/html.js").Content} [control] goes at the end of each row
 */
export function standingsTable(tournament, control) {
  const { standings, format, seats, you } = tournament;
  const titles = seats > 2 ? ["First alone", "Shared first", "Not first"] : ["Wins", "Draws", "Losses"];
  const results = crosstable(tournament);
  const tieBreak = TIE_BREAKS[format];
  const hasByes = standings.some(({ byes }) => byes > 0);
  /** @param {StandingsRow} row */
  const line = (row) =>
    el(
      "tr",
      { key: row.player, class: classes({ own: row.player === you?.player, gone: row.status !== "in" }) },
      el("td.rank", row.rank),
      el(
        "th.player",
        { scope: "row" },
        el("bdi", row.player),
        row.status === "in" ? row.absent && el("small", " absent") : el("small", ` ${row.status}`),
        remark(row),
        connectionMark(tournament, row),
      ),
      el("td.points", pointsWords(row.points)),
      [row.wins, row.draws, row.losses].map((count) => el("td.count", count)),
      hasByes && el("td.count", row.byes),
      tieBreak && el("td.count", row.tie_break),
      results.map(({ cell }) => cell(row.player)),
      control && el("td", control(row)),
    );
  return rankingTable(
    "Standings",
    [
      columnHeader("#", "Rank"),
      el("th.player", { scope: "col" }, "Player"),
      columnHeader("Pts", "Points"),
      ["W", "D", "L"].map((short, at) => columnHeader(short, titles[at], "count")),
      hasByes && columnHeader("Bye", "Byes", "count"),
      tieBreak && columnHeader(...tieBreak, "count"),
      results.map(({ short, title }) => columnHeader(short, title, "versus")),
      control && el("th", { scope: "col" }, el("span.unseen", "Remove or take back")),
    ],
    standings.map(line),
  );
}
