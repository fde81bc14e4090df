package parlor.testing;

import java.util.List;
import java.util.Random;
import parlor.game.Ranks;

/** Simulates matches between players of known strength. */
public final class Strengths {
  private Strengths() {}

  /** With noise of Gumbel's kind, under which any two finish as their Elo difference says. */
  public static List<Integer> ranks(List<Double> elos, Random random) {
    return Ranks.ofScores(
        elos.stream()
            .<Number>map(elo -> elo * Math.log(10) / 400 - Math.log(-Math.log(random.nextDouble())))
            .toList());
  }
}
