// What a tournament's screen and its projector both begin with.
import { Notice, loading } from "../components/notice.js";
import { el, h } from "../lib/html.js";
import { stageWords } from "./wording.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */

/** @param {Tournament} tournament */
function noWinnerWords({ format, standings: [first, second] }) {
  const isTie =
    format !== "knockout" &&
    first.points > 0 &&
    first.points === second?.points &&
    first.tie_break === second.tie_break &&
    first.wins === second.wins;
  return isTie ? "a tie for first place" : "no winner";
}

/** @param {Tournament} tournament */
export function stageLine(tournament) {
  const { state, winner, hasResults } = tournament;
  const outcome = () => (winner === null ? noWinnerWords(tournament) : [el("bdi", winner), " wins"]);
  return el("p.stage-line", stageWords(tournament), state === "finished" && hasResults && [": ", outcome()]);
}

/** @param {import("./follower.js").TournamentFollower} follower */
export function missingOrLoading({ missing, fault }) {
  return missing
    ? h(
        Notice,
        { title: "No such tournament", text: "Check the link, or look for it in the list." },
        el("a.button.primary", { href: "/tournaments" }, "Tournaments"),
      )
    : loading(fault);
}
