// A tournament as the API describes it.

/**
 * @typedef {"round-robin" | "swiss" | "knockout"} Format
 *
 * @typedef {object} TournamentListing
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {Format} format
 * @property {"open" | "running" | "paused" | "finished" | "cancelled"} state
 * @property {number} round
 * @property {number} rounds
 * @property {number} entrants
 * @property {number} games_per_pairing
 * @property {number} turn_limit
 * @property {boolean} invite_only
 * @property {boolean} rated
 * @property {boolean} clocks_held
 * @property {boolean} stops_after_round
 * @property {string} created_at
 *
 * @typedef {object} StandingsRow
 * @property {number} rank
 * @property {string} player
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} byes
 * @property {number} tie_break
 * @property {"in" | "out" | "left" | "removed"} status
 * @property {boolean} absent
 *
 * @typedef {object} Pairing
 * @property {number} round
 * @property {number} board
 * @property {string[]} players
 * @property {number[]} points
 * @property {boolean} bye
 * @property {boolean} done
 * @property {string | null} winner
 * @property {boolean} by_lot
 * @property {{id: string | null, table: string | null, state: string, seats: string[]}[]} matches
 *
 * @typedef {object} EarlyFinish what finishing now would drop
 * @property {number} running_matches
 * @property {number} waiting_matches
 * @property {number} byes
 * @property {number} walkovers
 * @property {number} later_rounds
 * @property {string | null} winner
 *
 * @typedef {{player: string, match: {table: string} | null}} You
 * @typedef {TournamentListing & {winner: string | null, early_finish?: EarlyFinish, standings: StandingsRow[], pairings: Pairing[], you?: You}} Tournament
 */

/** @param {TournamentListing} tournament */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}
