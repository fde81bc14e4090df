import { boardOf } from "../boards/index.js";
import { classes, el } from "../lib/html.js";
import { ordinal } from "../match/placings.js";
import { FAULT_WORDS } from "../match/wording.js";
import { seatMark } from "./seat-mark.js";

/**
 * @typedef {object} PlayerListItem
 * @property {string} name
 * @property {number} [version] of a hosted bot
 * @property {import("../match/wording.js").Fault} [fault]
 * @property {boolean} [own] whether it is the viewer
 * @property {boolean} [asked]
 * @property {boolean} [won]
 * @property {import("../match/placings.js").Placing} [placing]
 * @property {boolean} [out]
 * @property {boolean} [vacant]
 * @property {number} [score] in a series
 * @property {import("../lib/html.js").Content} [clock]
 */

/**
 * A crowded list leaves a bot's team out, so that the end of its name is seen.
 * @param {string} name
 */
function withTeamApart(name) {
  const start = name.indexOf("/") + 1;
  return start ? [el("span.team", name.slice(0, start)), name.slice(start)] : name;
}

/**
 * @param {string} game
 * @param {PlayerListItem[]} players by seat
 * @param {unknown} [view]
 */
export function playerList(game, players, view) {
  return el(
    "ul.players",
    { "aria-label": "Players" },
    players.map(({ name, version, fault, own, asked, won, placing, out, vacant, score, clock }, seat) => {
      const notes = [
        boardOf(game).sides?.[seat],
        version && `version ${version}`,
        // Of two, the result names the one at fault.
        fault && players.length > 2 && FAULT_WORDS[fault],
        own && "you",
        asked && "to move",
        won && "winner",
        out && !placing && "out",
      ];
      return el(
        "li",
        { class: classes({ asked, won, out, vacant }) },
        seatMark(game, seat, view),
        el(
          "span.who",
          el("span.name", withTeamApart(name)),
          el("span.note", notes.filter(Boolean).join(" · ")),
        ),
        placing &&
          el(
            "span.final-place",
            placing.score !== undefined &&
              el("span.final-score", el("span.unseen", "Score: "), placing.score, " "),
            el("strong", ordinal(placing.rank)),
          ),
        score !== undefined && el("span.score", el("span.unseen", "Matches won: "), score),
        clock,
      );
    }),
  );
}
