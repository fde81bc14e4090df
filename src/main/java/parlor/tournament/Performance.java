package parlor.tournament;

import parlor.match.conduct.Conduct;

/**
 * What one player did in some matches. Duels, leagues and tournaments all count by this.
 *
 * @param losses the matches that an opponent won
 */
public record Performance(int wins, int draws, int losses, Conduct conduct) {
  public static final Performance NONE = new Performance(0, 0, 0, Conduct.NONE);

  public static Performance in(MatchResult result, boolean ofFirst) {
    int halves = result.halves(ofFirst);
    return new Performance(
        halves == 2 ? 1 : 0,
        halves == 1 ? 1 : 0,
        result.halves(!ofFirst) == 2 ? 1 : 0,
        result.conductOf(ofFirst));
  }

  public Performance plus(Performance other) {
    return new Performance(
        wins + other.wins, draws + other.draws, losses + other.losses, conduct.plus(other.conduct));
  }

  /** The score in half points. */
  public int halves() {
    return 2 * wins + draws;
  }

  Performance unscored() {
    return new Performance(0, 0, losses, conduct);
  }
}
