package parlor.game.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Verdict;
import parlor.games.connect4.Connect4;
import parlor.games.tictactoe.TicTacToe;
import parlor.testing.Play;

/** On built-in games, with a fixed number of playouts. */
class TreeSearchTest {
  private static final Dice NO_DICE = new Dice(index -> new byte[32]);

  private final MoveValues values = new MoveValues();

  private static Simulator.Effect play(Simulator.Attempt attempt) {
    Verdict verdict = attempt.position().decide(attempt.input(), NO_DICE);
    List<Event> events = ((Verdict.Accepted) verdict).events();
    return new Simulator.Effect(attempt.position().after(events), events);
  }

  private static List<Simulator.Effect> playAll(List<Simulator.Attempt> attempts) {
    return attempts.stream().map(TreeSearchTest::play).toList();
  }

  private static Position<?> after(Position<?> position, ObjectNode action) {
    Input input = new Input.Act(position.status().active(), action);
    return play(new Simulator.Attempt(position, input)).position();
  }

  private static Position<?> after(int... columns) {
    Position<?> position = Position.initial(new Connect4(), 2, Set.of());
    for (int column : columns) {
      position = after(position, Play.move(column));
    }
    return position;
  }

  private ObjectNode search(
      Position<?> position, boolean hasChance, IntPredicate room, int playouts, long seed)
      throws InterruptedException {
    TreeSearch search =
        new TreeSearch(
            position, new TreeSearch.Setting(2, List.of(), hasChance, values, room), seed);
    while (search.advance(TreeSearchTest::playAll, playouts)) {
      assertThat(position.options(position.status().active())).contains(search.best());
    }
    return search.best();
  }

  @Test
  void itTakesAWinAtOnceWhateverItsRoomAndWithChance() throws InterruptedException {
    Position<?> position = after(0, 3, 0, 3, 0, 2);
    for (int seed = 0; seed < 10; seed++) {
      assertThat(search(position, false, bytes -> true, 1, seed)).isEqualTo(Play.move(0));
      assertThat(search(position, false, bytes -> false, 1, seed)).isEqualTo(Play.move(0));
      assertThat(search(position, true, bytes -> false, 1, seed)).isEqualTo(Play.move(0));
    }
  }

  @Test
  void itStopsAWinWithFewPlayouts() throws InterruptedException {
    for (int seed = 0; seed < 10; seed++) {
      assertThat(search(after(0, 3, 0, 3, 0), false, bytes -> true, 40, seed))
          .isEqualTo(Play.move(0));
    }
  }

  @Test
  void itCanBeStoppedWhileItsPlayoutsNeedNoInput() throws InterruptedException {
    Position<?> position = Position.initial(new TicTacToe(), 2, Set.of());
    for (int cell : new int[] {0, 1, 2, 4, 3, 5, 7}) {
      position = after(position, Play.move(cell));
    }
    // With chance nothing counts as solved, so it makes all its playouts.
    TreeSearch search =
        new TreeSearch(
            position, new TreeSearch.Setting(2, List.of(), true, values, bytes -> true), 1);
    int pauses = 0;
    while (search.advance(TreeSearchTest::playAll, 100_000)) {
      pauses++;
    }
    assertThat(pauses).isGreaterThan(3_000);
    assertThat(search.best()).isEqualTo(Play.move(6));
  }

  @Test
  void itBeatsRandomPlayFromEitherSeat() throws InterruptedException {
    Random random = new Random(1);
    for (int match = 0; match < 10; match++) {
      Position<?> position = after();
      while (!position.status().asks().isEmpty()) {
        int seat = position.status().active();
        List<ObjectNode> options = position.options(seat).toList();
        position =
            after(
                position,
                seat == match % 2
                    ? search(position, false, bytes -> true, 60, random.nextLong())
                    : options.get(random.nextInt(options.size())));
      }
      assertThat(position.status().winner()).isEqualTo(match % 2);
    }
  }
}
