package parlor.tournament.pairing;

import static org.assertj.core.api.Assertions.assertThat;
import static parlor.tournament.pairing.MadeUpTournament.setup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Refusal;
import parlor.tournament.Format;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;

/** Whole tournaments of three or more seats, with made-up results. */
class LargerTablesTest {
  private static double bySeed(int entrant) {
    return -entrant;
  }

  private static MadeUpTournament started(Format format, int entrants, int seats, int fewest) {
    return new MadeUpTournament(setup(format, seats, fewest, 1, null), entrants);
  }

  private static List<List<Integer>> entrantsOf(List<Pairing> round) {
    return round.stream().map(pairing -> pairing.entrants().stream().sorted().toList()).toList();
  }

  private static int spread(IntStream values) {
    IntSummaryStatistics all = values.summaryStatistics();
    return all.getMax() - all.getMin();
  }

  @Test
  void aMatchGivesAPointForEachOpponentBelowAndAHalfForEachTie() {
    MadeUpTournament cup =
        started(Format.ROUND_ROBIN, 4, 4, 2).playOut(entrant -> new int[] {5, 9, 5, 1}[entrant]);
    assertThat(Standings.of(cup.now()))
        .map(
            row ->
                "%s %s %s-%s-%s %s"
                    .formatted(
                        row.entrant(),
                        row.points(),
                        row.wins(),
                        row.draws(),
                        row.losses(),
                        row.tieBreak()))
        .containsExactly(
            "1 12.0 4-0-0 48.0", "0 6.0 0-0-4 12.0", "2 6.0 0-0-4 12.0", "3 0.0 0-0-4 0.0");
    assertThat(cup.winner()).isOne();
    assertThat(started(Format.ROUND_ROBIN, 4, 4, 2).playOut(entrant -> 0).winner()).isEqualTo(-1);
  }

  /** The seeding says nothing of strength, and a match is as much luck as the gap of two places. */
  @ParameterizedTest
  @CsvSource({
    "ROUND_ROBIN, 7, 3,", "ROUND_ROBIN, 9, 4,", "ROUND_ROBIN, 10, 6,",
    "SWISS, 11, 3, 12", "SWISS, 10, 4, 12", "SWISS, 12, 4, 12"
  })
  void withMoreMatchesTheStandingsConvergeToTheTrueOrder(
      Format format, int entrants, int seats, Integer rounds) {
    int[] misplaced = new int[2];
    for (int seed = 0; seed < 5; seed++) {
      Random random = new Random(seed);
      List<Integer> truth = new ArrayList<>(IntStream.range(0, entrants).boxed().toList());
      Collections.shuffle(truth, random);
      for (int length = 0; length < 2; length++) {
        List<Integer> ranking =
            new MadeUpTournament(setup(format, seats, 2, length == 0 ? 1 : 60, rounds), entrants)
                .playOut(entrant -> 2 * random.nextGaussian() - truth.indexOf(entrant))
                .ranking();
        misplaced[length] +=
            (int)
                IntStream.range(0, entrants)
                    .filter(at -> !ranking.get(at).equals(truth.get(at)))
                    .count();
      }
    }
    assertThat(misplaced[0]).isPositive();
    assertThat(misplaced[1]).isZero();
  }

  /** Such a draw gives some more weak opponents than others, which no more matches make up for. */
  @ParameterizedTest
  @CsvSource({"8, 3", "14, 4", "20, 4", "30, 3", "30, 6", "64, 4"})
  void whereMeetingsCannotBeEqualTheStandingsAreNearTheTrueOrder(int entrants, int seats) {
    List<Integer> truth = new ArrayList<>(IntStream.range(0, entrants).boxed().toList());
    Collections.shuffle(truth, new Random(entrants));
    List<Integer> ranking =
        started(Format.ROUND_ROBIN, entrants, seats, 2)
            .playOut(entrant -> -truth.indexOf(entrant))
            .ranking();
    IntSummaryStatistics off =
        IntStream.range(0, entrants)
            .map(at -> Math.abs(truth.indexOf(ranking.get(at)) - at))
            .summaryStatistics();
    assertThat(ranking.get(0)).isEqualTo(truth.get(0));
    assertThat(off.getAverage()).isLessThan(1);
  }

