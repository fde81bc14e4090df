package parlor.contest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.contest.stats.DuelVerdict;
import parlor.contest.stats.PairResults;
import parlor.contest.stats.Sprt;
import parlor.tournament.Fixture;
import parlor.tournament.MatchResult;
import parlor.tournament.Performance;

/**
 * The games of one table's contestants. They count in sets of one game in each seat, which for two
 * are pairs, in the order in which those began: so short games weigh no more than long ones when a
 * test stops, and the result does not depend on how many run at once. For the contest's thread.
 */
public final class Matchup {
  static final String CONTEST = "contest";

  /** The most games that may be opened past one that still runs, which bounds those that wait. */
  private static final int MAX_AHEAD = 256;

  /** A test of two sides, which asks after the lead of this one. */
  record Test(Sprt sprt, int side) {}

  private final List<Contestant> sides;
  private final Fixture first;
  private final int most;
  private final @Nullable Test test;
  private final Map<Integer, ContestGame> waiting = new HashMap<>();
  private final int[][] halves;
  private PairResults pairs = PairResults.NONE;
  private Performance ofFirst = Performance.NONE;
  private DuelVerdict verdict = DuelVerdict.STOPPED;
  private int counted;

  /** {@code most} is its number of games, unless the test stops it sooner. */
  Matchup(List<Contestant> sides, Fixture first, int most, @Nullable Test test) {
    this.sides = sides;
    this.first = first;
    this.most = most;
    this.test = test;
    halves = new int[sides.size()][sides.size()];
  }

  public List<Contestant> sides() {
    return sides;
  }

  /** The points that one side has taken from another. */
  public double points(int side, int opponent) {
    return halves[side][opponent] / 2.0;
  }

  /** Of two sides, those with no aborted game. */
  public PairResults pairs() {
    return pairs;
  }

  public Performance ofFirst() {
    return ofFirst;
  }

  public int games() {
    return counted;
  }

  public DuelVerdict verdict() {
    return verdict;
  }

  boolean isOver() {
    return verdict != DuelVerdict.STOPPED;
  }

  /** How many games there will be in all, if a test's evidence goes on growing as it has. */
  int expectedGames() {
    if (isOver() || test == null) {
      return isOver() ? counted : most;
    }
    double done = Math.min(1, Math.abs(test.sprt().llr(pairs)) / Sprt.BOUND);
    return (int) Math.min(most, 2 * Math.ceil(Math.max(1, pairs.size()) / done));
  }

  Fixture fixture(int game) {
    return new Fixture(CONTEST, first.round(), first.board(), game);
  }

  boolean beginsSet(int game) {
    return game % sides.size() == 0;
  }

  /**
   * The first game that can be opened. In a set each waits for the one before, since a bot that had
   * two at once could copy each of an opponent's moves into the other game.
   */
  Optional<Fixture> due(Predicate<Fixture> isPlaying) {
    return IntStream.range(counted, isOver() ? 0 : Math.min(most, counted + MAX_AHEAD))
        .filter(
            game ->
                !waiting.containsKey(game) && (beginsSet(game) || waiting.containsKey(game - 1)))
        .mapToObj(this::fixture)
        .filter(isPlaying.negate())
        .findFirst();
  }

  void ended(ContestGame game) {
    waiting.putIfAbsent(game.number(), game);
  }

  /** Counts the sets that are complete and next in turn, and gives their games. */
  List<ContestGame> count() {
    List<ContestGame> games = new ArrayList<>();
    while (!isOver() && nextSet().allMatch(waiting::containsKey)) {
      List<ContestGame> set = nextSet().map(waiting::remove).toList();
      counted += set.size();
      set.forEach(this::count);
      if (set.size() == 2 && set.stream().allMatch(game -> game.outcome().isPlaced())) {
        int tested = test == null ? 0 : test.side();
        pairs = pairs.plus(set.stream().mapToInt(game -> game.result().halves(tested)).sum());
      }
      DuelVerdict byGames = test == null ? DuelVerdict.PLAYED : test.sprt().verdict(pairs);
      if (byGames == DuelVerdict.PASSED || byGames == DuelVerdict.FAILED || counted == most) {
        verdict = byGames;
      }
      games.addAll(set);
    }
    return games;
  }

  private Stream<Integer> nextSet() {
    return IntStream.range(counted, counted + sides.size()).boxed();
  }

  private void count(ContestGame game) {
    MatchResult result = game.result();
    ofFirst = ofFirst.plus(Performance.in(result, 0));
    for (int side = 0; side < sides.size(); side++) {
      sides.get(side).count(game, side, sides);
      for (int opponent = 0; opponent < sides.size(); opponent++) {
        halves[side][opponent] += opponent == side ? 0 : result.halves(side, opponent);
      }
    }
  }
}
