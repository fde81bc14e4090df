package parlor.testing;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.play.PlayService;

/** A server that the tests of one class share, and play on with no door in between. */
public abstract class TableCase {
  protected static final Plan GAME = seating(Play.guests(2));
  protected static TestServer server;
  protected static PlayService play;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data, "limits.live-matches-per-address=2");
    play = server.services().play();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  protected static Plan seating(List<Player> seats) {
    return Plan.of("tic-tac-toe", seats, TimeControl.NONE);
  }

  protected static TestTable open(Plan plan) {
    return Play.open(server, plan);
  }
}
