package parlor.tournament.pairing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.HiddenNames;
import parlor.match.Player;
import parlor.testing.Play;
import parlor.testing.Results;
import parlor.tournament.Admissions;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;

/** Whole tournaments with made-up results, and no tables. */
class PairingsTest {
  /** The partner of a bye. */
  private static final int NOBODY = -1;

  private static Tournament started(Format format, int entrants, int games, Integer rounds) {
    TournamentSetup setup =
        new TournamentSetup(
            "Test", "tic-tac-toe", format, rounds, games, 30, false, false, null, 0, 2, 2);
    return new Tournament(
            TournamentHead.open("id", "organiser", "code", "key", setup, "", 0),
            Play.guests(entrants).stream()
                .map(guest -> new Entrant(guest, guest.name(), Entrant.Participation.IN, null))
                .toList(),
            List.of())
        .in(Tournament.State.RUNNING, 0);
  }

  private static Tournament play(Tournament start, Function<Pairing, MatchResult> results) {
    return play(start, results, UnaryOperator.identity());
  }

  private static Tournament play(
      Tournament start,
      Function<Pairing, MatchResult> results,
      UnaryOperator<Tournament> afterRound) {
    RoundProgress progress = new RoundProgress(fixture -> false, new Random(1), 0);
    Tournament tournament = progress.advance(start);
    while (tournament.state() == Tournament.State.RUNNING) {
      for (int board = 0; board < tournament.round().size(); board++) {
        while (tournament.round().get(board).needsMatch(tournament.setup())) {
          tournament =
              tournament.with(
                  tournament.fixture(board), results.apply(tournament.round().get(board)));
        }
      }
      tournament = progress.advance(afterRound.apply(tournament));
    }
    assertThat(tournament.state()).isEqualTo(Tournament.State.FINISHED);
    return tournament;
  }

  private static Function<Pairing, MatchResult> atRandom(long seed) {
    Random random = new Random(seed);
    return pairing -> List.of(Results.FIRST, Results.SECOND, Results.DRAW).get(random.nextInt(3));
  }

  private static MatchResult betterSeedWins(Pairing pairing) {
    return pairing.entrants().get(0) < pairing.entrants().get(1) ? Results.FIRST : Results.SECOND;
  }

  private static Stream<Pairing> all(Tournament tournament) {
    return tournament.rounds().stream().flatMap(List::stream);
  }

  private static List<Integer> entrantsOf(List<Pairing> round) {
    return round.stream().flatMap(pairing -> pairing.seats(0).stream()).sorted().toList();
  }

  private static Set<Integer> pair(Pairing pairing) {
    return Set.copyOf(
        pairing.isBye() ? List.of(pairing.entrants().get(0), NOBODY) : pairing.entrants());
  }

  private static List<Integer> byes(Tournament tournament) {
    return all(tournament)
        .filter(Pairing::isBye)
        .map(bye -> bye.isVacant() ? NOBODY : bye.entrants().get(0))
        .toList();
  }

  private static int worstSideSurplus(Tournament tournament) {
    int[] surplus = new int[tournament.entrants().size()];
    all(tournament)
        .forEach(
            pairing -> {
              for (int match = 0; match < pairing.results().size(); match++) {
                surplus[pairing.seats(match).get(0)]++;
                surplus[pairing.seats(match).get(1)]--;
              }
            });
    return IntStream.of(surplus).map(Math::abs).max().orElseThrow();
  }

  private static void everyoneOnceARound(Tournament tournament) {
    List<Integer> everyone = IntStream.range(0, tournament.entrants().size()).boxed().toList();
    tournament.rounds().forEach(round -> assertThat(entrantsOf(round)).isEqualTo(everyone));
  }

  private static void pointsAddUp(Tournament tournament, int forByes) {
    int matches = all(tournament).mapToInt(pairing -> pairing.results().size()).sum();
    List<Standings.Row> rows = Standings.of(tournament);
    assertThat(matches).isLessThanOrEqualTo(tournament.matches());
    assertThat(rows.stream().mapToDouble(Standings.Row::points).sum()).isEqualTo(matches + forByes);
    assertThat(rows.stream().mapToInt(row -> row.wins() + row.draws() + row.losses()).sum())
        .isEqualTo(2 * matches);
  }

