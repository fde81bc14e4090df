package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** Pairs everyone with everyone, those who have gone too: all get the same walkovers. */
public final class RoundRobin {
  private RoundRobin() {}

  static List<Pairing> nextRound(Tournament tournament) {
    int paired = tournament.rounds().size();
    Tournament.Schedule schedule = tournament.head().schedule();
    if (schedule == null) {
      return round(tournament.entrants().size(), paired);
    }
    int[] partners = remaining(tournament, schedule.paired()).get(paired - schedule.paired());
    SideBalance sides = new SideBalance(tournament);
    return uppers(partners).mapToObj(upper -> sides.pair(upper, partners[upper])).toList();
  }

  /**
   * The rounds for all who did not meet in the first so many, as every entrant's partner. The
   * fullest come first, so that most are done early. They are found anew for each round and not
   * stored, so another order here would break the tournaments that run across an upgrade.
   */
  static List<int[]> remaining(Tournament tournament, int paired) {
    int entrants = tournament.entrants().size();
    boolean[][] toMeet = new boolean[entrants][entrants];
    for (int entrant = 0; entrant < entrants; entrant++) {
      Arrays.fill(toMeet[entrant], true);
      toMeet[entrant][entrant] = false;
    }
    for (List<Pairing> round : tournament.rounds().subList(0, paired)) {
      for (Pairing pairing : round) {
        if (!pairing.isBye()) {
          toMeet[pairing.first()][pairing.second()] = false;
          toMeet[pairing.second()][pairing.first()] = false;
        }
      }
    }
    return EdgeColouring.of(toMeet).stream()
        .filter(partners -> uppers(partners).findAny().isPresent())
        .sorted(Comparator.comparingLong(partners -> -uppers(partners).count()))
        .toList();
  }

  private static IntStream uppers(int[] partners) {
    return IntStream.range(0, partners.length).filter(entrant -> entrant < partners[entrant]);
  }

  /** By the circle method: the two numbers of every pair have the same sum. Rounds count from 0. */
  public static List<Pairing> round(int entrants, int round) {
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