  @ParameterizedTest
  @CsvSource({"8, 3, 40", "12, 4, 30", "20, 4, 50", "23, 5, 80", "30, 3, 100"})
  void moreRoundsTakeThemToTheTrueOrder(int entrants, int seats, int rounds) {
    List<Integer> truth = new ArrayList<>(IntStream.range(0, entrants).boxed().toList());
    Collections.shuffle(truth, new Random(entrants));
    MadeUpTournament cup =
        new MadeUpTournament(setup(Format.ROUND_ROBIN, seats, 2, 1, rounds), entrants)
            .playOut(entrant -> -truth.indexOf(entrant));
    assertThat(cup.ranking()).isEqualTo(truth);
    assertThat(cup.now().rounds().size())
        .isEqualTo(cup.now().setup().rounds(entrants))
        .isBetween(rounds - seats, rounds);
    assertThat(
            spread(Standings.of(cup.now()).stream().mapToInt(row -> row.performance().matches())))
        .isZero();
  }

  @Test
  void fewRoundsMakeAShortDrawInWhichEveryoneStillMeets() {
    assertThat(started(Format.ROUND_ROBIN, 10, 4, 2).now().plannedRounds()).isEqualTo(23);
    MadeUpTournament cup =
        new MadeUpTournament(setup(Format.ROUND_ROBIN, 4, 2, 1, 1), 10)
            .playOut(LargerTablesTest::bySeed);
    assertThat(cup.now().rounds()).hasSize(8);
    Meetings meetings = new Meetings(cup.now());
    assertThat(IntStream.range(0, 100)).allMatch(at -> meetings.between(at / 10, at % 10) > 0);
  }

  @Property(tries = 25, seed = "19")
  void aLatecomerToARoundRobinMeetsEveryoneAndAllPlayEquallyMany(
      @ForAll @IntRange(min = 3, max = 5) int seats,
      @ForAll @IntRange(min = 5, max = 14) int size,
      @ForAll @IntRange(min = 0, max = 4) int before) {
    MadeUpTournament cup = started(Format.ROUND_ROBIN, size, seats, 2);
    while (cup.now().rounds().size() < Math.min(before, cup.now().plannedRounds())) {
      cup.playRound(LargerTablesTest::bySeed);
    }
    Tournament over = cup.admit(size).playOut(LargerTablesTest::bySeed).now();
    assertThat(over.isPlayedOut()).isTrue();
    assertThat(spread(Standings.of(over).stream().mapToInt(row -> row.performance().matches())))
        .isZero();
    assertThat(cup.tables()).allMatch(table -> table.entrants().size() == seats);
    assertThat(
            cup.tables()
                .filter(table -> table.has(size))
                .flatMap(table -> table.opponentsOf(size).stream())
                .distinct())
        .hasSize(size);
  }

  @Test
  void theOthersPlayWithoutALeaverOrShareAWalkoverIfTheyAreTooFew() {
    MadeUpTournament played =
        started(Format.ROUND_ROBIN, 4, 4, 3).remove(0).playOut(LargerTablesTest::bySeed);
    assertThat(Standings.of(played.now()))
        .map(Standings.Row::points)
        .containsExactly(12.0, 8.0, 4.0, 0.0);
    assertThat(played.tables().findFirst().orElseThrow().seats(0))
        .containsExactlyInAnyOrder(1, 2, 3);

    MadeUpTournament unplayed = started(Format.ROUND_ROBIN, 4, 4, 4).remove(0);
    assertThat(Standings.of(unplayed.now()))
        .map(Standings.Row::points)
        .containsExactly(8.0, 8.0, 8.0, 0.0);
    assertThat(unplayed.winner()).isEqualTo(-1);
  }