  private static List<Integer> ranking(Tournament tournament) {
    return Standings.of(tournament).stream().map(Standings.Row::entrant).toList();
  }

  @Test
  void inARoundRobinOfAnySizeEveryoneMeetsEveryoneOnceWithEvenSides() {
    for (int size = 2; size <= TournamentSetup.MAX_ENTRANTS; size++) {
      int[] surplus = new int[size];
      BitSet met = new BitSet();
      int pairings = 0;
      for (int round = 0; round < size - 1 + size % 2; round++) {
        BitSet seated = new BitSet();
        for (Pairing pairing : RoundRobin.round(size, round)) {
          seated.set(pairing.entrants().get(0));
          if (!pairing.isBye()) {
            seated.set(pairing.entrants().get(1));
            met.set(
                size * Math.min(pairing.entrants().get(0), pairing.entrants().get(1))
                    + Math.max(pairing.entrants().get(0), pairing.entrants().get(1)));
            surplus[pairing.entrants().get(0)]++;
            surplus[pairing.entrants().get(1)]--;
            pairings++;
          }
        }
        assertThat(seated.cardinality()).isEqualTo(size);
      }
      assertThat(met.cardinality()).isEqualTo(size * (size - 1) / 2).isEqualTo(pairings);
      assertThat(IntStream.of(surplus).map(Math::abs).max()).hasValue(1 - size % 2);
    }
  }

  @Property(tries = 12, seed = "8")
  void aRoundRobinIsPlayedOut(
      @ForAll @IntRange(min = 2, max = 256) int size,
      @ForAll @IntRange(min = 1, max = 3) int games) {
    Tournament tournament = play(started(Format.ROUND_ROBIN, size, games, null), atRandom(size));
    everyoneOnceARound(tournament);
    pointsAddUp(tournament, 0);
    assertThat(all(tournament).mapToInt(pairing -> pairing.results().size()).sum())
        .isEqualTo(games * size * (size - 1) / 2);
    assertThat(byes(tournament)).doesNotHaveDuplicates().hasSize(size % 2 * size);
    assertThat(worstSideSurplus(tournament)).isLessThanOrEqualTo(games % 2);
  }

  @Property(tries = 14, seed = "8")
  void aSwissRepeatsNoPairingAndNoBye(
      @ForAll @IntRange(min = 2, max = 256) int size,
      @ForAll @IntRange(min = 1, max = 2) int games) {
    Tournament tournament = play(started(Format.SWISS, size, games, null), atRandom(size));
    everyoneOnceARound(tournament);
    assertThat(1 << tournament.rounds().size()).isBetween(size, 2 * size - 1);
    assertThat(all(tournament).map(PairingsTest::pair).toList()).doesNotHaveDuplicates();
    assertThat(byes(tournament)).hasSize(size % 2 * tournament.rounds().size());
    pointsAddUp(tournament, games * byes(tournament).size());
    assertThat(worstSideSurplus(tournament)).isLessThanOrEqualTo(2 * (games % 2));
  }

  @Test
  void aSwissLeavesItsLastRoundPossible() {
    Set<Set<Integer>> upsets = Set.of(Set.of(4, 1), Set.of(5, 0), Set.of(4, 2), Set.of(3, 1));
    Tournament tournament =
        play(
            started(Format.SWISS, 6, 1, 4),
            pairing ->
                (pairing.entrants().get(0) < pairing.entrants().get(1))
                        != upsets.contains(pair(pairing))
                    ? Results.FIRST
                    : Results.SECOND);
    assertThat(all(tournament).map(PairingsTest::pair).toList())
        .hasSize(12)
        .doesNotHaveDuplicates();
  }

