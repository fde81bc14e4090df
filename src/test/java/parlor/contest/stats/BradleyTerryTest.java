package parlor.contest.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.game.Placings;
import parlor.testing.Strengths;
import parlor.tournament.pairing.RoundRobin;

class BradleyTerryTest {
  private static List<BradleyTerry.Meeting> league(
      double[] elos, int games, double drawn, Random random) {
    List<BradleyTerry.Meeting> meetings = new ArrayList<>();
    for (int first = 0; first < elos.length; first++) {
      for (int second = first + 1; second < elos.length; second++) {
        double score = Elo.toScore(elos[first] - elos[second]);
        double draw = drawn * 2 * Math.min(score, 1 - score);
        double points =
            random
                .doubles(games)
                .map(luck -> luck < draw ? 0.5 : luck < score + draw / 2 ? 1 : 0)
                .sum();
        meetings.add(new BradleyTerry.Meeting(first, second, points, games));
      }
    }
    return meetings;
  }

  @ParameterizedTest
  @CsvSource({"30, 2, 0", "12, 2, 0.1", "5, 40, 0", "8, 10, 0.2"})
  void theIntervalCoversTheTruth(int players, int games, double drawn) {
    Random random = new Random(1);
    double[] elos =
        IntStream.range(0, players).mapToDouble(at -> 600.0 * at / (players - 1) - 300).toArray();
    int leagues = 3_000 / players;
    long covered = 0;
    for (int run = 0; run < leagues; run++) {
      List<BradleyTerry.Estimate> fit =
          BradleyTerry.of(players, league(elos, games, drawn, random));
      covered +=
          IntStream.range(0, players)
              .filter(at -> Math.abs(fit.get(at).elo() - elos[at]) <= fit.get(at).margin())
              .count();
    }
    assertThat((double) covered / leagues / players).isBetween(0.93, 0.98);
  }

  @ParameterizedTest
  @CsvSource({"9, 3, 3", "8, 4, 8", "12, 6, 6"})
  void theIntervalCoversTheTruthAtLargerTables(int players, int seats, int games) {
    Random random = new Random(1);
    List<Double> elos =
        IntStream.range(0, players).mapToObj(at -> 400.0 * at / (players - 1) - 200).toList();
    List<List<Integer>> tables =
        RoundRobin.draw(players, seats).stream().flatMap(List::stream).toList();
    int leagues = 2_000 / players;
    long covered = 0;
    for (int run = 0; run < leagues; run++) {
      List<BradleyTerry.Meeting> meetings = new ArrayList<>();
      for (int game = 0; game < games * tables.size(); game++) {
        List<Integer> table = tables.get(game / games);
        List<Integer> ranks = Strengths.ranks(table.stream().map(elos::get).toList(), random);
        for (int one = 0; one < seats; one++) {
          for (int other = 0; other < one; other++) {
            double won = Placings.halfPoints(ranks, one, other) / 2.0;
            meetings.add(
                BradleyTerry.Meeting.at(seats, table.get(one), table.get(other), won, 1 - won));
          }
        }
      }
      List<BradleyTerry.Estimate> fit = BradleyTerry.of(players, meetings);
      covered +=
          IntStream.range(0, players)
              .filter(at -> Math.abs(fit.get(at).elo() - elos.get(at)) <= fit.get(at).margin())
              .count();
    }
    assertThat((double) covered / leagues / players).isBetween(0.93, 0.98);
  }

  @Test
  void threePointsInFourAreALeadOf191() {
    List<BradleyTerry.Estimate> fit =
        BradleyTerry.of(2, List.of(new BradleyTerry.Meeting(0, 1, 7_500, 10_000)));
    assertThat(fit.get(0).elo()).isCloseTo(190.8 / 2, within(0.1));
    assertThat(fit.get(1).elo()).isCloseTo(-190.8 / 2, within(0.1));
    // 1.96 standard errors of a log-odds, 1 / sqrt(n p q), on the Elo scale and shared by two.
    assertThat(fit.get(0).margin()).isCloseTo(3.93, within(0.01));
  }

  @Test
  void aChainOfPerfectScoresAndAPlayerWithNoGameStayFinite() {
    List<BradleyTerry.Meeting> chain =
        IntStream.range(0, 9)
            .mapToObj(at -> new BradleyTerry.Meeting(at + 1, at, 100_000, 100_000))
            .toList();
    List<BradleyTerry.Estimate> fit = BradleyTerry.of(11, chain);
    assertThat(fit).allMatch(one -> Double.isFinite(one.elo()) && Double.isFinite(one.margin()));
    assertThat(fit.subList(0, 10))
        .map(BradleyTerry.Estimate::elo)
        .isSorted()
        .doesNotHaveDuplicates();
  }
}
