package parlor.tournament.pairing;

import static org.apache.commons.lang3.ArrayUtils.swap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;

/**
 * Draws one Swiss round for three or more seats. It begins with tables by score, and has entrants
 * trade places while that avoids repeated meetings, or else narrows the gaps in score.
 */
final class SwissTables {
  /** Divided by the field and the seats, this is how often it begins again from a shaken draw. */
  private static final int SHAKES = 4_096;

  /** By two places in the field: what it costs to seat them together. */
  private final long[][] costs;

  private final int size;

  private SwissTables(Tournament tournament, List<Standings.Row> field, int size) {
    this.size = size;
    Meetings meetings = new Meetings(tournament);
    long widest = (long) field.get(0).halves() - field.get(field.size() - 1).halves();
    long repeat = widest * widest * field.size() * size + 1;
    costs = new long[field.size()][field.size()];
    for (int one = 0; one < field.size(); one++) {
      for (int other = 0; other < field.size(); other++) {
        long gap = (long) field.get(one).halves() - field.get(other).halves();
        int met = meetings.between(field.get(one).entrant(), field.get(other).entrant());
        costs[one][other] = one == other ? 0 : met * repeat + gap * gap;
      }
    }
  }

  /** None, if too few are left for the game. Too few for a full table play at a smaller one. */
  static List<Pairing> nextRound(Tournament tournament) {
    List<Standings.Row> all = Standings.stillIn(tournament);
    if (all.size() < tournament.setup().fewestSeats()) {
      return List.of();
    }
    int size = Math.min(all.size(), tournament.setup().seats());
    List<Standings.Row> resting = resting(tournament, all, all.size() % size);
    List<Standings.Row> field = all.stream().filter(row -> !resting.contains(row)).toList();
    int[] order = new SwissTables(tournament, field, size).search(byScore(field, size));
    SeatBalance seats = new SeatBalance(tournament);
    return Stream.concat(
            IntStream.range(0, field.size() / size)
                .mapToObj(
                    table ->
                        Arrays.stream(order, table * size, (table + 1) * size).sorted().toArray())
                .sorted(Comparator.comparingInt(places -> places[0]))
                .map(places -> IntStream.of(places).mapToObj(at -> field.get(at).entrant()))
                .map(table -> seats.seat(table.toList(), 1)),
            resting.stream().map(row -> Pairing.bye(row.entrant())))
        .toList();
  }

  /** The lowest of those with the fewest byes. A newcomer came to play, and is the last of them. */
  private static List<Standings.Row> resting(
      Tournament tournament, List<Standings.Row> field, int count) {
    Meetings meetings = new Meetings(tournament);
    return IntStream.range(0, field.size())
        .mapToObj(place -> field.get(field.size() - 1 - place))
        .sorted(
            Comparator.comparing((Standings.Row row) -> meetings.isNewcomer(row.entrant()))
                .thenComparingInt(Standings.Row::byes))
        .limit(count)
        .toList();
  }

  /** The places, table after table. Tables that all have one score share out its best seeds. */
  private static int[] byScore(List<Standings.Row> field, int size) {
    List<Integer> order = new ArrayList<>();
    while (order.size() < field.size()) {
      int first = order.size();
      int score = field.get(first).halves();
      long level = field.stream().skip(first).filter(row -> row.halves() == score).count();
      int tables = Math.max(1, (int) level / size);
      for (int at = 0; at < tables * size; at++) {
        order.add(first + at / size + at % size * tables);
      }
    }
    return order.stream().mapToInt(place -> place).toArray();
  }

  private int[] search(int[] start) {
    SplittableRandom random = new SplittableRandom(0);
    int[] best = descend(start);
    for (int left = SHAKES / start.length / size; left > 0; left--) {
      int[] shaken = best.clone();
      for (int trade = 0; trade < size; trade++) {
        swap(shaken, random.nextInt(shaken.length), random.nextInt(shaken.length));
      }
      best = cost(descend(shaken)) < cost(best) ? shaken : best;
    }
    return best;
  }

  /** Changes the order until no trade improves it. */
  private int[] descend(int[] order) {
    boolean traded = true;
    while (traded) {
      traded = false;
      for (int one = 0; one < order.length; one++) {
        for (int other = (one / size + 1) * size; other < order.length; other++) {
          if (change(order, one, order[other]) + change(order, other, order[one]) < 0) {
            swap(order, one, other);
            traded = true;
          }
        }
      }
    }
    return order;
  }

  /** What it adds to the cost if this place in the order is given to another. */
  private long change(int[] order, int at, int coming) {
    long change = 0;
    for (int mate = at / size * size; mate < (at / size + 1) * size; mate++) {
      change += mate == at ? 0 : costs[coming][order[mate]] - costs[order[at]][order[mate]];
    }
    return change;
  }

  private long cost(int[] order) {
    long cost = 0;
    for (int at = 0; at < order.length; at++) {
      for (int mate = at / size * size; mate < at; mate++) {
        cost += costs[order[at]][order[mate]];
      }
    }
    return cost;
  }
}
