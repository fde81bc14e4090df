package parlor.arena;

import parlor.game.Reason;
import parlor.table.Archive;
import parlor.table.Ids;
import parlor.table.Outcome;

/**
 * How one match of a pairing went, told for the pairing's first and second entrant.
 *
 * @param match {@link Ids#NONE} for a walkover, which has no table either
 */
record Result(
    long match, long table, Score score, Reason reason, boolean firstActed, boolean secondActed) {
  /** Who scored. Neither does if the match was aborted, or both gave it up. */
  enum Score {
    FIRST,
    SECOND,
    DRAW,
    NEITHER
  }

  static Result of(Archive.Summary match, int firstSeat) {
    Outcome outcome = match.outcome();
    Integer winner = outcome.winner();
    Score undecided =
        outcome.reason() == Reason.ABORTED || outcome.left().size() == 2
            ? Score.NEITHER
            : Score.DRAW;
    return new Result(
        match.header().id(),
        match.header().table(),
        winner == null ? undecided : winner == firstSeat ? Score.FIRST : Score.SECOND,
        outcome.reason(),
        match.acted().contains(firstSeat),
        match.acted().contains(1 - firstSeat));
  }

  static Result walkover(boolean firstIsIn, boolean secondIsIn) {
    Score score = firstIsIn ? Score.FIRST : secondIsIn ? Score.SECOND : Score.NEITHER;
    return new Result(Ids.NONE, Ids.NONE, score, Reason.FORFEIT, false, false);
  }

  boolean isWalkover() {
    return match == Ids.NONE;
  }

  boolean timedOut(boolean ofFirst) {
    return reason == Reason.TIMEOUT && halves(ofFirst) == 0;
  }

  /** In half points. */
  int halves(boolean ofFirst) {
    return switch (score) {
      case FIRST -> ofFirst ? 2 : 0;
      case SECOND -> ofFirst ? 0 : 2;
      case DRAW -> 1;
      case NEITHER -> 0;
    };
  }
}
