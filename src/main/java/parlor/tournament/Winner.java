package parlor.tournament;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import parlor.game.Reason;

/** Who has won a tournament, if it finishes as it stands. First place alone is not enough. */
final class Winner {
  private Winner() {}

  static OptionalInt of(Tournament tournament, List<Standings.Row> standings) {
    Standings.Row first = standings.get(0);
    boolean won =
        tournament.setup().format() == Format.KNOCKOUT
            ? wonTheFinal(tournament, first)
            : hasBeatenSomeone(tournament, first) && !first.level();
    return won && stayed(tournament, first.entrant())
        ? OptionalInt.of(first.entrant())
        : OptionalInt.empty();
  }

  /** A bye beats nobody, and neither does an absentee. */
  private static boolean hasBeatenSomeone(Tournament tournament, Standings.Row row) {
    return row.performance().halves() > 0
        && Standings.counted(tournament).stream()
            .flatMap(List::stream)
            .anyMatch(pairing -> pairing.hasBeatenSomeone(row.entrant()));
  }

  /** A lot decides a final only if it was played. */
  private static boolean wonTheFinal(Tournament tournament, Standings.Row row) {
    if (!tournament.isPlayedOut() || row.halves() == 0) {
      return false;
    }
    Pairing last = tournament.round().get(0);
    return last.leader().equals(OptionalInt.of(row.entrant()))
        && (last.isBye() || last.halves(row.entrant()) > 0)
        && (last.lot().isEmpty() || !last.withoutWalkovers().results().isEmpty());
  }

  /** Whoever leaves after their last match has not given up. */
  private static boolean stayed(Tournament tournament, int entrant) {
    return switch (tournament.entrants().get(entrant).status()) {
      case IN -> true;
      case REMOVED -> false;
      case LEFT ->
          tournament.isPlayedOut()
              && lastPairing(tournament, entrant)
                  .filter(pairing -> !forfeited(pairing, entrant))
                  .isPresent();
    };
  }

  /** A round robin that was drawn, or has a latecomer, ends earlier for some than for others. */
  private static Optional<Pairing> lastPairing(Tournament tournament, int entrant) {
    boolean extended =
        tournament.setup().format() == Format.ROUND_ROBIN && tournament.head().schedule() != null;
    Stream<Pairing> pairings =
        extended
            ? tournament.rounds().stream().flatMap(List::stream).filter(pairing -> !pairing.isBye())
            : tournament.round().stream();
    return pairings.filter(pairing -> pairing.has(entrant)).reduce((earlier, later) -> later);
  }

  private static boolean forfeited(Pairing pairing, int entrant) {
    return pairing.results().stream()
        .anyMatch(result -> result.side(pairing.sideOf(entrant)).left() == Reason.FORFEIT);
  }
}
