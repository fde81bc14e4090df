package parlor.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.games.catalog.Games;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Cup;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.testing.Transport;

/** Writes a fixture of today's format: {@code mvn test -Dtest=NewFixture -Dfixture=v2}. */
class NewFixture {
  @Test
  void write(@TempDir Path data) {
    Path target = FixtureTest.FIXTURES.resolve(System.getProperty("fixture"));
    try (TestServer server = new TestServer(data)) {
      for (String game : Games.builtInIds()) {
        List<Player> seats = Play.guests(Games.builtIn(game).orElseThrow().info().minSeats());
        FixtureTest.playOn(Play.open(server, Plan.of(game, seats, TimeControl.NONE)), 40);
        TestTable live =
            Play.open(server, Plan.of(game, seats, TimeControl.perMove(Duration.ofMinutes(5))));
        IntStream.range(0, 3).forEach(move -> Play.anyMove(live));
      }
      Cup cup =
          Cup.create(server, "'rated': true")
              .enter(Cup.person(server), Cup.bot(server, "tic-tac-toe"))
              .order("start");
      Cup.firstWins(cup.live(1).get(0));
      Play.moves(cup.live(1).get(0), 4);
      try (LineClient client = Transport.TELNET.connect(server).hello().login("Ada")) {
        client.ok("session.ping");
        DatabaseCopy.take(data, target, () -> false);
      }
    }
    assertThat(DataFolder.databaseIn(target)).isNotEmptyFile();
  }
}
