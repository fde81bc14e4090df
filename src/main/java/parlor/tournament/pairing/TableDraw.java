package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Draws a round robin for tables of three or more. Every table is full, all play at equally many,
 * and everyone meets everyone. A perfectly even draw exists for few fields, so it searches for the
 * most even one that is short. The same question always gets the same answer.
 */
final class TableDraw {
  /** For a field of up to so many, it first looks for a draw in which all meet equally often. */
  private static final int EXACT_FIELD = 16;

  /** A field of up to so many may be drawn longer, to meet more evenly. */
  private static final int SMALL_FIELD = 32;

  private final int entrants;
  private final int seats;
  private final List<List<Integer>> past;
  private final int[] played;

  private TableDraw(int entrants, int seats, List<List<Integer>> past) {
    this.entrants = entrants;
    this.seats = seats;
    this.past = past;
    played = new int[entrants];
    past.forEach(table -> table.forEach(entrant -> played[entrant]++));
  }

  /**
   * The rounds to come, each as its tables, and each of those as its entrants by seat.
   *
   * @param entrants at least as many as the seats
   * @param fewest tables for each
   * @param mayLengthen whether it may take more than it must, to be more even
   * @param past the tables so far, which were full too
   */
  static List<List<List<Integer>>> of(
      int entrants, int seats, int fewest, boolean mayLengthen, List<List<Integer>> past) {
    TableDraw draw = new TableDraw(entrants, seats, past);
    int least = draw.possible(fewest);
    // An exact draw is worth as many matches as two seats would take: two against everyone.
    return SeatColouring.of(
        draw.exact(least, mayLengthen ? 2 * (entrants - 1) : least)
            .orElseGet(() -> draw.search(least, mayLengthen && entrants <= SMALL_FIELD).rounds()),
        seats);
  }

  private Optional<List<List<List<Integer>>>> exact(int least, int most) {
    return IntStream.rangeClosed(least, entrants > EXACT_FIELD ? 0 : most)
        .filter(each -> each * (seats - 1) % (entrants - 1) == 0 && possible(each) == each)
        .mapToObj(this::exactWith)
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<List<List<List<Integer>>>> exactWith(int each) {
    MeetingSearch search = new MeetingSearch(entrants, seats, past, rounds(each)).run();
    if (search.spread() == 0) {
      return Optional.of(search.rounds());
    }
    return past.isEmpty() && each == entrants - 1
        ? new CyclicDraw(entrants, seats).find()
        : Optional.empty();
  }

  private MeetingSearch search(int least, boolean mayLengthen) {
    MeetingSearch best = null;
    int each = least;
    while (best == null || (mayLengthen && each <= worthwhile(best) * least)) {
      MeetingSearch search = new MeetingSearch(entrants, seats, past, rounds(each)).run();
      if (search.strangers() == 0 && (best == null || search.spread() < best.spread())) {
        best = search;
      }
      // The last strangers are the hardest to bring together.
      each = possible(each + 1 + each / 16 + 3 * search.strangers() / (entrants * (seats - 1)));
    }
    return best;
  }

  /** How many times the shortest length a more even draw than this one is worth. */
  private static int worthwhile(MeetingSearch found) {
    return found.spread() <= 1 ? 0 : Math.min(found.spread(), 3);
  }

  /** The fewest tables for each entrant, from so many on, that can all be full. */
  private int possible(int from) {
    int most = IntStream.of(played).max().orElseThrow();
    int fewest = IntStream.of(played).min().orElseThrow();
    int each = Math.max(from, most);
    while (entrants * each % seats != 0 || each - fewest > tablesLeft(each)) {
      each++;
    }
    return each;
  }

  private int tablesLeft(int each) {
    return entrants * each / seats - past.size();
  }

  /** Who plays in each of the fewest rounds that give everyone so many tables in all. */
  private List<List<Integer>> rounds(int each) {
    int[] due = Arrays.stream(played).map(count -> each - count).toArray();
    int tables = tablesLeft(each);
    int atOnce = entrants / seats;
    List<List<Integer>> rounds = new ArrayList<>();
    for (int left = Math.max(IntStream.of(due).max().orElseThrow(), (tables + atOnce - 1) / atOnce);
        left > 0;
        left--) {
      int now = (tables + left - 1) / left;
      List<Integer> playing =
          IntStream.range(0, entrants)
              .boxed()
              .sorted(Comparator.comparingInt(entrant -> -due[entrant]))
              .limit((long) now * seats)
              .toList();
      playing.forEach(entrant -> due[entrant]--);
      tables -= now;
      rounds.add(playing);
    }
    return rounds;
  }
}
