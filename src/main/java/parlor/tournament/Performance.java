package parlor.tournament;

import parlor.match.conduct.Conduct;

/**
 * What one player did in some matches. Duels, leagues and tournaments all count by this.
 *
 * @param wins the matches in which they were first alone
 * @param draws those in which they shared the first place
 * @param losses those in which an opponent was placed above them
 * @param halves the score in half points
 */
public record Performance(int wins, int draws, int losses, int halves, Conduct conduct) {
  public static final Performance NONE = new Performance(0, 0, 0, 0, Conduct.NONE);

  public static Performance in(MatchResult result, int side) {
    boolean first = result.side(side).rank() == 1;
    boolean won = result.isWonBy(side);
    return new Performance(
        won ? 1 : 0,
        first && !won ? 1 : 0,
        !first && result.counts() ? 1 : 0,
        result.halves(side),
        result.side(side).conduct());
  }

  public Performance plus(Performance other) {
    return new Performance(
        wins + other.wins,
        draws + other.draws,
        losses + other.losses,
        halves + other.halves,
        conduct.plus(other.conduct));
  }

  /** Those that counted. */
  public int matches() {
    return wins + draws + losses;
  }

  Performance unscored() {
    return new Performance(0, 0, losses, 0, conduct);
  }
}
