package parlor.testing;

import java.util.stream.IntStream;
import parlor.game.Reason;
import parlor.tournament.MatchResult;

/** Made-up results of tournament matches. */
public final class Results {
  public static final MatchResult FIRST = ranked(1, 2);
  public static final MatchResult SECOND = ranked(2, 1);
  public static final MatchResult DRAW = ranked(1, 1);

  private Results() {}

  /** One that was played out, with these ranks by side. */
  public static MatchResult ranked(int... ranks) {
    return new MatchResult(
        1,
        1,
        Reason.NORMAL,
        IntStream.of(ranks)
            .mapToObj(rank -> MatchResult.Placing.of(rank, true, null, null))
            .toList());
  }

  /** One in which nobody acted, and all but the first lost on time. */
  public static MatchResult timedOut(int... ranks) {
    return new MatchResult(
        1,
        1,
        Reason.TIMEOUT,
        IntStream.of(ranks)
            .mapToObj(
                rank ->
                    MatchResult.Placing.of(rank, false, rank == 1 ? null : Reason.TIMEOUT, null))
            .toList());
  }
}
