package parlor.contest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.contest.stats.DuelVerdict;
import parlor.contest.stats.PairResults;
import parlor.contest.stats.Sprt;
import parlor.game.Reason;
import parlor.tournament.Fixture;
import parlor.tournament.Performance;

/**
 * The games of two contestants. They count in pairs, in the order in which those began: so short
 * games weigh no more than long ones when a test stops, and the result does not depend on how many
 * run at once. For the contest's thread.
 */
public final class Matchup {
  static final String CONTEST = "contest";

  /** The most games that may be opened past one that still runs, which bounds those that wait. */
  private static final int MAX_AHEAD = 256;

  private final List<Contestant> sides;
  private final boolean testsFirst;
  private final ContestOptions options;
  private final Map<Integer, ContestGame> waiting = new HashMap<>();
  private PairResults pairs = PairResults.NONE;
  private Performance ofFirst = Performance.NONE;
  private DuelVerdict verdict = DuelVerdict.STOPPED;
  private int counted;

  /** A test asks after the lead of {@code one}. */
  Matchup(Contestant one, Contestant other, ContestOptions options) {
    testsFirst = one.number() < other.number();
    sides = testsFirst ? List.of(one, other) : List.of(other, one);
    this.options = options;
  }

  public List<Contestant> sides() {
    return sides;
  }

  /** Those with no aborted game. */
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
    Sprt sprt = options.sprt();
    double done = sprt == null ? 0 : Math.min(1, Math.abs(sprt.llr(pairs)) / Sprt.BOUND);
    return isOver()
        ? counted
        : 2 * (int) Math.min(options.pairs(), Math.ceil(Math.max(1, pairs.size()) / done));
  }

  /** It follows from the two bots' numbers alone, so it stays when others come or go. */
  Fixture fixture(int game) {
    return new Fixture(CONTEST, sides.get(1).number(), sides.get(0).number(), game);
  }

  /**
   * The first game that can be opened. A pair's second waits for its first, since a bot that had
   * both at once could draw the pair by copying each of its opponent's moves into the other game.
   */
  Optional<Fixture> due(Predicate<Fixture> isPlaying) {
    return IntStream.range(
            counted, isOver() ? 0 : Math.min(2 * options.pairs(), counted + MAX_AHEAD))
        .filter(
            game -> !waiting.containsKey(game) && (game % 2 == 0 || waiting.containsKey(game - 1)))
        .mapToObj(this::fixture)
        .filter(isPlaying.negate())
        .findFirst();
  }

  void ended(ContestGame game) {
    waiting.putIfAbsent(game.number(), game);
  }

  /** Counts the pairs that are complete and next in turn, and gives their games. */
  List<ContestGame> count() {
    List<ContestGame> games = new ArrayList<>();
    while (!isOver() && waiting.containsKey(counted) && waiting.containsKey(counted + 1)) {
      List<ContestGame> pair = Stream.of(counted, counted + 1).map(waiting::remove).toList();
      counted += 2;
      pair.forEach(this::count);
      if (pair.stream().noneMatch(game -> game.outcome().reason() == Reason.ABORTED)) {
        pairs =
            pairs.plus(
                pair.stream().mapToInt(game -> game.result().halves(testsFirst ? 0 : 1)).sum());
      }
      DuelVerdict byGames =
          options.sprt() == null ? DuelVerdict.PLAYED : options.sprt().verdict(pairs);
      if (byGames == DuelVerdict.PASSED
          || byGames == DuelVerdict.FAILED
          || counted == 2 * options.pairs()) {
        verdict = byGames;
      }
      games.addAll(pair);
    }
    return games;
  }

  private void count(ContestGame game) {
    ofFirst = ofFirst.plus(Performance.in(game.result(), 0));
    sides.get(0).count(game, 0, sides.get(1));
    sides.get(1).count(game, 1, sides.get(0));
  }
}