  @Test
  void aSwissSpreadsItsSeedsAndThenSeatsEqualScoresTogether() {
    MadeUpTournament cup = started(Format.SWISS, 16, 4, 2);
    assertThat(entrantsOf(cup.now().round()))
        .startsWith(List.of(0, 4, 8, 12), List.of(1, 5, 9, 13));
    assertThat(entrantsOf(cup.playRound(LargerTablesTest::bySeed).now().round()))
        .startsWith(List.of(0, 1, 2, 3), List.of(4, 5, 6, 7));
  }

  @Property(tries = 40, seed = "19")
  void aSwissFillsItsTablesSharesOutByesAndSeatsAndAvoidsRepeats(
      @ForAll @IntRange(min = 3, max = 6) int seats,
      @ForAll @IntRange(min = 6, max = 256) int size) {
    Random random = new Random(size);
    MadeUpTournament cup =
        started(Format.SWISS, size, seats, 2).playOut(entrant -> random.nextDouble());
    int rounds = cup.now().rounds().size();
    assertThat(1 << rounds).isBetween(size, 2 * size - 1);
    assertThat(cup.tables())
        .hasSize(size / seats * rounds)
        .allMatch(table -> table.entrants().size() == seats);
    assertThat(spread(Standings.of(cup.now()).stream().mapToInt(Standings.Row::byes)))
        .isLessThanOrEqualTo(1);
    Meetings meetings = new Meetings(cup.now());
    int[][] seated = new int[size][seats];
    cup.tables()
        .forEach(table -> table.entrants().forEach(one -> seated[one][table.sideOf(one)]++));
    for (int one = 0; one < size; one++) {
      assertThat(spread(IntStream.of(seated[one]))).isLessThanOrEqualTo(3);
      // In a smaller field, there are hardly enough strangers to fill the rounds.
      if (size > 3 * rounds * (seats - 1)) {
        int own = one;
        assertThat(
                IntStream.range(0, one).map(other -> meetings.between(own, other)).max().orElse(0))
            .isLessThan(2);
      }
    }
  }

  @Test
  void aSwissByeIsWorthOnesOwnAverage() {
    MadeUpTournament cup = new MadeUpTournament(setup(Format.SWISS, 4, 2, 2, 5), 5);
    assertThat(cup.playRound(LargerTablesTest::bySeed).row(4).points())
        .as("before any match")
        .isEqualTo(2 * 1.5);
    cup.playOut(LargerTablesTest::bySeed);
    assertThat(Standings.of(cup.now())).allMatch(row -> row.byes() == 1);
    assertThat(cup.row(0).points()).as("always first").isEqualTo(5 * 2 * 3);
    assertThat(cup.row(4).points()).as("always last").isZero();
  }

  @Test
  void aSwissGoesOnAtASmallerTableForAsLongAsItsGameAllows() {
    MadeUpTournament cup = new MadeUpTournament(setup(Format.SWISS, 4, 3, 1, 9), 4);
    cup.remove(3).playRound(LargerTablesTest::bySeed);
    assertThat(entrantsOf(cup.now().round())).containsExactly(List.of(0, 1, 2));
    assertThat(cup.remove(2).now().state()).isEqualTo(Tournament.State.FINISHED);
    assertThat(cup.winner()).isZero();
  }

  @Test
  void aLeadThatWasMadeAtASmallerTableWins() {
    MadeUpTournament cup = new MadeUpTournament(setup(Format.SWISS, 5, 2, 1, 5), 5);
    cup.remove(2).remove(3).remove(4).playRound(entrant -> 0);
    IntStream.range(0, 3).forEach(round -> cup.playRound(entrant -> 0));
    cup.playOut(LargerTablesTest::bySeed);
    assertThat(cup.winner()).isZero();
  }

