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
 * What one took from another in all their matches. One with no rank is below all who have one.
 * @param {Pairing[]} pairings
 * @param {string} player
 * @param {string} opponent
 */
function pointsAgainst(pairings, player, opponent) {
  return pairings
    .flatMap(({ matches }) => matches)
    .reduce((sum, { seats, ranks }) => {
      const [own, other] = [player, opponent].map((name) => ranks?.[seats.indexOf(name)] ?? Infinity);
      return sum + (own < other ? 1 : own === other && own < Infinity ? 0.5 : 0);
    }, 0);
}

/**
 * @param {Tournament} tournament
 * @param {Pairing[]} pairings in which the points were scored
 * @param {number} own
 * @param {number[]} others
 * @param {Content} [note]
 */
function resultCell(tournament, pairings, own, others, note) {
  const done = pairings.every((pairing) => pairing.done);
  const live = !isOver(tournament) && pairings.some((one) => !one.done && !one.hasUncountedWalkovers);
  const [won, lost] = [own > Math.max(...others), own < Math.min(...others)];
  return el(
    "td.versus",
    { class: classes({ live, won: done && won, lost: done && lost }) },
    done || own || others.some(Boolean) ? pointsWords(own) : live ? "•" : "–",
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
      const shared = player === opponent ? [] : own.filter(({ players }) => players.includes(player));
      return shared.length
        ? resultCell(tournament, shared, pointsAgainst(shared, player, opponent), [
            pointsAgainst(shared, opponent, player),
          ])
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
        if (!pairing || pairing.bye) {
          return el("td.versus", pairing && el("small", "bye"));
        }
        const side = pairing.players.indexOf(player);
        const opponents = pairing.players.filter((name) => name !== player);
        // A list of all opponents would not fit, so those who sat together share their table's number.
        const note = tournament.seats > 2 ? `t${pairing.board}` : `v${ranks.get(opponents[0])}`;
        return resultCell(
          tournament,
          [pairing],
          pairing.points[side],
          pairing.points.filter((_, other) => other !== side),
          el("small", { title: `Against ${opponents.join(", ")}` }, note),
        );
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
