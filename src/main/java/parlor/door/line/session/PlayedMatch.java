package parlor.door.line.session;

import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.record.Archive;

/**
 * A session's match, from which a start works out what the session has heard.
 *
 * @param endedAt never, for one that is live
 */
record PlayedMatch(Header header, boolean acted, long endedAt) {
  static PlayedMatch of(Archive.Summary match, int seat) {
    return new PlayedMatch(match.header(), match.acted().contains(seat), match.outcome().endedAt());
  }

  static PlayedMatch of(SeatBinding binding) {
    Match match = binding.followed().match();
    return new PlayedMatch(
        match.header(),
        match.lastAnswer(binding.seat()).isPresent(),
        match.outcome().map(Outcome::endedAt).orElse(Long.MAX_VALUE));
  }

  private boolean isOfTournament() {
    return header.plan().kind() == Plan.Kind.TOURNAMENT;
  }

  /** Whether it began after that one's result. A tournament's match may run beside another. */
  boolean follows(PlayedMatch earlier) {
    return header.id() > earlier.header.id()
        && (header.openedAt() > earlier.endedAt || !(isOfTournament() || earlier.isOfTournament()));
  }

  /** A match that started by itself shows that only once its player acts. */
  boolean showsHeard(PlayedMatch earlier) {
    return follows(earlier) && (acted || (!isOfTournament() && header.number() == 1));
  }
}