  /** Each round as its tables' sizes and places, and then a dot for each bye. */
  @ParameterizedTest
  @CsvSource({
    "16, 4, 2, 4>2 4>2 4>2 4>2 | 4>2 4>2 | 4>1",
    "7, 4, 2, 3>2 4>2 | 4>1",
    "5, 4, 2, 4>2 . | 3>1",
    "12, 4, 2, 4>1 4>1 4>1 | 3>1",
    "10, 5, 3, 5>2 5>2 | 4>1",
    "13, 5, 3, 4>1 4>1 5>1 | 3>1",
    "6, 3, 2, 3>2 3>2 | 3>2 . | 3>1",
    "5, 4, 4, 4>3 . | 4>1",
    "7, 4, 4, 4>1 . . . | 4>1",
    "9, 3, 3, 3>1 3>1 3>1 | 3>1",
    "8, 3, 2, 3>1 3>1 . . | 3>2 . | 3>1",
    "10, 6, 3, 5>3 5>3 | 6>1"
  })
  void aKnockoutSeatsAllThatItCanAtTheFullestTables(
      int entrants, int seats, int fewest, String shape) {
    List<String> rounds = new ArrayList<>();
    for (List<Pairing> round :
        started(Format.KNOCKOUT, entrants, seats, fewest)
            .playOut(LargerTablesTest::bySeed)
            .now()
            .rounds()) {
      rounds.add(
          String.join(
              " ",
              round.stream()
                  .map(one -> one.isBye() ? "." : one.entrants().size() + ">" + one.places())
                  .toList()));
    }
    assertThat(String.join(" | ", rounds)).isEqualTo(shape);
  }

  @Property(tries = 200, seed = "19")
  void aKnockoutOfAnySizeTakesTheRoundsThatItSaidAndIsWonByTheBest(
      @ForAll @IntRange(min = 3, max = 16) int seats,
      @ForAll @IntRange(min = 2, max = 16) int fewest,
      @ForAll @IntRange(min = 0, max = 240) int more) {
    MadeUpTournament cup = started(Format.KNOCKOUT, seats + more, seats, Math.min(fewest, seats));
    Tournament over = cup.playOut(LargerTablesTest::bySeed).now();
    assertThat(over.rounds()).hasSize(over.setup().rounds(seats + more));
    assertThat(cup.winner()).isZero();
    List<Integer> finalists = entrantsOf(over.round()).get(0);
    assertThat(finalists).isEqualTo(cup.ranking().subList(0, finalists.size()));
    assertThat(cup.tables())
        .allMatch(table -> table.entrants().size() > Math.max(2, table.places()));
    if (more % seats == 0) {
      assertThat(over.rounds().get(0)).allMatch(table -> table.entrants().size() == seats);
    }
  }

  @Test
  void aKnockoutPlaysOnOnlyForATieAcrossItsLastPlaceAndThenDraws() {
    MadeUpTournament cup = started(Format.KNOCKOUT, 8, 4, 2);
    List<List<Integer>> tables = entrantsOf(cup.now().round());
    assertThat(tables).containsExactly(List.of(0, 3, 4, 7), List.of(1, 2, 5, 6));
    cup.playRound(entrant -> new int[] {9, 9, 5, 9, 1, 5, 5, 1}[entrant]);
    List<Pairing> first = cup.now().rounds().get(0);
    assertThat(first).map(pairing -> pairing.results().size()).containsExactly(1, 5);
    assertThat(first.get(0).leaders()).containsExactlyInAnyOrder(0, 3);
    assertThat(first.get(1).lot()).hasSize(1).isSubsetOf(2, 5, 6);
    assertThat(cup.now().round().get(0).entrants()).contains(0, 1, 3, first.get(1).lot().get(0));
  }

