// The standings, with a crosstable where one fits.
import { classes, el } from "../lib/html.js";
import { crosstable } from "./crosstable.js";
import { score } from "./shapes.js";

/**
 * @typedef {import("./shapes.js").Tournament} Tournament
 * @typedef {import("./shapes.js").Row} Row
 */

/** @type {Record<string, [string, string] | undefined>} */
const TIE_BREAKS = { swiss: ["Buch", "Buchholz"], "round-robin": ["SB", "Sonneborn-Berger"] };

/**
 * @param {string} short
 * @param {string} title
 * @param {string} [look]
 */
export function column(short, title, look) {
  return el("th", { scope: "col", class: look }, el("abbr", { title }, short));
}

/**
 * @param {string} label
 * @param {import("../lib/html.js").Content} head
 * @param {import("../lib/html.js").Content} rows
 */
export function scoreTable(label, head, rows) {
  return el(
    "div.scores.card",
    { tabIndex: 0, role: "region", "aria-label": label },
    el("table", el("thead", el("tr", head)), el("tbody", rows)),
  );
}

/**
 * @param {Tournament} tournament
 * @param {(row: Row) => import("../lib/html.js").Content} [control] goes at the end of each row
 */
export function standingsTable(tournament, control) {
  const { standings, format, you } = tournament;
  const results = crosstable(tournament);
  const tieBreak = TIE_BREAKS[format];
  const hasByes = standings.some(({ byes }) => byes > 0);
  /** @param {Row} row */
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
      ),
      el("td.points", score(row.points)),
      [row.wins, row.draws, row.losses].map((count) => el("td.count", count)),
      hasByes && el("td.count", row.byes),
      tieBreak && el("td.count", row.tie_break),
      results.map(({ cell }) => cell(row.player)),
      control && el("td", control(row)),
    );
  return scoreTable(
    "Standings",
    [
      column("#", "Rank"),
      el("th.player", { scope: "col" }, "Player"),
      column("Pts", "Points"),
      [column("W", "Wins", "count"), column("D", "Draws", "count"), column("L", "Losses", "count")],
      hasByes && column("Bye", "Byes", "count"),
      tieBreak && column(...tieBreak, "count"),
      results.map(({ short, title }) => column(short, title, "versus")),
      control && el("th", { scope: "col" }, el("span.unseen", "Remove")),
    ],
    standings.map(line),
  );
}
