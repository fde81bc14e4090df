package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** How often each entrant has had each seat. */
final class SeatBalance {
  private final int[][] taken;
  private final int games;

  SeatBalance(Tournament tournament) {
    taken = new int[tournament.entrants().size()][tournament.setup().seats()];
    games = tournament.setup().gamesPerPairing();
    for (List<Pairing> round : tournament.rounds()) {
      for (Pairing pairing : round) {
        for (int match = 0; match < pairing.results().size(); match++) {
          List<Integer> seats = pairing.seats(match);
          IntStream.range(0, seats.size()).forEach(seat -> taken[seats.get(seat)][seat]++);
        }
      }
    }
  }

  /** With two seats: how far off balance one of these is, in the way that a pairing would push. */
  int clash(int one, int other) {
    int own = taken[one][0] - taken[one][1];
    int others = taken[other][0] - taken[other][1];
    return own * others > 0 ? Math.min(Math.abs(own), Math.abs(others)) : 0;
  }

  Pairing pair(int one, int other) {
    return seat(List.of(one, other), 1);
  }

  /** Two trade seats wherever that gives them ones that they have had less often. */
  Pairing seat(List<Integer> entrants, int places) {
    List<Integer> order = new ArrayList<>(entrants);
    int size = order.size();
    boolean traded = true;
    while (traded) {
      traded = false;
      for (int side = 0; side < size; side++) {
        for (int other = 0; other < side; other++) {
          if (cost(order.get(side), other, size) + cost(order.get(other), side, size)
              < cost(order.get(side), side, size) + cost(order.get(other), other, size)) {
            Collections.swap(order, side, other);
            traded = true;
          }
        }
      }
    }
    return Pairing.of(order, places);
  }

  /** How often they have had the seats that this side gets once more than the others. */
  private int cost(int entrant, int side, int size) {
    return IntStream.range(0, games % size)
        .map(match -> taken[entrant][Math.floorMod(side - match, size)])
        .sum();
  }
}
