package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Evens out how often entrants meet over some rounds, by simulated annealing. It has entrants trade
 * places, and changes neither a round's number of tables nor how often anyone plays.
 */
final class MeetingSearch {
  /** What it adds to a pair's cost that they never meet. */
  private static final int STRANGERS_COST = 3;

  private static final int TRIES_PER_PLACE = 2_000;

  /** Bounds the work, of which a try takes as much as a table has seats. */
  private static final int MAX_WORK = 4_000_000;

  private static final double HEAT = 1.5;

  private final int entrants;
  private final int seats;
  private final int[][] meetings;

  /** By round: the entrants table after table, and then those who sit out. */
  private final int[][] order;

  /** By round, then by entrant: their place in that order. */
  private final int[][] places;

  /** By round: how many play. */
  private final int[] playing;

  private final SplittableRandom random = new SplittableRandom(0);

  /** By a pair's number of meetings. */
  private final int[] costs;

  private long cost;

  /**
   * @param past tables that count, and cannot change
   * @param rounds who plays in each, at first
   */
  MeetingSearch(int entrants, int seats, List<List<Integer>> past, List<List<Integer>> rounds) {
    this.entrants = entrants;
    this.seats = seats;
    meetings = new int[entrants][entrants];
    order = new int[rounds.size()][];
    places = new int[rounds.size()][entrants];
    playing = rounds.stream().mapToInt(List::size).toArray();
    Random shuffler = new Random(0);
    for (int round = 0; round < order.length; round++) {
      List<Integer> players = new ArrayList<>(rounds.get(round));
      Collections.shuffle(players, shuffler);
      order[round] =
          IntStream.concat(players.stream().mapToInt(at -> at), IntStream.range(0, entrants))
              .distinct()
              .toArray();
      for (int place = 0; place < entrants; place++) {
        places[round][order[round][place]] = place;
      }
    }
    past.forEach(this::count);
    rounds().forEach(round -> round.forEach(this::count));
    double mean = pairs().average().orElseThrow();
    costs =
        IntStream.rangeClosed(0, past.size() + order.length + 1)
            .map(met -> costOf(met, mean))
            .toArray();
    cost = pairs().mapToLong(this::cost).sum();
  }

  private void count(List<Integer> table) {
    table.forEach(one -> table.forEach(other -> meetings[one][other]++));
  }

  private IntStream pairs() {
    return IntStream.range(0, entrants).flatMap(one -> Arrays.stream(meetings[one], 0, one));
  }

  /** Squares alone would let two meet in every round, if that suited the others. */
  private static int costOf(int met, double mean) {
    int outside = (int) Math.abs(met - mean);
    return met * met + outside * outside * outside / 2 + (met == 0 ? STRANGERS_COST : 0);
  }

  private int cost(int met) {
    return costs[met];
  }

  List<List<List<Integer>>> rounds() {
    return IntStream.range(0, order.length)
        .mapToObj(
            round ->
                IntStream.range(0, playing[round] / seats)
                    .mapToObj(
                        table ->
                            Arrays.stream(order[round], table * seats, (table + 1) * seats)
                                .boxed()
                                .toList())
                    .toList())
        .toList();
  }

  /** The pairs that never meet. */
  int strangers() {
    return (int) pairs().filter(met -> met == 0).count();
  }

  /** How much more often one pair meets than another, at the most. */
  int spread() {
    IntSummaryStatistics met = pairs().summaryStatistics();
    return met.getMax() - met.getMin();
  }

  MeetingSearch run() {
    IntSummaryStatistics met = pairs().summaryStatistics();
    int mean = (int) met.getAverage();
    long above = met.getSum() - mean * met.getCount();
    long perfect = (met.getCount() - above) * cost(mean) + above * cost(mean + 1);
    int tries = Math.min(MAX_WORK / seats, TRIES_PER_PLACE * IntStream.of(playing).sum());
    for (int left = tries; left > 0 && cost > perfect; ) {
      left -= bringTogether(HEAT * left / tries);
    }
    return this;
  }

  /** Looks for a round in which someone can join whom they meet least. Gives how many it tried. */
  private int bringTogether(double heat) {
    int one = random.nextInt(entrants);
    int wanted = leastMet(one);
    int start = random.nextInt(order.length);
    double tolerated = -heat * StrictMath.log(1 - random.nextDouble());
    for (int tried = 0; tried < order.length; tried++) {
      int round = (start + tried) % order.length;
      int place =
          plays(round, wanted)
              ? firstPlace(round, wanted) + random.nextInt(seats)
              : random.nextInt(entrants);
      if (tryTrade(round, one, order[round][place], tolerated)) {
        return tried + 1;
      }
    }
    return order.length;
  }

  private int leastMet(int one) {
    int[] met = meetings[one];
    int other = random.nextInt(entrants);
    int least = other;
    for (int step = 0; step < entrants && met[least] > 0; step++) {
      other = other + 1 == entrants ? 0 : other + 1;
      least = met[other] < met[least] ? other : least;
    }
    return least;
  }

  private boolean tryTrade(int round, int one, int other, double tolerated) {
    if (plays(round, one) == plays(round, other)) {
      boolean taken =
          plays(round, one)
              && firstPlace(round, one) != firstPlace(round, other)
              && change(round, one, other) + change(round, other, one) <= tolerated;
      if (taken) {
        trade(round, one, other);
      }
      return taken;
    }
    // Whoever gives up a table to one who sat out must get one of theirs.
    int back = random.nextInt(order.length);
    if (plays(back, one) == plays(round, one) || plays(back, other) == plays(round, other)) {
      return false;
    }
    long before = cost;
    trade(round, one, other);
    if (cost - before + change(back, one, other) + change(back, other, one) <= tolerated) {
      trade(back, one, other);
      return true;
    }
    trade(round, one, other);
    return false;
  }

  private boolean plays(int round, int entrant) {
    return places[round][entrant] < playing[round];
  }

  private int firstPlace(int round, int entrant) {
    return places[round][entrant] / seats * seats;
  }

  /** What it adds to the cost if one goes from their table, and another comes in their place. */
  private int change(int round, int going, int coming) {
    int change = 0;
    int first = firstPlace(round, going);
    for (int place = first; place < Math.min(first + seats, playing[round]); place++) {
      int mate = order[round][place];
      if (mate != going) {
        int lost = meetings[going][mate];
        int won = meetings[coming][mate];
        change += cost(lost - 1) - cost(lost) + cost(won + 1) - cost(won);
      }
    }
    return change;
  }

  private void trade(int round, int one, int other) {
    replace(round, one, other);
    replace(round, other, one);
    int place = places[round][one];
    places[round][one] = places[round][other];
    places[round][other] = place;
    order[round][places[round][one]] = one;
    order[round][place] = other;
  }

  private void replace(int round, int going, int coming) {
    cost += change(round, going, coming);
    int first = firstPlace(round, going);
    for (int place = first; place < Math.min(first + seats, playing[round]); place++) {
      int mate = order[round][place];
      if (mate != going) {
        meetings[mate][going] = --meetings[going][mate];
        meetings[mate][coming] = ++meetings[coming][mate];
      }
    }
  }
}
