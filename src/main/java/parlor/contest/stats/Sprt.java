package parlor.contest.stats;

/**
 * A sequential probability ratio test: is A's lead {@code elo0} or {@code elo1}? If it is either,
 * the test names the other 5% of the time.
 */
public record Sprt(double elo0, double elo1) {
  public static final int MAX_ELO = 1000;

  /** Wald's bound for both error rates at 5%. */
  public static final double BOUND = Math.log(0.95 / 0.05);

  public Sprt {
    if (!(-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO)) {
      throw new IllegalArgumentException(elo0 + " must be below " + elo1);
    }
  }

  /** From {@code 0,50} or {@code [0, 50]}, or an {@link IllegalArgumentException}. */
  public static Sprt parse(String text) {
    String[] bounds = text.replaceAll("^\\s*\\[|]\\s*$", "").split(",", -1);
    if (bounds.length != 2) {
      throw new IllegalArgumentException(text + " is not two numbers");
    }
    return new Sprt(Double.parseDouble(bounds[0]), Double.parseDouble(bounds[1]));
  }

  /** The log-likelihood ratio: above zero, the pairs speak for {@code elo1}. */
  public double llr(PairResults pairs) {
    return pairs.shortfall(Elo.toScore(elo0)) - pairs.shortfall(Elo.toScore(elo1));
  }

  public DuelVerdict verdict(PairResults pairs) {
    double llr = llr(pairs);
    if (Math.abs(llr) < BOUND) {
      return DuelVerdict.UNDECIDED;
    }
    return llr > 0 ? DuelVerdict.PASSED : DuelVerdict.FAILED;
  }
}
