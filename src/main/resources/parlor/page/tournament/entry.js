// Whether this tab can join a tournament, or can only ask its organiser.
import { profile } from "../account/session.js";

/**
 * @typedef {object} Entry
 * @property {"join" | "ask" | null} verb null if nobody more can enter
 * @property {string} why what keeps this tab from joining
 */

/**
 * @param {import("./tournament.js").Tournament | null} tournament null for one that shows this tab nothing
 * @param {string} code
 * @returns {Entry}
 */
export function entryTo(tournament, code) {
  if (!tournament) {
    return { verb: "ask", why: "It is by invitation, or for a group that you are not in." };
  }
  const { state, group, invite_only: inviteOnly, takes_late_entrants: takesLate } = tournament;
  if (state !== "open") {
    return takesLate
      ? { verb: "ask", why: "It has started, but the organiser can still let you in." }
      : { verb: null, why: "It has started, and can take no more entrants." };
  }
  if (group && group.toLowerCase() !== profile?.group?.toLowerCase()) {
    return { verb: "ask", why: `It is for the group ${group}.` };
  }
  return inviteOnly && !code
    ? { verb: "ask", why: "It is by invitation. If you have its code, type that under Tournaments." }
    : { verb: "join", why: "" };
}

/**
 * Whether the organiser could still grant this player's request.
 * @param {import("./tournament.js").Tournament} tournament
 * @param {string} player
 */
export function canBeLetIn({ takes_late_entrants: takesLate, format, standings, pairings, round }, player) {
  const canBeTakenBack =
    format === "knockout"
      ? pairings.some((one) => one.round === round && one.players.includes(player))
      : standings.some((row) => row.player === player);
  return takesLate || canBeTakenBack;
}
