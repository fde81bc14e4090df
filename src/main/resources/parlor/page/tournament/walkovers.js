// The standings count a walkover only once its round is complete, so the results beside them wait too.

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {import("./tournament.js").Pairing} Pairing
 */

/**
 * @param {Pairing} pairing
 * @returns {Pairing}
 */
function withoutWalkovers(pairing) {
  const walkovers = pairing.matches.filter(({ state }) => state === "walkover");
  const matches = pairing.matches.filter((match) => !walkovers.includes(match));
  const points = pairing.players.map((player, side) =>
    walkovers.reduce(
      (rest, one) => rest - (one.points?.[one.seats.indexOf(player)] ?? 0),
      pairing.points[side],
    ),
  );
  return walkovers.length
    ? { ...pairing, matches, points, done: false, winner: null, hasUncountedWalkovers: true }
    : pairing;
}

/**
 * A bracket is left whole, since it says who goes on.
 * @param {Tournament} tournament
 * @returns {Tournament}
 */
export function withCountedResults(tournament) {
  const { format, pairings } = tournament;
  const openRound = format !== "knockout" && pairings.find(({ done }) => !done)?.round;
  return {
    ...tournament,
    pairings: pairings.map((one) => (one.round === openRound ? withoutWalkovers(one) : one)),
  };
}
