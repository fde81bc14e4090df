package parlor.tournament.pairing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.match.Player;
import parlor.testing.Results;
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

/** Whole tournaments with made-up results, in which entrants come, go and return. */
class LateEntryTest {
  private static final int SEEDS = 300;

  private static Entrant entrant(int number) {
    String name = "P" + number;
    return new Entrant(
        new Player("user:" + name, name, Player.Kind.ACCOUNT, null, false),
        name,
        Entrant.Participation.IN,
        null);
  }

  private static Tournament started(Format format, int entrants, Integer rounds) {
    TournamentSetup setup =
        new TournamentSetup(
            "Test", "tic-tac-toe", format, rounds, 2, 30, false, false, null, 0, 2, 2);
    return advance(
        new Tournament(
                TournamentHead.open("id", "organiser", "code", "key", setup, "", 0),
                IntStream.range(0, entrants).mapToObj(LateEntryTest::entrant).toList(),
                List.of())
            .in(Tournament.State.RUNNING, 0));
  }

  private static Tournament advance(Tournament tournament) {
    Tournament next = new RoundProgress(fixture -> false, new Random(1), 0).advance(tournament);
    assertThat(next.state()).as("no fault paused it").isNotEqualTo(Tournament.State.PAUSED);
    return next;
  }

  private static Tournament admitOne(Tournament tournament) {
    return advance(LateEntry.admit(tournament, entrant(tournament.entrants().size())));
  }

  private static Tournament remove(Tournament tournament, int number) {
    return advance(TournamentActions.remove(tournament, "P" + number, HiddenNames.none()));
  }

  private static Tournament takeBack(Tournament tournament, int number) {
    return advance(LateEntry.admit(tournament, tournament.entrants().get(number)));
  }

  /** The lower number wins the next match that is due. */
  private static Tournament playOne(Tournament tournament) {
    int board =
        IntStream.range(0, tournament.round().size())
            .filter(at -> tournament.round().get(at).needsMatch(tournament.setup()))
            .findFirst()
            .orElseThrow();
    Pairing pairing = tournament.round().get(board);
    MatchResult result =
        pairing.entrants().get(0) < pairing.entrants().get(1) ? Results.FIRST : Results.SECOND;
    return advance(tournament.with(tournament.fixture(board), result));
  }

  private static Tournament playUntil(Tournament start, int round) {
    Tournament tournament = start;
    while (!tournament.state().isOver() && tournament.rounds().size() < round) {
      tournament = playOne(tournament);
    }
    return tournament;
  }

  private static Tournament playOut(Tournament tournament) {
    return playUntil(tournament, Integer.MAX_VALUE);
  }

