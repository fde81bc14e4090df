package parlor.tournament.pairing;

import static org.apache.commons.lang3.ArrayUtils.shuffle;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The circle method for larger tables: each round is the first, with all moved on round a circle.
 * Any two meet equally often if the first round's tables have each distance equally often. If the
 * field fills its tables one entrant stays off the circle, and else one sits out in each round.
 */
record CyclicDraw(int entrants, int seats) {
  private static final int TRIES = 50_000;

  /** Everyone has as many tables as opponents. Most fields have no such draw. */
  Optional<List<List<List<Integer>>>> find() {
    int[] first = IntStream.range(0, entrants).toArray();
    Random random = new Random(0);
    for (int left = entrants % seats > 1 ? 0 : TRIES; left > 0; left--) {
      shuffle(first, random);
      if (isBalanced(first)) {
        return Optional.of(IntStream.range(0, circle()).mapToObj(by -> moved(first, by)).toList());
      }
    }
    return Optional.empty();
  }

  private int circle() {
    return entrants % seats == 0 ? entrants - 1 : entrants;
  }

  /** The count of all distances is right, so none has too few unless another has too many. */
  private boolean isBalanced(int[] order) {
    int circle = circle();
    int[] distances = new int[circle];
    for (int at = 0; at < entrants - entrants % seats; at++) {
      for (int mate = at - at % seats; mate < at - at % seats + seats; mate++) {
        if (mate != at
            && Math.max(order[at], order[mate]) < circle
            && ++distances[Math.floorMod(order[at] - order[mate], circle)] == seats) {
          return false;
        }
      }
    }
    return true;
  }

  private List<List<Integer>> moved(int[] order, int by) {
    return IntStream.range(0, entrants / seats)
        .mapToObj(
            table ->
                Arrays.stream(order, table * seats, (table + 1) * seats)
                    .mapToObj(entrant -> entrant < circle() ? (entrant + by) % circle() : entrant)
                    .toList())
        .toList();
  }
}
