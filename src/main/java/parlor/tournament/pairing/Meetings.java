package parlor.tournament.pairing;

import java.util.List;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** How often any two of a tournament's entrants have been paired. */
final class Meetings {
  /** An entrant meets themselves in each of their rounds, a bye too. */
  private final int[][] counts;

  private final boolean begun;

  Meetings(Tournament tournament) {
    this(tournament.entrants().size(), tournament.rounds());
  }

  Meetings(int entrants, List<List<Pairing>> rounds) {
    counts = new int[entrants][entrants];
    begun = !rounds.isEmpty();
    rounds.stream()
        .flatMap(List::stream)
        .map(Pairing::entrants)
        .forEach(table -> table.forEach(one -> table.forEach(other -> counts[one][other]++)));
  }

  int between(int one, int other) {
    return counts[one][other];
  }

  /** Whether they came late, and have yet to be paired. */
  boolean isNewcomer(int entrant) {
    return begun && counts[entrant][entrant] == 0;
  }
}