  private static Tournament storedAndRead(Tournament tournament) {
    try {
      return Json.MAPPER.readValue(Json.bytes(tournament), Tournament.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Set<Integer>> meetings(Tournament tournament) {
    return tournament.rounds().stream()
        .flatMap(List::stream)
        .filter(pairing -> !pairing.isBye())
        .map(pairing -> Set.copyOf(pairing.seats(0)))
        .toList();
  }

  private static Standings.Row row(Tournament tournament, int entrant) {
    return Standings.of(tournament).stream()
        .filter(row -> row.entrant() == entrant)
        .findFirst()
        .orElseThrow();
  }

  private static Tournament anyStep(Tournament tournament, Random random) {
    int someone = random.nextInt(tournament.entrants().size());
    return switch (random.nextInt(30)) {
      case 0 ->
          tournament.entrants().size() < 12 && tournament.listing().takesLateEntrants()
              ? admitOne(tournament)
              : tournament;
      case 1 -> tournament.contenders().count() > 3 ? remove(tournament, someone) : tournament;
      case 2, 3, 4 -> takeBack(tournament, someone);
      case 5 -> storedAndRead(tournament);
      default -> playOne(tournament);
    };
  }

  @ParameterizedTest
  @EnumSource(names = {"ROUND_ROBIN", "SWISS"})
  void whoeverComesGoesAndReturnsTheRoundsAreSound(Format format) {
    int latecomers = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      int atStart = 4 + random.nextInt(6);
      Tournament tournament =
          started(format, atStart, format == Format.SWISS && random.nextBoolean() ? 3 : null);
      int announced = tournament.plannedRounds();
      while (!tournament.state().isOver()) {
        Tournament before = tournament;
        tournament = anyStep(before, random);
        int closed = before.rounds().size() - 1;
        assertThat(tournament.rounds().subList(0, closed))
            .as("seed %s", seed)
            .isEqualTo(before.rounds().subList(0, closed));
        assertThat(tournament.plannedRounds())
            .as("seed %s", seed)
            .isGreaterThanOrEqualTo(before.plannedRounds());
      }
      int entrants = tournament.entrants().size();
      latecomers += entrants - atStart;
      assertThat(tournament.rounds())
          .as("seed %s", seed)
          .hasSize(tournament.plannedRounds())
          .allSatisfy(
              round ->
                  assertThat(round.stream().flatMap(pairing -> pairing.seats(0).stream()))
                      .doesNotHaveDuplicates());
      assertThat(2 * meetings(tournament).size()).isLessThanOrEqualTo(tournament.matches());
      if (format == Format.ROUND_ROBIN) {
        assertThat(meetings(tournament))
            .as("seed %s", seed)
            .doesNotHaveDuplicates()
            .hasSize(entrants * (entrants - 1) / 2);
      } else {
        assertThat(tournament.rounds()).as("seed %s", seed).hasSize(announced);
        assertNoAvoidableRepeat(tournament, seed);
      }
    }
    assertThat(latecomers).isGreaterThan(SEEDS / 4);
  }

  /** Tries every other way to pair a round that has a rematch or a second bye. */
  private static void assertNoAvoidableRepeat(Tournament tournament, int seed) {
    Set<Set<Integer>> met = new HashSet<>();
    for (List<Pairing> round : tournament.rounds()) {
      List<Set<Integer>> pairs =
          round.stream().map(pairing -> Set.copyOf(pairing.seats(0))).toList();
      if (pairs.stream().anyMatch(met::contains)) {
        assertThat(canPair(pairs.stream().flatMap(Set::stream).toList(), met))
            .as("seed %s", seed)
            .isFalse();
      }
      met.addAll(pairs);
    }
  }

  private static boolean canPair(List<Integer> field, Set<Set<Integer>> met) {
    return field.isEmpty()
        || field.stream()
            .skip(1)
            .anyMatch(
                other -> {
                  List<Integer> rest = new ArrayList<>(field.subList(1, field.size()));
                  rest.remove(other);
                  return !met.contains(Set.of(field.get(0), other)) && canPair(rest, met);
                });
  }

  @Test
  void aSwissLatecomerStartsAtNothingAndPlaysTheNextRound() {
    Tournament tournament = admitOne(started(Format.SWISS, 8, null));
    assertThat(tournament.plannedRounds()).as("nine would have had four").isEqualTo(3);
    tournament = playUntil(tournament, 2);
    assertThat(row(tournament, 8).halves()).isZero();
    assertThat(tournament.opponentsOf(8)).hasSize(1);
    Tournament inLastRound = playUntil(tournament, 3);
    assertThatThrownBy(() -> admitOne(inLastRound)).hasMessageContaining("last round");
  }

  @Test
  void aSwissThatTurnsOddKeepsItsRoundsAndSharesTheByes() {
    Tournament tournament = playOut(admitOne(started(Format.SWISS, 4, 8)));
    assertThat(tournament.rounds()).hasSize(8);
    assertThat(Standings.of(tournament))
        .map(Standings.Row::byes)
        .containsExactlyInAnyOrder(1, 1, 1, 2, 2);
  }

  @Test
  void aRoundRobinAddsNoMoreRoundsThanItsLatecomerNeeds() {
    for (int entrants = 2; entrants <= 14; entrants++) {
      for (int round = 2; round < entrants; round++) {
        Tournament tournament =
            admitOne(playUntil(started(Format.ROUND_ROBIN, entrants, null), round));
        assertThat(tournament.plannedRounds())
            .as("%s in round %s", entrants, round)
            .isEqualTo(round + entrants);
      }
    }
  }

  @Test
  void aRoundRobinRefusesALatecomerWhoWouldNeedTooManyRounds() {
    assertThat(admitOne(started(Format.ROUND_ROBIN, 254, null)).plannedRounds()).isEqualTo(255);
    assertThatThrownBy(() -> admitOne(started(Format.ROUND_ROBIN, 255, null)))
        .hasMessageContaining("at most 255");
  }

  @Test
  void anyGraphIsColouredWithAtMostOneColourToSpare() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      int size = 2 + random.nextInt(20);
      boolean[][] edges = new boolean[size][size];
      int[] degree = new int[size];
      for (int one = 0; one < size; one++) {
        for (int other = 0; other < one; other++) {
          edges[one][other] = random.nextInt(10) <= seed % 10;
          edges[other][one] = edges[one][other];
          degree[one] += edges[one][other] ? 1 : 0;
          degree[other] += edges[one][other] ? 1 : 0;
        }
      }
      List<int[]> colours = EdgeColouring.of(edges);
      assertThat(colours).hasSizeLessThanOrEqualTo(IntStream.of(degree).max().orElseThrow() + 1);
      for (int vertex = 0; vertex < size; vertex++) {
        int own = vertex;
        List<int[]> has =
            colours.stream().filter(partners -> partners[own] != EdgeColouring.NONE).toList();
        assertThat(has)
            .allMatch(partners -> partners[partners[own]] == own)
            .map(partners -> partners[own])
            .containsExactlyInAnyOrderElementsOf(
                IntStream.range(0, size).filter(other -> edges[own][other]).boxed().toList());
      }
    }
  }

  @Test
  void walkoversOfAnOpenRoundArePlayedAndThoseOfACompleteOneStand() {
    Tournament gone = remove(started(Format.ROUND_ROBIN, 4, null), 0);
    assertThat(row(playOut(takeBack(gone, 0)), 0).wins()).isEqualTo(6);
    Standings.Row later = row(playOut(takeBack(playUntil(gone, 2), 0)), 0);
    assertThat(Stream.of(later.wins(), later.losses())).containsExactly(4, 2);
  }

  @Test
  void aKnockoutTakesBackOnlyWhileThePairingIsOpen() {
    Tournament gone = remove(started(Format.KNOCKOUT, 4, null), 0);
    assertThat(row(playOut(takeBack(gone, 0)), 0).wins()).isEqualTo(4);
    assertThatThrownBy(() -> takeBack(playUntil(gone, 2), 0)).hasMessageContaining("lost already");
    assertThatThrownBy(() -> admitOne(gone)).hasMessageContaining("takes no newcomers");
  }

  @Test
  void whoeverLeavesWhileTheLatecomerCatchesUpCanStillWin() {
    Tournament tournament = admitOne(playUntil(started(Format.ROUND_ROBIN, 4, null), 3));
    while (row(tournament, 0).wins() < 8) {
      tournament = playOne(tournament);
    }
    tournament =
        playOut(advance(TournamentActions.leave(tournament, player -> player.name().equals("P0"))));
    assertThat(tournament.opponentsOf(0)).isEmpty();
    assertThat(new TournamentView(tournament, Map.of(), HiddenNames.none()).winner()).hasValue(0);
  }
}
