package parlor.tournament.pairing;

import java.util.List;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** How much more often each entrant has moved first than second. */
final class SideBalance {
  private final int[] surplus;

  SideBalance(Tournament tournament) {
    surplus = new int[tournament.entrants().size()];
    for (List<Pairing> round : tournament.rounds()) {
      for (Pairing pairing : round) {
        if (pairing.results().size() % 2 == 1) {
          surplus[pairing.first()]++;
          surplus[pairing.second()]--;
        }
      }
    }
  }

  /** How far off balance one of these two is, in the direction in which a pairing would push. */
  int clash(int one, int other) {
    return surplus[one] * surplus[other] > 0
        ? Math.min(Math.abs(surplus[one]), Math.abs(surplus[other]))
        : 0;
  }

  /** Whoever has moved first less often does so now; if neither has, {@code one} does. */
  Pairing pair(int one, int other) {
    return surplus[one] <= surplus[other] ? Pairing.of(one, other) : Pairing.of(other, one);
  }
}
