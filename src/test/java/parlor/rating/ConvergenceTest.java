package parlor.rating;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.game.Reason;
import parlor.match.Header;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.testing.Strengths;

/** Simulated players of known strength, rated by the code that rates real matches. */
class ConvergenceTest {
  private static final String GAME = "simulated";
  private static final int PLAYERS = 9;

  private final Random random = new Random(19);
  private final Map<Rating.Key, Rating> ratings = new HashMap<>();

  private Rating rating(Rating.Key key) {
    return ratings.getOrDefault(key, Rating.unrated(key));
  }

  private Glicko of(int player) {
    return rating(new Rating.Key(GAME, "p" + player)).glicko();
  }

  /** Player n is n gaps stronger than player 0. */
  private void play(int seats, int matchesEach, double gap) {
    List<Integer> field = new ArrayList<>(IntStream.range(0, PLAYERS).boxed().toList());
    for (int match = 0; match < matchesEach * PLAYERS / seats; match++) {
      Collections.shuffle(field, random);
      List<Integer> table = field.subList(0, seats);
      List<Integer> ranks = Strengths.ranks(table.stream().map(n -> n * gap).toList(), random);
      RatedMatch.changes(summary(table, ranks), id -> true, this::rating)
          .forEach(change -> ratings.put(change.after().key(), change.after()));
    }
  }

  private static Archive.Summary summary(List<Integer> table, List<Integer> ranks) {
    List<Player> players = table.stream().map(n -> Player.run("p" + n, "sim/p" + n, 1)).toList();
    Plan plan = Plan.of(GAME, players, TimeControl.NONE).asRated();
    return new Archive.Summary(
        new Header(1, 1, 1, 1, 0, "", plan, List.of(), null, null, false),
        new Outcome(ranks.indexOf(1), ranks, null, Reason.NORMAL, List.of(), null, "", 0, null),
        1,
        0,
        IntStream.range(0, table.size()).boxed().toList(),
        List.of(),
        null);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 6, 9})
  void theRankingReachesTheTrueOrder(int seats) {
    play(seats, 600, 200);
    assertThat(
            IntStream.range(0, PLAYERS).boxed().sorted(Comparator.comparing(n -> of(n).rating())))
        .isSorted();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6, 9})
  void twoDeviationsCoverTheTruthAsOftenAtALargeTableAsAtASmallOne(int seats) {
    int fields = 100;
    double gap = 40;
    int covered = 0;
    for (int field = 0; field < fields; field++) {
      ratings.clear();
      play(seats, 12, gap);
      double mean = IntStream.range(0, PLAYERS).mapToDouble(n -> of(n).rating()).sum() / PLAYERS;
      for (int player = 0; player < PLAYERS; player++) {
        double error = of(player).rating() - mean - (player - PLAYERS / 2) * gap;
        covered += Math.abs(error) <= 2 * of(player).deviation() ? 1 : 0;
      }
    }
    assertThat(covered / (double) (fields * PLAYERS)).isBetween(0.92, 0.99);
  }
}
