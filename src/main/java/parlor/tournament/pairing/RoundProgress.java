package parlor.tournament.pairing;

import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.tournament.Fixture;
import parlor.tournament.Format;
import parlor.tournament.Lists;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentSetup;

/**
 * What follows in a tournament with nobody playing: walkovers, lots, the next round and the end.
 *
 * @param hasTable whether a match has been opened, so that only its table can give its result
 */
public record RoundProgress(Predicate<Fixture> hasTable, RandomGenerator random, long date) {
  private static final Logger LOG = LoggerFactory.getLogger(RoundProgress.class);

  /** A fault pauses this tournament, and so holds up no other. */
  public Tournament advance(Tournament tournament) {
    try {
      return playOn(tournament);
    } catch (RuntimeException failure) {
      LOG.error("A tournament's next round cannot be paired, so it is paused", failure);
      return tournament.in(Tournament.State.PAUSED, date);
    }
  }

  private Tournament playOn(Tournament tournament) {
    Tournament next = settle(tournament);
    if (next.head().stopsAfterRound() && next.isRoundComplete()) {
      return next.in(Tournament.State.FINISHED, date);
    }
    while (next.state() == Tournament.State.RUNNING && next.isRoundComplete()) {
      List<Pairing> round = nextRound(next);
      next =
          round.isEmpty()
              ? next.in(Tournament.State.FINISHED, date)
              : settle(next.withRounds(Lists.plus(next.rounds(), round)));
    }
    return next;
  }

  private static List<Pairing> nextRound(Tournament tournament) {
    if (tournament.rounds().size() >= tournament.plannedRounds()) {
      return List.of();
    }
    return switch (tournament.setup().format()) {
      case ROUND_ROBIN -> RoundRobin.nextRound(tournament);
      case SWISS -> Swiss.nextRound(tournament);
      case KNOCKOUT -> Knockout.nextRound(tournament);
    };
  }

  private Tournament settle(Tournament tournament) {
    Tournament next = tournament;
    for (int board = 0; board < tournament.round().size(); board++) {
      Pairing before = tournament.round().get(board);
      Pairing after = drawLot(tournament, walkOver(tournament, board));
      next = after.equals(before) ? next : next.with(board, after);
    }
    return next;
  }

  private Pairing walkOver(Tournament tournament, int board) {
    Pairing pairing = tournament.round().get(board);
    if (pairing.isBye()) {
      return pairing;
    }
    boolean firstIsIn = tournament.entrants().get(pairing.first()).isIn();
    boolean secondIsIn = tournament.entrants().get(pairing.second()).isIn();
    if ((firstIsIn && secondIsIn) || hasTable.test(tournament.fixture(board))) {
      return pairing;
    }
    while (pairing.needsMatch(tournament.setup())) {
      pairing = pairing.with(MatchResult.walkover(firstIsIn, secondIsIn));
    }
    return pairing;
  }

  /** Only among those who are still in. If neither is, nobody goes on. */
  private Pairing drawLot(Tournament tournament, Pairing pairing) {
    TournamentSetup setup = tournament.setup();
    if (setup.format() != Format.KNOCKOUT
        || pairing.isBye()
        || pairing.needsMatch(setup)
        || pairing.leader().isPresent()) {
      return pairing;
    }
    List<Integer> present =
        pairing.seats(0).stream().filter(at -> tournament.entrants().get(at).isIn()).toList();
    return present.isEmpty()
        ? pairing
        : pairing.decidedByLot(present.get(random.nextInt(present.size())));
  }
}
