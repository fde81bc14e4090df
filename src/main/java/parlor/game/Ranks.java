package parlor.game;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Ranks by seat: 1 is best, and ties share a rank, as in 1, 2, 2, 4. */
public final class Ranks {
  private Ranks() {}

  /** From an order of the seats, best first. */
  public static List<Integer> by(int seats, Comparator<Integer> order) {
    return IntStream.range(0, seats)
        .mapToObj(
            seat ->
                1
                    + (int)
                        IntStream.range(0, seats)
                            .filter(other -> order.compare(other, seat) < 0)
                            .count())
        .toList();
  }

  /** Higher is better. */
  public static List<Integer> ofScores(List<Number> scores) {
    // Adding zero makes -0.0 equal to 0.0.
    return by(
        scores.size(),
        Comparator.comparingDouble((Integer seat) -> scores.get(seat).doubleValue() + 0.0)
            .reversed());
  }
}
