package parlor.contest.stats;

/** The logistic Elo scale, on which a lead of 400 scores ten points to one. */
public final class Elo {
  private Elo() {}

  /** Infinite for a score of 0 or 1. */
  public static double ofScore(double score) {
    return 400 * Math.log10(score / (1 - score));
  }

  public static double toScore(double elo) {
    return 1 / (1 + Math.pow(10, -elo / 400));
  }
}
