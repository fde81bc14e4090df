package parlor.tournament;

import static java.util.Objects.requireNonNull;

import parlor.match.Plan;

/**
 * Names one match of a tournament, a league or a duel. Rounds count from 1, boards and matches from
 * 0.
 */
public record Fixture(String tournament, int round, int board, int match) {
  /** That of such a match's table. */
  public static Fixture of(Plan plan) {
    String[] parts = requireNonNull(plan.key()).split("/", -1);
    return new Fixture(
        parts[0],
        Integer.parseInt(parts[1]),
        Integer.parseInt(parts[2]),
        Integer.parseInt(parts[3]));
  }

  public String key() {
    return tournament + "/" + round + "/" + board + "/" + match;
  }

  /** Where one of so many sides sits. In each match everyone moves down a seat. */
  public int seatOf(int side, int sides) {
    return Math.floorMod(side - match, sides);
  }
}
