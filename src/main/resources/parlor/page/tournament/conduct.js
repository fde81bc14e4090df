// Entrants' faults and times, in a table that is folded away under the standings.
import { Component, el } from "../lib/html.js";
import { millisWords } from "../match/wording.js";
import { rankingTable } from "./standings.js";

/** @typedef {import("./tournament.js").StandingsRow} StandingsRow */

const COLUMNS = ["Timeouts", "Crashes", "Refused moves", "Mean move", "Slowest move"];

/** @param {StandingsRow} row */
function cellsOf(row) {
  const times = [row.mean_move_ms, row.slowest_move_ms].map((ms) => (ms === null ? "–" : millisWords(ms)));
  return [row.timeouts, row.crashes, row.refused_moves, ...times];
}

/** @extends {Component<{standings: StandingsRow[]}, {isOpen: boolean}>} */
export class ConductTable extends Component {
  state = { isOpen: false };

  /** @param {{currentTarget: HTMLDetailsElement}} toggle */
  onToggle = (toggle) => this.setState({ isOpen: toggle.currentTarget.open });

  render() {
    /** @param {StandingsRow} row */
    const line = (row) =>
      el(
        "tr",
        { key: row.player },
        el("th.player", { scope: "row" }, el("bdi", row.player)),
        cellsOf(row).map((cell) => el(cell === 0 ? "td.count" : "td", cell)),
      );
    return el(
      "details.conduct",
      { onToggle: this.onToggle },
      el("summary", "Faults and times"),
      this.state.isOpen &&
        rankingTable(
          "Faults and times",
          [
            el("th.player", { scope: "col" }, "Player"),
            COLUMNS.map((title) => el("th", { scope: "col" }, title)),
          ],
          this.props.standings.map(line),
        ),
    );
  }
}
