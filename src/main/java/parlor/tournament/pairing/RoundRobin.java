package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.List;
import parlor.tournament.Pairing;

/** Pairs by the circle method: in each round, the two numbers of every pair have the same sum. */
final class RoundRobin {
  private RoundRobin() {}

  /** Rounds count from 0. */
  static List<Pairing> round(int entrants, int round) {
    int circle = entrants % 2 == 1 ? entrants : entrants - 1;
    List<Pairing> pairings = new ArrayList<>();
    for (int step = 1; step <= circle / 2; step++) {
      int ahead = (round + step) % circle;
      int behind = (round - step + circle) % circle;
      // Each entrant takes each step once ahead and once behind, so their sides even out.
      pairings.add(step % 2 == 1 ? Pairing.of(ahead, behind) : Pairing.of(behind, ahead));
    }
    if (circle == entrants) {
      pairings.add(Pairing.bye(round));
    } else {
      pairings.add(round % 2 == 0 ? Pairing.of(round, circle) : Pairing.of(circle, round));
    }
    return List.copyOf(pairings);
  }
}
