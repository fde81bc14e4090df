package parlor.game;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Who is placed where. Whoever goes out, for whatever reason, takes the lowest place still open, so
 * nobody gains by leaving. The rules place those who stay, and those who go out together.
 *
 * @param outAt for each seat that is out, a number that is higher the later it went
 */
public record Placings(int seats, Map<Integer, Integer> outAt) {
  /** At the start of a match in which everyone takes part. */
  public static Placings of(int seats) {
    return new Placings(seats, Map.of());
  }

  /** One for each opponent placed below this seat, and a half for each tie. */
  public static double points(List<Integer> ranks, int seat) {
    return halfPoints(ranks, seat) / 2.0;
  }

  /** Twice the {@link #points}, for sums that must be exact. */
  public static int halfPoints(List<Integer> ranks, int seat) {
    return IntStream.range(0, ranks.size())
        .filter(other -> other != seat)
        .map(other -> halfPoints(ranks, seat, other))
        .sum();
  }

  /** Those against one opponent: 2, 1 or 0. */
  public static int halfPoints(List<Integer> ranks, int seat, int opponent) {
    return 1 + Integer.signum(ranks.get(opponent) - ranks.get(seat));
  }

  /**
   * What the result between two of a match's players tells, as a share of a match of two. One
   * player's results all come from one performance, so among equals their sum varies (players + 1)
   * / 3 times as much as that of separate matches.
   */
  public static double pairWeight(int players) {
    return 3.0 / (players + 1);
  }

  /** Once these seats have gone out together. */
  public Placings without(Collection<Integer> gone) {
    if (gone.isEmpty()) {
      return this;
    }
    Map<Integer, Integer> more = new HashMap<>(outAt);
    gone.forEach(seat -> more.putIfAbsent(seat, outAt.size()));
    return new Placings(seats, Map.copyOf(more));
  }

  /** Of a seat that is out of a match that goes on. */
  public int rankOfOut(int seat) {
    return Ranks.by(seats, lastOutFirst()).get(seat);
  }

  private Comparator<Integer> lastOutFirst() {
    return comparingInt((Integer seat) -> outAt.getOrDefault(seat, seats)).reversed();
  }

  /**
   * By seat, if the match ends now: 1 is best, and ties share a rank, as in 1, 2, 2, 4. The winner
   * is first alone, and without one the first place is shared.
   *
   * @param left the seats whose leaving ends it
   * @param byRules the ranks that the rules gave, if any
   */
  public List<Integer> ranksAtEnd(
      @Nullable Integer winner,
      Reason reason,
      List<Integer> left,
      @Nullable List<Integer> byRules) {
    return reason == Reason.ABORTED
        ? Collections.nCopies(seats, 1)
        : without(left).ranks(winner, byRules);
  }

  private List<Integer> ranks(@Nullable Integer winner, @Nullable List<Integer> byRules) {
    Comparator<Integer> order =
        Comparator.<Integer, Boolean>comparing(seat -> !seat.equals(winner))
            .thenComparing(lastOutFirst())
            .thenComparingInt(seat -> byRules == null ? 0 : byRules.get(seat));
    List<Integer> ranks = Ranks.by(seats, order);
    return winner == null && Collections.frequency(ranks, 1) == 1
        ? ranks.stream().map(rank -> rank == 2 ? 1 : rank).toList()
        : ranks;
  }
}
