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
 * @property {number} seats
 * @property {number} games_per_pairing
 * @property {number} turn_limit
 * @property {number} opening
 * @property {boolean} invite_only
 * @property {string | null} group
 * @property {boolean} private
 * @property {boolean} takes_late_entrants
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
 * @property {number} timeouts
 * @property {number} crashes
 * @property {number} refused_moves
 * @property {number | null} mean_move_ms
 * @property {number | null} slowest_move_ms
 * @property {number} [version] of a hosted bot, as it was entered
 * @property {boolean} [connected] for organisers
 *
 * @typedef {object} PairingMatch
 * @property {string | null} id
 * @property {string | null} table
 * @property {string} state
 * @property {string[]} seats
 * @property {string | null} winner
 * @property {(number | null)[] | null} ranks
 * @property {number[] | null} points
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
 * @property {number} [places] in a knockout, how many go on
 * @property {string[]} [going_on] and who does
 * @property {PairingMatch[]} matches
 * @property {boolean} [hasUncountedWalkovers] the page's own
 *
 * @typedef {object} EarlyFinish what finishing now would drop
 * @property {number} running_matches
 * @property {number} waiting_matches
 * @property {number} byes
 * @property {number} walkovers
 * @property {number} later_rounds
 * @property {string | null} winner
 *
 * @typedef {StandingsRow["status"] | "asked" | "declined"} Status
 * @typedef {{player: string, status: Status, match?: {table: string} | null}} You
 *
 * @typedef {object} Details
 * @property {boolean} hasResults the page's own: false if it is private, and the next three are left empty
 * @property {string | null} winner
 * @property {StandingsRow[]} standings
 * @property {Pairing[]} pairings
 * @property {EarlyFinish} [early_finish]
 * @property {You} [you]
 * @property {{player: string, status: Status}[]} [your_bots]
 * @property {string} [code] for organisers and the projector
 * @property {boolean} [organising] and then it has all that follows
 * @property {string} [join_url]
 * @property {string} [projector_url]
 * @property {string[]} [organisers]
 * @property {{player: string}[]} [requests]
 * @property {{player: string}[]} [removed] before the start
 *
 * @typedef {TournamentListing & Details} Tournament
 */

/** @param {TournamentListing} tournament */
export function isOver({ state }) {
  return state === "finished" || state === "cancelled";
}