  @Property(tries = 6, seed = "8")
  void aSwissOfAnyLengthHasNoRematch(@ForAll long seed) {
    for (int size = 2; size <= 16; size++) {
      for (int rounds = 1; rounds < size + size % 2; rounds++) {
        noRematch(size, rounds, seed + 100L * size + rounds);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"30, 29", "31, 31", "40, 37", "64, 63", "256, 12"})
  void norHasALargeOne(int size, int rounds) {
    noRematch(size, rounds, size);
  }

  private static void noRematch(int size, int rounds, long seed) {
    Tournament tournament = play(started(Format.SWISS, size, 1, rounds), atRandom(seed));
    everyoneOnceARound(tournament);
    assertThat(tournament.rounds()).hasSize(rounds);
    assertThat(all(tournament).map(PairingsTest::pair).toList())
        .as("%d entrants in %d rounds", size, rounds)
        .doesNotHaveDuplicates();
  }

  @Property(tries = 60, seed = "8")
  void aSwissWithMoreRoundsThanOpponentsHasAllMeetBeforeAnyMeetAgain(
      @ForAll @IntRange(min = 2, max = 10) int size, @ForAll long seed) {
    Tournament tournament = play(started(Format.SWISS, size, 1, 2 * size), atRandom(seed));
    assertThat(tournament.rounds()).hasSize(size % 2 == 1 ? size : 2 * size);
    int cycle = size - 1 + size % 2;
    for (int from = 0; from < tournament.rounds().size(); from += cycle) {
      assertThat(
              tournament.rounds().stream()
                  .skip(from)
                  .limit(cycle)
                  .flatMap(List::stream)
                  .map(PairingsTest::pair))
          .doesNotHaveDuplicates();
    }
  }

  /** After the last has left, the rest is held against a search of every way to pair it. */
  @Property(tries = 400, seed = "8")
  void afterEntrantsLeaveASwissPutsOffARematchForAsLongAsItCan(
      @ForAll @IntRange(min = 5, max = 10) int size, @ForAll long seed) {
    Random random = new Random(seed);
    int rounds = 3 + random.nextInt(size - 3);
    int before = 1 + random.nextInt(rounds - 2);
    Set<Integer> gone = Set.copyOf(random.ints(2, 0, size).boxed().toList());
    Tournament tournament =
        play(
            started(Format.SWISS, size, 1, rounds),
            atRandom(seed),
            playing ->
                playing.rounds().size() == before
                    ? TournamentActions.removeAll(
                        playing, entrant -> gone.contains(playing.entrants().indexOf(entrant)))
                    : playing);
    List<Integer> field =
        IntStream.range((size - gone.size()) % 2 == 1 ? NOBODY : 0, size)
            .filter(entrant -> !gone.contains(entrant))
            .boxed()
            .toList();
    Set<Set<Integer>> met = new HashSet<>();
    tournament
        .rounds()
        .subList(0, before)
        .forEach(round -> round.forEach(pairing -> met.add(pair(pairing))));
    Set<Set<Integer>> later = new HashSet<>(met);
    int fresh =
        (int)
            tournament.rounds().stream()
                .skip(before)
                .takeWhile(round -> round.stream().map(PairingsTest::pair).allMatch(later::add))
                .count();
    assertThat(before + fresh == rounds || !canPairAnew(field, field, met, fresh + 1)).isTrue();
  }

  private static boolean canPairAnew(
      List<Integer> field, List<Integer> unpaired, Set<Set<Integer>> met, int rounds) {
    if (unpaired.isEmpty()) {
      return rounds == 1 || canPairAnew(field, field, met, rounds - 1);
    }
    for (Integer other : unpaired.subList(1, unpaired.size())) {
      Set<Integer> pair = Set.of(unpaired.get(0), other);
      if (met.add(pair)) {
        List<Integer> rest = unpaired.stream().filter(one -> !pair.contains(one)).toList();
        boolean found = canPairAnew(field, rest, met, rounds);
        met.remove(pair);
        if (found) {
          return true;
        }
      }
    }
    return false;
  }

  @Property(tries = 300, seed = "8")
  void finishingAtAnyMomentChangesNoStandingAndNamesNoFalseWinner(
      @ForAll Format format, @ForAll @IntRange(min = 2, max = 9) int size, @ForAll long seed) {
    Random random = new Random(seed);
    RoundProgress progress = new RoundProgress(fixture -> false, random, 0);
    Tournament tournament = progress.advance(started(format, size, 1 + random.nextInt(3), null));
    while (!tournament.state().isOver()) {
      Tournament finished = TournamentActions.finish(tournament, 0);
      assertThat(Standings.of(finished)).isEqualTo(Standings.of(tournament));
      assertThat(winnerOf(finished)).isEqualTo(winnerOf(tournament));
      winnerHasWon(finished);
      int board = random.nextInt(tournament.round().size());
      if (random.nextInt(8) == 0) {
        tournament = TournamentActions.removeAll(tournament, entrant -> random.nextInt(3) == 0);
      } else if (tournament.round().get(board).needsMatch(tournament.setup())) {
        int[] ranks =
            List.of(new int[] {1, 2}, new int[] {2, 1}, new int[] {1, 1}, new int[2])
                .get(random.nextInt(4));
        tournament =
            tournament.with(
                tournament.fixture(board),
                random.nextBoolean() ? Results.ranked(ranks) : Results.timedOut(ranks));
      }
      tournament = progress.advance(tournament);
    }
    winnerHasWon(tournament);
  }

  private static OptionalInt winnerOf(Tournament tournament) {
    return new TournamentView(tournament, Map.of(), HiddenNames.none()).winner();
  }

  private static void winnerHasWon(Tournament tournament) {
    List<Standings.Row> rows = Standings.of(tournament);
    for (Standings.Row row : rows) {
      assertThat((long) row.losses())
          .isLessThanOrEqualTo(
              all(tournament)
                  .filter(pairing -> pairing.has(row.entrant()))
                  .flatMap(
                      pairing ->
                          pairing.results().stream()
                              .map(result -> result.halves(1 - pairing.sideOf(row.entrant()))))
                  .filter(opponents -> opponents == 2)
                  .count());
    }
    winnerOf(tournament)
        .ifPresent(
            winner -> {
              assertThat(winner).isEqualTo(rows.get(0).entrant());
              assertThat(rows.get(0).halves()).isPositive();
              assertThat(tournament.entrants().get(winner).isIn()).isTrue();
              assertThat(tournament.setup().format() != Format.KNOCKOUT || tournament.isPlayedOut())
                  .isTrue();
            });
  }

  @Test
  void aSwissPairsEqualScoresAndGivesTheByeToTheLowest() {
    Tournament even = play(started(Format.SWISS, 32, 2, null), PairingsTest::betterSeedWins);
    Tournament odd = play(started(Format.SWISS, 33, 2, 4), PairingsTest::betterSeedWins);
    for (int round = 1; round < 4; round++) {
      int[] scores = scores(even, round);
      assertThat(even.rounds().get(round))
          .allMatch(
              pairing -> scores[pairing.entrants().get(0)] == scores[pairing.entrants().get(1)]);
      int[] oddScores = scores(odd, round);
      assertThat(oddScores[byes(odd).get(round)])
          .isEqualTo(IntStream.of(oddScores).min().orElseThrow());
    }
    assertThat(even.rounds().get(0))
        .allMatch(pairing -> pairing.entrants().get(1) == pairing.entrants().get(0) + 16);
    assertThat(ranking(even).get(0)).isZero();
  }

  private static int[] scores(Tournament tournament, int rounds) {
    return Standings.of(tournament.withRounds(tournament.rounds().subList(0, rounds))).stream()
        .sorted(Comparator.comparingInt(Standings.Row::entrant))
        .mapToInt(Standings.Row::halves)
        .toArray();
  }

  @Test
  void inAKnockoutOfAnySizeTheTopSeedsHaveTheByesAndMeetLast() {
    for (int size = 2; size <= TournamentSetup.MAX_ENTRANTS; size++) {
      Tournament tournament =
          play(started(Format.KNOCKOUT, size, 1, null), PairingsTest::betterSeedWins);
      int slots = 1 << tournament.rounds().size();
      assertThat(slots).isBetween(size, 2 * size - 1);
      assertThat(byes(tournament).stream().sorted().toList())
          .isEqualTo(IntStream.range(0, slots - size).boxed().toList());
      for (int round = 0; round < tournament.rounds().size(); round++) {
        assertThat(entrantsOf(tournament.rounds().get(round)))
            .isEqualTo(IntStream.range(0, Math.min(size, slots >> round)).boxed().toList());
      }
      assertThat(ranking(tournament)).startsWith(0, 1);
      pointsAddUp(tournament, 0);
    }
  }

  @Property(tries = 30, seed = "8")
  void aKnockoutsTiesArePlayedOffInPairsAndThenDrawn(
      @ForAll @IntRange(min = 2, max = 256) int size,
      @ForAll @IntRange(min = 1, max = 4) int games) {
    Tournament tournament = play(started(Format.KNOCKOUT, size, games, null), atRandom(size));
    pointsAddUp(tournament, 0);
    all(tournament)
        .filter(pairing -> !pairing.isBye())
        .forEach(
            pairing -> {
              assertThat(pairing.results().size() - games).isIn(0, 2, 4);
              assertThat(!pairing.lot().isEmpty()).isEqualTo(pairing.isTied());
              assertThat(pairing.lot().isEmpty() || pairing.results().size() == games + 4).isTrue();
              for (int played = games; played < pairing.results().size(); played += 2) {
                assertThat(
                        new Pairing(
                                List.of(0, 1),
                                1,
                                pairing.results().subList(0, played),
                                List.of(),
                                List.of())
                            .isTied())
                    .isTrue();
              }
            });
    assertThat(ranking(tournament).get(0))
        .isEqualTo(tournament.round().get(0).leader().orElseThrow());
  }

  @Property(tries = 150, seed = "8")
  void whoeverLeavesPlaysNoMoreAndTheTournamentEnds(
      @ForAll Format format, @ForAll @IntRange(min = 2, max = 24) int size, @ForAll long seed) {
    Random random = new Random(seed);
    Set<Integer> gone = new HashSet<>();
    Function<Pairing, MatchResult> results = atRandom(seed);
    Tournament tournament =
        play(
            started(format, size, 2, null),
            pairing -> {
              assertThat(Collections.disjoint(gone, pairing.seats(0))).isTrue();
              return results.apply(pairing);
            },
            playing -> {
              int leaver = random.nextInt(size);
              gone.add(leaver);
              return TournamentActions.remove(playing, "Guest " + leaver, HiddenNames.none());
            });
    assertThat(byes(tournament)).doesNotHaveDuplicates();
    assertThat(ranking(tournament)).hasSize(size);
  }

  @Test
  void aRoundRobinsTiesAreBrokenBySonnebornBerger() {
    Set<List<Integer>> wins =
        Set.of(
            List.of(0, 3),
            List.of(0, 1),
            List.of(2, 0),
            List.of(2, 1),
            List.of(3, 2),
            List.of(1, 3));
    Tournament level =
        play(
            started(Format.ROUND_ROBIN, 4, 1, null),
            pairing -> wins.contains(pairing.seats(0)) ? Results.FIRST : Results.SECOND);
    assertThat(Standings.of(level))
        .map(row -> row.entrant() + " " + row.points() + " " + row.tieBreak())
        .containsExactly("2 2.0 3.0", "0 2.0 2.0", "3 1.0 2.0", "1 1.0 1.0");
  }

  @Test
  void aSwissesTiesAreBrokenByBuchholz() {
    MatchResult won = Results.FIRST;
    Tournament tournament =
        started(Format.SWISS, 5, 1, 2)
            .withRounds(
                List.of(
                    List.of(Pairing.of(4, 3).with(won), Pairing.of(2, 1).with(won), Pairing.bye(0)),
                    List.of(
                        Pairing.of(4, 2).with(won), Pairing.of(3, 0).with(won), Pairing.bye(1))));
    assertThat(Standings.of(tournament))
        .map(row -> row.entrant() + " " + row.points() + " " + row.tieBreak())
        .containsExactly("4 2.0 2.0", "2 1.0 3.0", "3 1.0 3.0", "0 1.0 1.0", "1 1.0 1.0");
  }

  @Test
  void accountsThatLookAlikeBothEnterAndTheExactNameIsRemoved() {
    Tournament tournament = started(Format.SWISS, 0, 1, null).in(Tournament.State.OPEN, 0);
    for (String name : List.of("O'Neil", "O\u2019Neil")) {
      tournament =
          Admissions.enter(
              tournament,
              new Entrant(
                  new Player("user:" + name, name, Player.Kind.ACCOUNT, null, false),
                  name,
                  Entrant.Participation.IN,
                  null));
    }
    assertThat(TournamentActions.remove(tournament, "O\u2019Neil", HiddenNames.none()).entrants())
        .map(Entrant::name)
        .containsExactly("O'Neil");
  }
}
