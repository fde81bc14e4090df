// Every match of a tournament that is over, round by round.
import { faultLine } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { el, h, range } from "../lib/html.js";
import { pairingSides, withByesTogether } from "./pairings.js";

/**
 * @typedef {import("./tournament.js").Tournament} Tournament
 * @typedef {import("./tournament.js").Pairing} Pairing
 * @typedef {import("./follower.js").TournamentFollower} Follower
 */

/** With more, each round opens on a press. */
const MAX_OPEN_PAIRINGS = 30;

/** @param {Pairing} pairing */
function pairingLinks(pairing) {
  const played = pairing.matches.filter(({ id }) => id);
  /** @type {(match: Pairing["matches"][number], index: number) => import("../lib/html.js").Content} */
  const link = ({ id, seats }, index) =>
    el("a", { href: `/matches/${id}` }, `Match ${index + 1}`, el("span.unseen", `: ${seats.join(" – ")}`));
  return el(
    "li.pairing.card",
    pairingSides(pairing),
    el(
      "span.row.match-links",
      played.length ? played.map(link) : el("span.note", pairing.bye ? "bye" : "not played"),
    ),
  );
}

/** @extends {RequestForm<{follower: Follower, round: number, known: Pairing[], isOpenAtFirst: boolean}, {pairings: Pairing[], isOpen: boolean}>} */
class RoundMatches extends RequestForm {
  state = { pairings: this.props.known, isOpen: this.props.isOpenAtFirst };

  /** @param {{currentTarget: HTMLDetailsElement}} toggle */
  onToggle = ({ currentTarget: { open } }) => {
    const { follower, round } = this.props;
    this.setState({ isOpen: open });
    if (open && !this.state.pairings.length) {
      this.send(async () => this.setState({ pairings: (await follower.readRound(round)).pairings }));
    }
  };

  render() {
    const { pairings, isOpen } = this.state;
    return el(
      "details",
      { open: isOpen, onToggle: this.onToggle },
      el("summary", `Round ${this.props.round}`),
      faultLine(this.fault),
      isOpen && el("ul.pairings", withByesTogether(pairings).map(pairingLinks)),
    );
  }
}

/**
 * @param {Follower} follower
 * @param {Tournament} tournament
 */
export function matchLinks(follower, { round: last, pairings }) {
  const rounds = range(last).map((before) => {
    const round = before + 1;
    const known = pairings.filter((pairing) => pairing.round === round);
    const isOpenAtFirst = known.length > 0 && (round === last || pairings.length <= MAX_OPEN_PAIRINGS);
    return h(RoundMatches, { key: round, follower, round, known, isOpenAtFirst });
  });
  return last > 0 && [el("h2", "Matches"), el("div", rounds)];
}
