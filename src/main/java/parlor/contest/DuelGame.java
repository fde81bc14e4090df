package parlor.contest;

import java.util.LongSummaryStatistics;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.Outcome;

/**
 * One of a duel's games. A side is 0 for A and 1 for B.
 *
 * @param number counts from 0; A has seat 0 in the even ones
 */
record DuelGame(int number, Match match) {
  /** The side in a seat, and just as well the seat of a side. */
  static int swapped(int number, int seatOrSide) {
    return (seatOrSide + number) % 2;
  }

  Outcome outcome() {
    return match.outcome().orElseThrow();
  }

  /** A's result: 0, 1 for a draw, or 2. */
  int halfPoints() {
    Integer winner = outcome().winner();
    if (winner == null) {
      return 1;
    }
    return swapped(number, winner) == 0 ? 2 : 0;
  }

  boolean leftBy(Reason reason, int side) {
    return outcome().reason() == reason && outcome().left().contains(swapped(number, side));
  }

  /** The milliseconds of each move that the side made itself, so not those of the opening. */
  LongSummaryStatistics thinking(int side) {
    LongSummaryStatistics millis = new LongSummaryStatistics();
    for (Entry.Stepped step : match.steps()) {
      if (step.answer() != null
          && step.input() instanceof Input.Act act
          && act.seat() == swapped(number, side)) {
        millis.accept(step.answer().tookMillis());
      }
    }
    return millis;
  }
}
