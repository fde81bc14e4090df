package parlor.rating;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A Glicko-2 rating, by Mark Glickman's "Example of the Glicko-2 system". */
public record Glicko(double rating, double deviation, double volatility) {
  public static final Glicko NEW = new Glicko(1500, 350, 0.06);

  private static final double SETTLED_DEVIATION = 110;
  private static final double SCALE = 173.7178;
  private static final double TAU = 0.5;
  private static final double TOLERANCE = 1e-6;

  /**
   * With one match to a period, a rating's own noise reads as change and raises the volatility,
   * which adds to the noise. This bound keeps the deviation of evenly matched players under 70.
   */
  private static final double MAX_VOLATILITY = 0.07;

  /** A match against this opponent, with a score of 1, 0.5 or 0. */
  public record Played(Glicko opponent, double score) {}

  boolean isProvisional() {
    return deviation > SETTLED_DEVIATION;
  }

  /** After one rating period with these matches, of which there is at least one. */
  public Glicko after(List<Played> matches) {
    return after(matches, 1);
  }

  /** The same, where each tells only this share of what a match of its own would. */
  public Glicko after(List<Played> matches, double share) {
    double information = 0;
    double surprise = 0;
    for (Played match : matches) {
      double doubt = match.opponent().deviation() / SCALE;
      double weight = 1 / Math.sqrt(1 + 3 * doubt * doubt / (Math.PI * Math.PI));
      double expected = 1 / (1 + Math.exp(-weight * (rating - match.opponent().rating()) / SCALE));
      information += share * weight * weight * expected * (1 - expected);
      surprise += share * weight * (match.score() - expected);
    }
    double variance = Math.pow(deviation / SCALE, 2);
    double newVolatility =
        Math.min(MAX_VOLATILITY, volatility(variance + 1 / information, surprise / information));
    // Nobody is less known than a newcomer, however little their matches tell.
    double grown =
        Math.min(
            variance + newVolatility * newVolatility,
            Math.pow(NEW.deviation / SCALE, 2) + NEW.volatility * NEW.volatility);
    double newVariance = 1 / (1 / grown + information);
    return new Glicko(
        rating + SCALE * newVariance * surprise, SCALE * Math.sqrt(newVariance), newVolatility);
  }

  /** The paper's step 5: the Illinois method, on the logarithm of the squared volatility. */
  private double volatility(double spread, double improvement) {
    double start = Math.log(volatility * volatility);
    double excess = improvement * improvement - spread;
    DoubleUnaryOperator f =
        x ->
            Math.exp(x) * (excess - Math.exp(x)) / (2 * Math.pow(spread + Math.exp(x), 2))
                - (x - start) / (TAU * TAU);
    double a = start;
    double b = excess > 0 ? Math.log(excess) : start - TAU;
    while (excess <= 0 && f.applyAsDouble(b) < 0) {
      b -= TAU;
    }
    double atA = f.applyAsDouble(a);
    double atB = f.applyAsDouble(b);
    while (Math.abs(b - a) > TOLERANCE) {
      double c = a + (a - b) * atA / (atB - atA);
      double atC = f.applyAsDouble(c);
      if (atC * atB <= 0) {
        a = b;
        atA = atB;
      } else {
        atA /= 2;
      }
      b = c;
      atB = atC;
    }
    return Math.exp(a / 2);
  }
}
