package parlor.tournament;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.game.Reason;
import parlor.match.Ids;
import parlor.match.Outcome;
import parlor.match.conduct.Conduct;
import parlor.match.record.Archive;

/**
 * How one match of a pairing went, told for the pairing's first and second entrant.
 *
 * @param match {@link Ids#NONE} for a walkover, which has no table either
 * @param conduct the first's and the second's, unless it is a walkover or older than format 5
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record MatchResult(
    long match,
    long table,
    Score score,
    Reason reason,
    boolean firstActed,
    boolean secondActed,
    @Nullable List<Conduct> conduct) {
  /** Who scored. Neither does if the match was aborted, or both gave it up. */
  public enum Score {
    FIRST,
    SECOND,
    DRAW,
    NEITHER
  }

  public static MatchResult of(Archive.Summary match, int firstSeat) {
    Outcome outcome = match.outcome();
    Integer winner = outcome.winner();
    Score undecided =
        outcome.reason() == Reason.ABORTED || outcome.left().size() == 2
            ? Score.NEITHER
            : Score.DRAW;
    return new MatchResult(
        match.header().id(),
        match.header().table(),
        winner == null ? undecided : winner == firstSeat ? Score.FIRST : Score.SECOND,
        outcome.reason(),
        match.acted().contains(firstSeat),
        match.acted().contains(1 - firstSeat),
        match.conduct() == null
            ? null
            : List.of(match.conduct().get(firstSeat), match.conduct().get(1 - firstSeat)));
  }

  public static MatchResult walkover(boolean firstIsIn, boolean secondIsIn) {
    Score score = firstIsIn ? Score.FIRST : secondIsIn ? Score.SECOND : Score.NEITHER;
    return new MatchResult(Ids.NONE, Ids.NONE, score, Reason.FORFEIT, false, false, null);
  }

  public boolean isWalkover() {
    return match == Ids.NONE;
  }

  boolean timedOut(boolean ofFirst) {
    return reason == Reason.TIMEOUT && halves(ofFirst) == 0;
  }

  public Conduct conductOf(boolean ofFirst) {
    if (conduct != null) {
      return conduct.get(ofFirst ? 0 : 1);
    }
    return timedOut(ofFirst) ? Conduct.TIMEOUT : Conduct.NONE;
  }

  /** In half points. */
  public int halves(boolean ofFirst) {
    return switch (score) {
      case FIRST -> ofFirst ? 2 : 0;
      case SECOND -> ofFirst ? 0 : 2;
      case DRAW -> 1;
      case NEITHER -> 0;
    };
  }
}
