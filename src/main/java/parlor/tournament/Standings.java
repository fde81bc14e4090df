package parlor.tournament;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.game.Reason;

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
    int tables;
    int halves;
    double tieBreak;
    boolean acted;
    boolean timedOut;
    boolean knockedOut;
    boolean absent;

    /** How many of those who went out at the same table scored more there. */
    int outBehind;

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
    List<List<Pairing>> counted = counted(tournament);
    counted.forEach(round -> round.forEach(standings::count));
    standings.tallies.forEach(standings::scoreByes);
    standings.tallies.forEach(standings::withholdIfAbsent);
    for (int round = 0; round < counted.size(); round++) {
      for (Pairing pairing : counted.get(round)) {
        standings.breakTies(pairing, round);
      }
    }
    standings.tallies.forEach(standings::breakTiesByByes);
    int complete = counted.size() - (tournament.isRoundComplete() ? 0 : 1);
    standings.tallies.forEach(tally -> standings.knockOutIfNotPaired(tally, complete));
    return standings.ranked();
  }

  /** The same, without those who have left or were removed. */
  public static List<Row> stillIn(Tournament tournament) {
    return of(tournament).stream()
        .filter(row -> tournament.entrants().get(row.entrant()).isIn())
        .toList();
  }

  /** Byes and walkovers wait until their round is complete, since it may never be played. */
  static List<List<Pairing>> counted(Tournament tournament) {
    List<List<Pairing>> rounds = tournament.rounds();
    if (tournament.rules() > 0 && !tournament.isRoundComplete()) {
      rounds =
          Lists.with(
              rounds,
              rounds.size() - 1,
              tournament.round().stream()
                  .map(Pairing::withoutWalkovers)
                  .filter(pairing -> !pairing.results().isEmpty())
                  .toList());
    }
    return rounds;
  }

  private void count(Pairing pairing) {
    for (int entrant : pairing.entrants()) {
      Tally tally = tallies.get(entrant);
      tally.byes += pairing.isBye() ? 1 : 0;
      tally.tables += pairing.isBye() ? 0 : 1;
      pairing.results().forEach(result -> count(tally, result, pairing.sideOf(entrant)));
    }
  }

  private static void count(Tally tally, MatchResult result, int side) {
    tally.performance = tally.performance.plus(Performance.in(result, side));
    tally.halves = tally.performance.halves();
    tally.acted |= result.side(side).acted();
    tally.timedOut |= result.side(side).left() == Reason.TIMEOUT;
  }

  /**
   * Only a Swiss gives its byes to some and not to others. Among pairs one is a win, as in chess.
   * At larger tables many sit out, so it is worth their own average, or before they have one a tie.
   */
  private void scoreByes(Tally tally) {
    if (setup.format() == Format.SWISS) {
      int played = tally.performance.matches();
      double average = played == 0 ? setup.seats() - 1 : (double) tally.halves / played;
      double each = setup.isInPairs() ? 2 : average;
      tally.halves += (int) Math.round(each * tally.byes * setup.gamesPerPairing());
    }
  }

  /** At larger tables, a Swiss bye adds to the tie-break what their average table did. */
  private void breakTiesByByes(Tally tally) {
    if (setup.format() == Format.SWISS && !setup.isInPairs() && tally.tables > 0) {
      tally.tieBreak += Math.round(2 * tally.tieBreak * tally.byes / tally.tables) / 2.0;
    }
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

  private void breakTies(Pairing pairing, int roundsBefore) {
    if (setup.format() == Format.KNOCKOUT) {
      pairing.entrants().stream()
          .map(tallies::get)
          .filter(tally -> tally.knockedOut)
          .forEach(tally -> recall(tally, roundsBefore));
      if (!pairing.needsMatch(setup)) {
        advance(pairing);
      }
    } else {
      for (int entrant : pairing.entrants()) {
        pairing.opponentsOf(entrant).forEach(opponent -> credit(pairing, entrant, opponent));
      }
    }
  }

  /** Whoever is called back to fill a final stands as its other players do. */
  private static void recall(Tally tally, int roundsBefore) {
    tally.knockedOut = false;
    tally.outBehind = 0;
    tally.tieBreak = roundsBefore;
  }

  private void advance(Pairing pairing) {
    List<Integer> leaders = pairing.leaders();
    for (int entrant : pairing.entrants()) {
      Tally tally = tallies.get(entrant);
      if (leaders.contains(entrant)) {
        tally.tieBreak++;
      } else {
        tally.knockedOut = true;
        tally.outBehind = Math.max(0, pairing.ahead(entrant) - leaders.size());
      }
    }
  }

  /** Whoever went before a round of larger tables was drawn is below all who played in it. */
  private void knockOutIfNotPaired(Tally tally, int completeRounds) {
    if (setup.format() == Format.KNOCKOUT && !tally.knockedOut && tally.tieBreak < completeRounds) {
      tally.knockedOut = true;
      tally.outBehind = setup.seats();
    }
  }

  private void credit(Pairing pairing, int entrant, int opponent) {
    Tally tally = tallies.get(entrant);
    if (edition == 0 || !tally.absent) {
      double share = setup.format() == Format.SWISS ? 1 : pairing.halves(entrant, opponent) / 2.0;
      tally.tieBreak += share * tallies.get(opponent).halves / 2;
    }
  }

  /** The greater is the better. */
  private Comparator<Tally> merit() {
    Comparator<Tally> byPoints = Comparator.comparingInt(tally -> tally.halves);
    Comparator<Tally> byTieBreak = Comparator.comparingDouble(tally -> tally.tieBreak);
    Comparator<Tally> order =
        setup.format() == Format.KNOCKOUT
            ? byTieBreak
                .thenComparing(tally -> !tally.knockedOut)
                .thenComparingInt(tally -> -tally.outBehind)
                .thenComparing(byPoints)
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
