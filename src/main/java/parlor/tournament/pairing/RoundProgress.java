package parlor.tournament.pairing;

import java.util.ArrayList;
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
    Tournament next = settle(withFinalMadeUp(tournament));
    if (next.head().stopsAfterRound() && next.isRoundComplete()) {
      return next.in(Tournament.State.FINISHED, date);
    }
    while (next.state() == Tournament.State.RUNNING && next.isRoundComplete()) {
      List<Pairing> round = nextRound(next);
      next =
          round.isEmpty()
              ? next.in(Tournament.State.FINISHED, date)
              : settle(withRound(next, round));
    }
    return next;
  }

  private static List<Pairing> nextRound(Tournament tournament) {
    if (tournament.rounds().size() >= tournament.plannedRounds()) {
      return List.of();
    }
    boolean pairs = tournament.setup().isInPairs();
    return switch (tournament.setup().format()) {
      case ROUND_ROBIN -> RoundRobin.nextRound(tournament);
      case SWISS -> pairs ? Swiss.nextRound(tournament) : SwissTables.nextRound(tournament);
      case KNOCKOUT ->
          pairs ? Knockout.nextRound(tournament) : KnockoutTables.nextRound(tournament);
    };
  }

  private static Tournament withRound(Tournament tournament, List<Pairing> round) {
    Tournament next = tournament.withRounds(Lists.plus(tournament.rounds(), round));
    return next.setup().format() == Format.KNOCKOUT && !next.setup().isInPairs()
        ? KnockoutTables.withRoundsPlanned(next)
        : next;
  }

  /** A finalist may go while the table waits to be opened. */
  private Tournament withFinalMadeUp(Tournament tournament) {
    return KnockoutTables.finalLacksPlayers(tournament) && !hasTable.test(tournament.fixture(0))
        ? tournament.with(0, KnockoutTables.nextRound(tournament).get(0))
        : tournament;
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

  /** The others play without those who have gone, or get walkovers if too few are left for that. */
  private Pairing walkOver(Tournament tournament, int board) {
    Pairing pairing = tournament.round().get(board);
    if (!pairing.needsMatch(tournament.setup()) || hasTable.test(tournament.fixture(board))) {
      return pairing;
    }
    Predicate<Integer> isIn = entrant -> tournament.entrants().get(entrant).isIn();
    List<Integer> gone = pairing.entrants().stream().filter(isIn.negate()).toList();
    if (pairing.entrants().size() - gone.size() >= tournament.setup().fewestSeats()) {
      return pairing.without(gone);
    }
    pairing = pairing.without(List.of());
    MatchResult walkover =
        MatchResult.walkover(pairing.entrants().stream().map(isIn::test).toList());
    while (pairing.needsMatch(tournament.setup())) {
      pairing = pairing.with(walkover);
    }
    return pairing;
  }

  /** Only among those who are still in. A place for which there is nobody stays empty. */
  private Pairing drawLot(Tournament tournament, Pairing pairing) {
    TournamentSetup setup = tournament.setup();
    if (setup.format() != Format.KNOCKOUT
        || pairing.needsMatch(setup)
        || !pairing.lot().isEmpty()) {
      return pairing;
    }
    List<Integer> present = new ArrayList<>(pairing.tied());
    present.removeIf(entrant -> !tournament.entrants().get(entrant).isIn());
    List<Integer> chosen = new ArrayList<>();
    int open = pairing.places() - pairing.leaders().size();
    while (chosen.size() < open && !present.isEmpty()) {
      chosen.add(present.remove(random.nextInt(present.size())));
    }
    return pairing.withLot(List.copyOf(chosen));
  }
}
