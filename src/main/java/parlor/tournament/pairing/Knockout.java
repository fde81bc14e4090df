package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** Pairs a bracket of two seats, in which the top seeds get the byes, and meet each other last. */
final class Knockout {
  private static final int NOBODY = -1;

  private Knockout() {}

  static List<Pairing> nextRound(Tournament tournament) {
    int entrants = tournament.entrants().size();
    List<Integer> line =
        tournament.rounds().isEmpty()
            ? bracket(entrants).stream().map(seed -> seed < entrants ? seed : NOBODY).toList()
            : tournament.round().stream().map(pairing -> pairing.leader().orElse(NOBODY)).toList();
    SeatBalance seats = new SeatBalance(tournament);
    List<Pairing> pairings = new ArrayList<>();
    for (int at = 0; at < line.size(); at += 2) {
      pairings.add(
          seats.seat(line.subList(at, at + 2).stream().filter(one -> one != NOBODY).toList(), 1));
    }
    return List.copyOf(pairings);
  }

  /** The seeds from top to bottom, filled up to a power of two. */
  private static List<Integer> bracket(int entrants) {
    List<Integer> line = List.of(0);
    while (line.size() < entrants) {
      int last = 2 * line.size() - 1;
      line = line.stream().flatMap(seed -> Stream.of(seed, last - seed)).toList();
    }
    return line;
  }
}
