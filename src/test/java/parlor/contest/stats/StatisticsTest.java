package parlor.contest.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulates duels whose truth is known. docs/duels.md quotes the ranges that are asserted here. */
class StatisticsTest {
  private static final int DUELS = 2_000;

  /** A kind of game: how often it is drawn, and how much a pair's luck favours one seat. */
  enum Kind {
    DECISIVE(0, 0),
    DRAWISH(0.6, 0),
    LOPSIDED(0.1, 0.25);

    private final double draws;
    private final double luck;

    Kind(double draws, double luck) {
      this.draws = draws;
      this.luck = luck;
    }

    /** A's half points in a pair, which on average give it this Elo. */
    int pair(double elo, RandomGenerator random) {
      double score = Elo.toScore(elo);
      return game(score + luck, random) + game(score - luck, random);
    }

    private int game(double score, RandomGenerator random) {
      double lot = random.nextDouble();
      if (lot < draws) {
        return 1;
      }
      return lot < score + draws / 2 ? 2 : 0;
    }

    PairResults play(int count, double elo, RandomGenerator random) {
      PairResults pairs = PairResults.NONE;
      while (pairs.size() < count) {
        pairs = pairs.plus(pair(elo, random));
      }
      return pairs;
    }

    DuelVerdict test(Sprt sprt, double elo, RandomGenerator random) {
      PairResults pairs = PairResults.NONE;
      while (sprt.verdict(pairs) == DuelVerdict.UNDECIDED) {
        pairs = pairs.plus(pair(elo, random));
      }
      return sprt.verdict(pairs);
    }
  }

  private static double percentOfDuels(Predicate<RandomGenerator> holds) {
    RandomGenerator random = new SplittableRandom(1);
    return 100.0 * IntStream.range(0, DUELS).filter(duel -> holds.test(random)).count() / DUELS;
  }

  private static PairResults pairs(Integer... counts) {
    return new PairResults(List.of(counts));
  }

  @ParameterizedTest
  @CsvSource({"DECISIVE, 0, 50", "DRAWISH, 0, 50", "LOPSIDED, 0, 50", "DRAWISH, -40, 10"})
  void atEitherBoundTheWrongVerdictComesAboutOneTimeInTwenty(Kind kind, int elo0, int elo1) {
    Sprt sprt = new Sprt(elo0, elo1);
    assertThat(percentOfDuels(random -> kind.test(sprt, elo0, random) == DuelVerdict.PASSED))
        .isBetween(3.5, 6.0);
    assertThat(percentOfDuels(random -> kind.test(sprt, elo1, random) == DuelVerdict.FAILED))
        .isBetween(3.5, 6.0);
  }

  @ParameterizedTest
  @CsvSource({
    "DECISIVE, 10, 0",
    "DECISIVE, 50, 0",
    "DECISIVE, 50, 300",
    "DECISIVE, 200, 50",
    "DRAWISH, 10, 30",
    "DRAWISH, 50, 50",
    "LOPSIDED, 50, -100"
  })
  void theIntervalCoversTheTruthAbout19TimesIn20(Kind kind, int count, int elo) {
    double truth = Elo.toScore(elo);
    double covered =
        percentOfDuels(
            random -> {
              PairResults pairs = kind.play(count, elo, random);
              return pairs.lowScore() <= truth && truth <= pairs.highScore();
            });
    assertThat(covered).isBetween(94.0, 98.5);
  }

  @Test
  void betweenEqualsSuperiorityIsAbove95PercentAboutOneTimeIn20() {
    assertThat(percentOfDuels(random -> Kind.LOPSIDED.play(50, 0, random).superiority() > 0.95))
        .isBetween(3.5, 6.5);
  }

  /** The mean is 0.55 and a pair's variance 0.06, so the standard error is 0.00245. */
  @Test
  void manyPairsAgreeWithTheNormalApproximation() {
    PairResults pairs = pairs(500, 1_500, 4_500, 2_500, 1_000);
    assertThat(pairs.score()).isCloseTo(0.55, within(1e-12));
    assertThat(Elo.ofScore(pairs.score())).isCloseTo(34.86, within(0.01));
    assertThat(pairs.lowScore()).isCloseTo(0.55 - 1.96 * 0.00245, within(2e-5));
    assertThat(pairs.highScore()).isCloseTo(0.55 + 1.96 * 0.00245, within(2e-5));
  }

  @Test
  void aPerfectScoreHasALowerEndAndPasses() {
    PairResults won = pairs(0, 0, 0, 0, 10);
    assertThat(won.lowScore()).isCloseTo(0.7866, within(1e-4));
    assertThat(won.highScore()).isEqualTo(1);
    assertThat(won.superiority()).isBetween(0.999, 0.9999);
    assertThat(pairs(10, 0, 0, 0, 0).highScore()).isCloseTo(1 - won.lowScore(), within(1e-6));

    Sprt sprt = new Sprt(0, 50);
    assertThat(sprt.verdict(pairs(0, 0, 0, 0, 22))).isEqualTo(DuelVerdict.UNDECIDED);
    assertThat(sprt.verdict(pairs(0, 0, 0, 0, 23))).isEqualTo(DuelVerdict.PASSED);
    assertThat(sprt.verdict(pairs(20, 0, 0, 0, 0))).isEqualTo(DuelVerdict.FAILED);
  }

  @Test
  void allDrawsAreEvenWithinAnIntervalThatShrinks() {
    PairResults few = pairs(0, 0, 5, 0, 0);
    PairResults many = pairs(0, 0, 50, 0, 0);
    assertThat(many.superiority()).isCloseTo(0.5, within(1e-6));
    assertThat(many.highScore()).isStrictlyBetween(0.51, few.highScore());
    assertThat(many.lowScore()).isCloseTo(1 - many.highScore(), within(1e-6));
    assertThat(new Sprt(0, 50).verdict(few)).isEqualTo(DuelVerdict.UNDECIDED);
    assertThat(new Sprt(0, 50).verdict(many)).isEqualTo(DuelVerdict.FAILED);
    assertThat(new Sprt(-50, 0).verdict(many)).isEqualTo(DuelVerdict.PASSED);
  }

  @Test
  void boundsMayBeWrittenAsEngineTestersWriteThem() {
    assertThat(Sprt.parse("[-1.5, 4]")).isEqualTo(new Sprt(-1.5, 4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "5,5", "50,0", "0,1,2", "a,b", "0,NaN", "0,Infinity", "0,1001"})
  void otherBoundsAreRefused(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Sprt.parse(text));
  }
}
