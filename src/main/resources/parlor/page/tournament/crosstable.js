// The columns of single results beside the standings: by opponent in a round robin, by round in a Swiss.
import { classes, el, range } from "../lib/html.js";
import { MAX_CROSSTABLE_ENTRANTS } from "./follower.js";
import { isOver } from "./tournament.js";
import { pointsWords } from "./wording.js";

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {import("./tournament.js").Pairing} Pairing
 * @typedef {import("../lib/html.js").Content} Content
 * @typedef {{short: string, title: string, cell: (player: string) => Content}} Column
 */

/** Of a longer Swiss, only the latest are shown. */
const MAX_ROUNDS = 12;

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {string} player
 * @param {Content} [note]
 */
function resultCell(tournament, { players, points, done, hasUncountedWalkovers }, player, note) {
  const live = !done && !hasUncountedWalkovers && !isOver(tournament);
  const side = players.indexOf(player);
  const [own, other] = [points[side], points[1 - side]];
  return el(
    "td.versus",
    { class: classes({ live, won: done && own > other, lost: done && own < other }) },
    done || own || other ? pointsWords(own) : live ? "•" : "–",
    note,
  );
}

/**
 * @param {Tournament} tournament
 * @returns {Column[]}
 */
function byOpponent(tournament) {
  const { standings, pairings } = tournament;
  return standings.map(({ rank, player: opponent }) => {
    const own = pairings.filter(({ players }) => players.includes(opponent));
    /** @param {string} player */
    const cell = (player) => {
      const pairing = player !== opponent && own.find(({ players }) => players.includes(player));
      return pairing
        ? resultCell(tournament, pairing, player)
        : el("td.versus", { class: classes({ self: player === opponent }) });
    };
    return { short: String(rank), title: `Against ${opponent}`, cell };
  });
}

/**
 * @param {Tournament} tournament
 * @returns {Column[]}
 */
function byRound(tournament) {
  const { standings, pairings, round: latest } = tournament;
  const ranks = new Map(standings.map(({ player, rank }) => [player, rank]));
  return range(latest)
    .slice(-MAX_ROUNDS)
    .map((before) => {
      const own = pairings.filter(({ round }) => round === before + 1);
      /** @param {string} player */
      const cell = (player) => {
        const pairing = own.find(({ players }) => players.includes(player));
        const opponent = pairing?.players.find((name) => name !== player);
        return pairing && opponent
          ? resultCell(
              tournament,
              pairing,
              player,
              el("small", { title: `Against ${opponent}` }, `v${ranks.get(opponent)}`),
            )
          : el("td.versus", pairing && el("small", "bye"));
      };
      return { short: `R${before + 1}`, title: `Round ${before + 1}`, cell };
    });
}

/** @param {Tournament} tournament */
export function crosstable(tournament) {
  if (tournament.format === "knockout" || tournament.entrants > MAX_CROSSTABLE_ENTRANTS) {
    return [];
  }
  return tournament.format === "swiss" ? byRound(tournament) : byOpponent(tournament);
}
