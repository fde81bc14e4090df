package parlor.contest;

import java.util.Optional;
import java.util.function.Supplier;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.conduct.Fault;
import parlor.match.record.Archive;
import parlor.tournament.Fixture;
import parlor.tournament.MatchResult;

/**
 * A finished game of a matchup, whose sides count from 0.
 *
 * @param match reads its whole log, which may be only in the store
 */
record ContestGame(Fixture fixture, Archive.Summary summary, Supplier<Match> match) {
  /** Counts from 0 within its matchup. */
  int number() {
    return fixture.match();
  }

  int seatOf(int side) {
    return fixture.seatOf(side, summary.header().plan().seats().size());
  }

  Outcome outcome() {
    return summary.outcome();
  }

  MatchResult result() {
    return MatchResult.of(summary, fixture);
  }

  boolean hasMoved(int side) {
    return summary.acted().contains(seatOf(side));
  }

  boolean leftBy(Reason reason, int side) {
    return summary.leftBy(reason, seatOf(side));
  }

  Optional<Fault.Kind> faultOf(int side) {
    return summary.faultOf(seatOf(side));
  }
}