  @Test
  void theBestOfThoseWhoAreOutMakeUpAFinalThatTooFewAreLeftToPlay() {
    MadeUpTournament cup = started(Format.KNOCKOUT, 8, 4, 4);
    cup.playOne(LargerTablesTest::bySeed).remove(0).playRound(LargerTablesTest::bySeed);
    assertThat(entrantsOf(cup.now().round())).containsExactly(List.of(1, 2, 3, 4));
    assertThat(cup.playOut(entrant -> entrant).ranking()).containsExactly(4, 3, 2, 1, 0, 5, 6, 7);
    assertThat(cup.winner()).isEqualTo(4);
  }

  @Test
  void soDoTheyIfAFinalistGoesJustBeforeItOpens() {
    MadeUpTournament cup =
        started(Format.KNOCKOUT, 8, 4, 4).playRound(LargerTablesTest::bySeed).remove(1);
    assertThat(entrantsOf(cup.now().round())).containsExactly(List.of(0, 2, 3, 4));
    assertThat(cup.playOut(LargerTablesTest::bySeed).winner()).isZero();
  }

  @Test
  void whoeverIsCalledBackFromAnEarlyRoundIsRankedByTheFinal() {
    MadeUpTournament cup = started(Format.KNOCKOUT, 16, 4, 4).playRound(LargerTablesTest::bySeed);
    List<Integer> table = entrantsOf(cup.now().round()).get(0);
    cup.playOne(LargerTablesTest::bySeed);
    table.subList(1, 4).forEach(cup::remove);
    entrantsOf(cup.now().round()).get(1).subList(2, 4).forEach(cup::remove);
    cup.playOut(entrant -> entrant);
    assertThat(cup.ranking()).startsWith(8, 2, 1, 0);
    assertThat(cup.winner()).isEqualTo(8);
  }

  @Test
  void aFinalThatNobodyCanMakeUpHasNoWinner() {
    MadeUpTournament cup = started(Format.KNOCKOUT, 8, 4, 4).playOne(LargerTablesTest::bySeed);
    List.of(0, 4, 7).forEach(cup::remove);
    cup.playRound(LargerTablesTest::bySeed).remove(5).remove(6);
    assertThat(cup.now().state()).isEqualTo(Tournament.State.FINISHED);
    assertThat(cup.winner()).isEqualTo(-1);
  }

  @Property(tries = 150, seed = "19")
  void whoeverComesAndGoesItEndsAndAFinishAtAnyMomentKeepsTheStandings(
      @ForAll Format format, @ForAll @IntRange(min = 3, max = 5) int seats, @ForAll long seed) {
    Random random = new Random(seed);
    MadeUpTournament cup =
        new MadeUpTournament(
            setup(format, seats, 2 + random.nextInt(seats - 1), 1 + random.nextInt(2), null),
            seats + random.nextInt(5));
    int newcomers = 1;
    while (!cup.now().state().isOver()) {
      assertThat(Standings.of(TournamentActions.finish(cup.now(), 0)))
          .isEqualTo(Standings.of(cup.now()));
      int size = cup.now().entrants().size();
      int entrant = random.nextInt(size + Math.max(0, newcomers));
      switch (random.nextInt(8)) {
        case 0 -> cup.remove(entrant % size);
        case 1 -> {
          newcomers -= entrant / size;
          try {
            cup.admit(entrant);
          } catch (Refusal tooLate) {
            assertThat(format).isNotEqualTo(Format.ROUND_ROBIN);
          }
        }
        default -> cup.playOne(any -> random.nextInt(3));
      }
    }
    assertThat(cup.tables().mapToInt(table -> table.results().size()).sum())
        .isLessThanOrEqualTo(cup.now().matches());
    if (cup.winner() >= 0) {
      assertThat(cup.now().entrants().get(cup.winner()).isIn()).isTrue();
      assertThat(cup.row(cup.winner()).halves()).isPositive();
    }
  }
}
