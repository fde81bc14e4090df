package parlor.contest;

import java.util.List;
import java.util.LongSummaryStatistics;
import parlor.game.Reason;

/** The sums over the pairs that count. Results are A's, and a side is 0 for A and 1 for B. */
final class DuelTotals {
  private final int[] gamesByHalfPoints = new int[3];
  private final int[] timeLosses = new int[2];
  private final List<LongSummaryStatistics> thinking =
      List.of(new LongSummaryStatistics(), new LongSummaryStatistics());
  private PairResults pairs = PairResults.NONE;

  void add(List<DuelGame> pair) {
    pairs = pairs.plus(pair.stream().mapToInt(DuelGame::halfPoints).sum());
    for (DuelGame game : pair) {
      gamesByHalfPoints[game.halfPoints()]++;
      for (int side = 0; side < 2; side++) {
        timeLosses[side] += game.leftBy(Reason.TIMEOUT, side) ? 1 : 0;
        thinking.get(side).combine(game.thinking(side));
      }
    }
  }

  PairResults pairs() {
    return pairs;
  }

  int wins() {
    return gamesByHalfPoints[2];
  }

  int draws() {
    return gamesByHalfPoints[1];
  }

  int losses() {
    return gamesByHalfPoints[0];
  }

  int timeLosses(int side) {
    return timeLosses[side];
  }

  LongSummaryStatistics thinking(int side) {
    return thinking.get(side);
  }
}
