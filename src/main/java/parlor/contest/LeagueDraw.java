package parlor.contest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import parlor.tournament.pairing.RoundRobin;

/**
 * The tables of a league for three or more. It is stored, since a draw for a field that has changed
 * would have other tables, and all games would be played again.
 *
 * @param issued how many tables have ever been drawn
 */
record LeagueDraw(int issued, List<DrawnTable> tables) {
  static final LeagueDraw NONE = new LeagueDraw(0, List.of());

  /**
   * Some bots that play together.
   *
   * @param id counts from 1, and is never used again
   * @param bots by their numbers
   */
  record DrawnTable(int id, List<Integer> bots) {}

  /**
   * For these bots. A changed one takes over its tables, those of one that has gone are dropped,
   * and more are drawn until all meet evenly again.
   *
   * @param successor gives for the number of an earlier bot that of today's, if there is one
   */
  LeagueDraw of(List<Integer> field, int seats, IntFunction<@Nullable Integer> successor) {
    int last = issued;
    List<DrawnTable> kept = new ArrayList<>();
    for (DrawnTable table : tables) {
      List<Integer> bots =
          table.bots().stream().map(successor::apply).filter(Objects::nonNull).toList();
      if (bots.size() == seats) {
        kept.add(bots.equals(table.bots()) ? table : new DrawnTable(++last, bots));
      }
    }
    List<Integer> entrants = field.stream().sorted(Comparator.naturalOrder()).toList();
    long seated = kept.stream().flatMap(table -> table.bots().stream()).distinct().count();
    if (kept.size() < tables.size() || seated < entrants.size()) {
      List<List<Integer>> past =
          kept.stream()
              .map(table -> table.bots().stream().map(entrants::indexOf).toList())
              .toList();
      for (List<List<Integer>> round : RoundRobin.drawOn(entrants.size(), seats, past)) {
        for (List<Integer> table : round) {
          kept.add(new DrawnTable(++last, table.stream().map(entrants::get).toList()));
        }
      }
    }
    return new LeagueDraw(last, List.copyOf(kept));
  }
}
