package parlor.contest.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * How the pairs of games ended, and what that says about A's true score. The two games of a pair
 * share their luck, so the pair is the sample.
 *
 * <p>Everything follows from one likelihood, which assumes nothing of how often games are drawn. It
 * needs no sample variance, so it also holds when every pair ends alike.
 *
 * @param counts the pairs in which A got 0, ½, 1, 1½ and 2 points
 */
public record PairResults(List<Integer> counts) {
  public static final PairResults NONE = new PairResults(List.of(0, 0, 0, 0, 0));

  private static final double MAX_HALF_POINTS = 4;

  /**
   * Half of 3.84, below which a chi-squared value with one degree of freedom is 95% of the time.
   */
  private static final double SHORTFALL_AT_95 = 1.9207;

  /** Widens the interval of a small sample about as much as Student's t does. */
  private static final double FEW_PAIRS = 2.5;

  private static final int HALVINGS = 40;

  public PairResults plus(int halfPoints) {
    List<Integer> more = new ArrayList<>(counts);
    more.set(halfPoints, more.get(halfPoints) + 1);
    return new PairResults(List.copyOf(more));
  }

  public int size() {
    return counts.stream().mapToInt(Integer::intValue).sum();
  }

  /** A's share of the points, from 0 to 1; a half before any game. */
  public double score() {
    double total = 0;
    for (int halves = 0; halves < counts.size(); halves++) {
      total += counts.get(halves) * halves / MAX_HALF_POINTS;
    }
    return size() == 0 ? 0.5 : total / size();
  }

  /** The ends of the score's 95% interval. */
  public double lowScore() {
    return size() == 0 || score() == 0 ? 0 : boundary(score(), 0, this::isPlausible);
  }

  public double highScore() {
    return size() == 0 || score() == 1 ? 1 : boundary(score(), 1, this::isPlausible);
  }

  private boolean isPlausible(double trueScore) {
    return evidenceAgainst(trueScore) < SHORTFALL_AT_95;
  }

  /** Without the discount, the interval of ten pairs would cover the truth only 90% of the time. */
  private double evidenceAgainst(double trueScore) {
    return shortfall(trueScore) * size() / (size() + FEW_PAIRS);
  }

  /** The likelihood of superiority: how sure it is that A's true score is above a half. */
  public double superiority() {
    return Erfc.value(Math.copySign(Math.sqrt(evidenceAgainst(0.5)), 0.5 - score())) / 2;
  }

  /**
   * The log of how much less likely these pairs are, at best, if A's true score is this one and not
   * the one seen. The best chances for the five outcomes are the seen ones, each divided by {@code
   * 1 + tilt * (outcome - trueScore)}, with the tilt at which this sum peaks.
   */
  public double shortfall(double trueScore) {
    double tilt = boundary(-1 / (1 - trueScore), 1 / trueScore, at -> slope(at, trueScore) > 0);
    double sum = 0;
    for (int halves = 0; halves < counts.size(); halves++) {
      if (counts.get(halves) > 0) {
        sum += counts.get(halves) * Math.log1p(tilt * (halves / MAX_HALF_POINTS - trueScore));
      }
    }
    return Math.max(0, sum);
  }

  private double slope(double tilt, double trueScore) {
    double slope = 0;
    for (int halves = 0; halves < counts.size(); halves++) {
      double off = halves / MAX_HALF_POINTS - trueScore;
      slope += counts.get(halves) * off / (1 + tilt * off);
    }
    return slope;
  }

  /** Where a condition stops holding, on the way from one number to another. */
  private static double boundary(double from, double to, DoublePredicate holds) {
    double inside = from;
    double outside = to;
    for (int step = 0; step < HALVINGS; step++) {
      double middle = (inside + outside) / 2;
      if (holds.test(middle)) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    return (inside + outside) / 2;
  }
}
