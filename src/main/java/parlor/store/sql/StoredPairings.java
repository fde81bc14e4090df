package parlor.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.game.Reason;
import parlor.match.conduct.Conduct;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;

/** Reads a pairing's row, which up to format 5 told of a first and a second entrant. */
final class StoredPairings {
  /** How each of those rows begins. */
  private static final byte[] PAIR = "{\"first\":".getBytes(UTF_8);

  private StoredPairings() {}

  /** A negative number stands for nobody. */
  private record Pair(int first, int second, List<PairResult> results, @Nullable Integer lot) {
    Pairing pairing() {
      return new Pairing(
          Stream.of(first, second).filter(entrant -> entrant >= 0).toList(),
          1,
          results.stream().map(PairResult::result).toList(),
          List.of(),
          Stream.ofNullable(lot).toList());
    }
  }

  private enum Score {
    FIRST(1, 2),
    SECOND(2, 1),
    DRAW(1, 1),
    NEITHER(MatchResult.UNPLACED, MatchResult.UNPLACED);

    private final int firstRank;
    private final int secondRank;

    Score(int firstRank, int secondRank) {
      this.firstRank = firstRank;
      this.secondRank = secondRank;
    }
  }

  private record PairResult(
      long match,
      long table,
      Score score,
      Reason reason,
      boolean firstActed,
      boolean secondActed,
      @Nullable List<Conduct> conduct) {
    MatchResult result() {
      return new MatchResult(
          match,
          table,
          reason,
          List.of(side(0, score.firstRank, firstActed), side(1, score.secondRank, secondActed)));
    }

    private MatchResult.Placing side(int side, int rank, boolean acted) {
      boolean left = rank != 1 && reason != Reason.NORMAL && reason != Reason.ABORTED;
      return MatchResult.Placing.of(
          rank, acted, left ? reason : null, conduct == null ? null : conduct.get(side));
    }
  }

  static Pairing read(byte[] json) {
    return Arrays.equals(json, 0, PAIR.length, PAIR, 0, PAIR.length)
        ? StoredJson.read(json, Pair.class).pairing()
        : StoredJson.read(json, Pairing.class);
  }
}
