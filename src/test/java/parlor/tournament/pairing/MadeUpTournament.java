package parlor.tournament.pairing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.base.HiddenNames;
import parlor.game.Ranks;
import parlor.match.Player;
import parlor.testing.Results;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;

/** A tournament of three or more seats with no tables, whose results a test makes up. */
final class MadeUpTournament {
  private final RoundProgress progress = new RoundProgress(fixture -> false, new Random(1), 0);
  private Tournament now;

  /** Started, with the entrants seeded by their numbers. */
  MadeUpTournament(TournamentSetup setup, int entrants) {
    advance(
        RoundRobin.drawnIfDue(
            TournamentActions.start(
                new Tournament(
                    TournamentHead.open("id", "organiser", "code", "key", setup, "", 0),
                    IntStream.range(0, entrants).mapToObj(MadeUpTournament::entrant).toList(),
                    List.of()),
                player -> 0,
                0)));
  }

  static TournamentSetup setup(Format format, int seats, int fewest, int games, Integer rounds) {
    return new TournamentSetup(
        "Test", "any", format, rounds, games, 30, false, false, null, 0, seats, fewest);
  }

  private static Entrant entrant(int number) {
    String name = "P" + number;
    Player player = new Player("user:" + name, name, Player.Kind.ACCOUNT, null, false);
    return new Entrant(player, name, Entrant.Participation.IN, null);
  }

  Tournament now() {
    return now;
  }

  private MadeUpTournament advance(Tournament changed) {
    now = progress.advance(changed);
    assertThat(now.state()).as("no fault paused it").isNotEqualTo(Tournament.State.PAUSED);
    return this;
  }

  MadeUpTournament remove(int entrant) {
    return advance(TournamentActions.remove(now, "P" + entrant, HiddenNames.none()));
  }

  /** A newcomer, if the number is the next. */
  MadeUpTournament admit(int entrant) {
    boolean isNew = entrant == now.entrants().size();
    return advance(LateEntry.admit(now, isNew ? entrant(entrant) : now.entrants().get(entrant)));
  }

  private Tournament withMatch(int board, IntToDoubleFunction showing) {
    List<Integer> players = now.round().get(board).players(now.fixture(board).match());
    assertThat(players.size()).isBetween(now.setup().fewestSeats(), now.setup().seats());
    assertThat(players.stream().map(now.entrants()::get).allMatch(Entrant::isIn)).isTrue();
    double[] shown = players.stream().mapToDouble(showing::applyAsDouble).toArray();
    List<Integer> ranks = Ranks.by(shown.length, Comparator.comparingDouble(side -> -shown[side]));
    return now.with(
        now.fixture(board), Results.ranked(ranks.stream().mapToInt(at -> at).toArray()));
  }

  private IntStream openBoards() {
    return IntStream.range(0, now.round().size())
        .filter(board -> now.round().get(board).needsMatch(now.setup()));
  }

  /** The next match that is due. The higher an entrant's showing, the better their place. */
  MadeUpTournament playOne(IntToDoubleFunction showing) {
    return advance(withMatch(openBoards().findFirst().orElseThrow(), showing));
  }

  MadeUpTournament playRound(IntToDoubleFunction showing) {
    for (int board : openBoards().toArray()) {
      while (now.round().get(board).needsMatch(now.setup())) {
        now = withMatch(board, showing);
      }
    }
    return advance(now);
  }

  MadeUpTournament playOut(IntToDoubleFunction showing) {
    while (!now.state().isOver()) {
      playRound(showing);
    }
    return this;
  }

  Stream<Pairing> tables() {
    return now.rounds().stream().flatMap(List::stream).filter(pairing -> !pairing.isBye());
  }

  List<Integer> ranking() {
    return Standings.of(now).stream().map(Standings.Row::entrant).toList();
  }

  Standings.Row row(int entrant) {
    return Standings.of(now).get(ranking().indexOf(entrant));
  }

  /** Or -1. */
  int winner() {
    return new TournamentView(now, Map.of(), HiddenNames.none()).winner().orElse(-1);
  }
}
