package parlor.tournament;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The shape of one round of a knockout. Everyone plays, at the fewest tables that hold them. Only
 * if those would be too small are the tables full, and the rest have a bye.
 *
 * @param seated how many play, spread evenly over the tables
 * @param places how many go on from each table
 */
public record KnockoutRound(int tables, int seated, int places) {
  /** What a knockout has from some round on. */
  private record Course(KnockoutRound first, int rounds, int byes, int emptySeats) {
    /** Where nothing else decides, more go on, so that less is left to luck. */
    static final Comparator<Course> BEST_FIRST =
        Comparator.comparingInt(Course::byes)
            .thenComparingInt(Course::emptySeats)
            .thenComparingInt(course -> -course.first.places);
  }

  /** For a field of two or more. */
  public static KnockoutRound of(int field, TournamentSetup setup) {
    return course(field, setup).first;
  }

  /** How many rounds leave one of this field. */
  public static int count(int field, TournamentSetup setup) {
    return field < 2 ? 0 : course(field, setup).rounds;
  }

  /** Up to half of a full table go on, or more if the next round would lack players. */
  private static Course course(int field, TournamentSetup setup) {
    int seats = setup.seats();
    if (field <= seats) {
      return new Course(new KnockoutRound(1, field, 1), 1, 0, seats - field);
    }
    // A game for pairs is another game than the one that was asked for.
    int smallest = Math.max(setup.fewestSeats(), Math.min(3, seats));
    int tables = Math.min((field + seats - 1) / seats, field / smallest);
    int seated = Math.min(field, tables * seats);
    int byes = field - seated;
    int fewest = Math.max(1, (smallest - byes + tables - 1) / tables);
    int most = Math.max(fewest, Math.min(seats / 2, seated / tables - 1));
    return IntStream.rangeClosed(fewest, most)
        .mapToObj(
            places -> {
              Course rest = course(byes + tables * places, setup);
              return new Course(
                  new KnockoutRound(tables, seated, places),
                  1 + rest.rounds,
                  byes + rest.byes,
                  tables * seats - seated + rest.emptySeats);
            })
        .min(Course.BEST_FIRST)
        .orElseThrow();
  }
}
