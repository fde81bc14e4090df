package parlor.tournament;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts what a tournament has played, and ranks its entrants. Its end changes neither. A finished
 * one is ranked anew at each read, so every edition of the {@link Tournament#rules} stays here.
 */
public final class Standings {
  /**
   * One entrant's line.
   *
   * @param halves the score in half points, with what the byes are worth
   * @param tieBreak Buchholz in a Swiss, Sonneborn-Berger in a round robin, and in a knockout the
   *     rounds survived
   * @param absent whether they have let their time run out and never acted, so that nothing scores
   *     for them
   * @param level whether only the seeding puts them above the next
   */
  public record Row(
      int entrant,
      Performance performance,
      int byes,
      int halves,
      double tieBreak,
      boolean absent,
      boolean level) {
    public int wins() {
      return performance.wins();
    }

    public int draws() {
      return performance.draws();
    }

    public int losses() {
      return performance.losses();
    }

    public double points() {
      return halves / 2.0;
    }
  }

  private static final class Tally {
    Performance performance = Performance.NONE;
    int byes;
    int halves;
    double tieBreak;
    boolean acted;
    boolean timedOut;
    boolean knockedOut;
    boolean absent;

    /** The half points that an absentee did not get. */
    int withheld;
  }

  private final TournamentSetup setup;

  /** By edition 0 a bye counted at once, and whoever had not acted at the end scored nothing. */
  private final int edition;

  private final List<Tally> tallies;

  private Standings(Tournament tournament) {
    setup = tournament.setup();
    edition = tournament.rules();
    tallies = Stream.generate(Tally::new).limit(tournament.entrants().size()).toList();
  }

  /** Best first. No two share a place: the seeding has the last word. */
  public static List<Row> of(Tournament tournament) {
    Standings standings = new Standings(tournament);
    List<Pairing> counted = standings.counted(tournament);
    counted.forEach(standings::count);
    standings.tallies.forEach(standings::withholdIfAbsent);
    counted.forEach(standings::breakTies);
    return standings.ranked();
  }

  /** Byes and walkovers wait until their round is complete, since it may never be played. */
  private List<Pairing> counted(Tournament tournament) {
    List<List<Pairing>> rounds = tournament.rounds();
    if (edition > 0 && !tournament.isRoundComplete()) {
      rounds =
          Lists.with(
              rounds,
              rounds.size() - 1,
              tournament.round().stream()
                  .map(Pairing::withoutWalkovers)
                  .filter(pairing -> !pairing.results().isEmpty())
                  .toList());
    }
    return rounds.stream().flatMap(List::stream).toList();
  }

  private void count(Pairing pairing) {
    if (pairing.isVacant()) {
      return;
    }
    Tally first = tallies.get(pairing.first());
    if (pairing.isBye()) {
      first.byes++;
      first.halves += setup.format() == Format.SWISS ? 2 * setup.gamesPerPairing() : 0;
    }
    for (MatchResult result : pairing.results()) {
      count(first, result, true);
      count(tallies.get(pairing.second()), result, false);
    }
  }

  private static void count(Tally tally, MatchResult result, boolean isFirst) {
    tally.halves += result.halves(isFirst);
    tally.performance = tally.performance.plus(Performance.in(result, isFirst));
    tally.acted |= isFirst ? result.firstActed() : result.secondActed();
    tally.timedOut |= result.timedOut(isFirst);
  }

  /** What an absentee won, they won because others were absent too. */
  private void withholdIfAbsent(Tally tally) {
    tally.absent = !tally.acted && tally.timedOut;
    if (edition == 0 ? !tally.acted : tally.absent) {
      tally.withheld = tally.halves;
      tally.halves = 0;
      tally.performance = tally.performance.unscored();
    }
  }

  private void breakTies(Pairing pairing) {
    if (setup.format() == Format.KNOCKOUT) {
      if (!pairing.needsMatch(setup)) {
        advance(pairing);
      }
    } else if (!pairing.isBye()) {
      credit(pairing, pairing.first(), pairing.second());
      credit(pairing, pairing.second(), pairing.first());
    }
  }

  private void advance(Pairing pairing) {
    int winner = pairing.leader().orElse(Pairing.NOBODY);
    for (int entrant : pairing.seats(0)) {
      if (entrant != Pairing.NOBODY) {
        tallies.get(entrant).tieBreak += entrant == winner ? 1 : 0;
        tallies.get(entrant).knockedOut |= entrant != winner;
      }
    }
  }

  private void credit(Pairing pairing, int entrant, int opponent) {
    Tally tally = tallies.get(entrant);
    if (edition == 0 || !tally.absent) {
      double share = setup.format() == Format.SWISS ? 1 : pairing.halves(entrant) / 2.0;
      tally.tieBreak += share * tallies.get(opponent).halves / 2;
    }
  }

  /** The greater is the better. */
  private Comparator<Tally> merit() {
    Comparator<Tally> byPoints = Comparator.comparingInt(tally -> tally.halves);
    Comparator<Tally> byTieBreak = Comparator.comparingDouble(tally -> tally.tieBreak);
    Comparator<Tally> order =
        setup.format() == Format.KNOCKOUT
            ? byTieBreak.thenComparing(tally -> !tally.knockedOut).thenComparing(byPoints)
            : byPoints.thenComparing(byTieBreak);
    return edition == 0
        // A bye counted as wins, so among equal points more wins were fewer draws.
        ? order
            .thenComparingInt(tally -> -tally.performance.draws())
            .thenComparing(tally -> tally.acted)
            .thenComparingInt(tally -> tally.withheld)
        : order
            .thenComparingInt(tally -> tally.performance.wins())
            .thenComparing(tally -> !tally.absent);
  }

  private List<Row> ranked() {
    Comparator<Integer> bestFirst = Comparator.comparing(tallies::get, merit().reversed());
    List<Integer> order = IntStream.range(0, tallies.size()).boxed().sorted(bestFirst).toList();
    return IntStream.range(0, order.size())
        .mapToObj(
            place ->
                row(
                    order.get(place),
                    place + 1 < order.size()
                        && bestFirst.compare(order.get(place), order.get(place + 1)) == 0))
        .toList();
  }

  private Row row(int entrant, boolean level) {
    Tally tally = tallies.get(entrant);
    return new Row(
        entrant, tally.performance, tally.byes, tally.halves, tally.tieBreak, tally.absent, level);
  }
}
