package parlor.bots.house;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.ManualTime;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

class HousePlayerTest {
  @Test
  void aTableOfHouseBotsWaitsForARevealToBeRead(@TempDir Path data) {
    try (TestServer server = new TestServer(data, "house.pace=1s")) {
      TestTable table =
          Play.open(
              server,
              Plan.of(
                  "liars-dice", Collections.nCopies(3, Player.house("random")), TimeControl.NONE));
      Play.until(table, match -> !match.questions().isEmpty());
      assertThat(secondsBeforeMove(server, table)).isOne();
      Play.act(table, 0, Json.object("{\"type\": \"bid\", \"count\": 15, \"face\": 6}")).join();
      assertThat(secondsBeforeMove(server, table)).isOne();
      Play.act(table, 1, Json.object().put("type", "call")).join();
      Play.until(table, match -> !match.questions().isEmpty());
      assertThat(secondsBeforeMove(server, table)).isEqualTo(6);
    }
  }

  /** By a clock of its own, so that the server's bots stay still. */
  private static int secondsBeforeMove(TestServer server, TestTable table) {
    ManualTime time = new ManualTime();
    List<Runnable> thoughts = new ArrayList<>();
    new HousePlayer(
            new HousePlayer.Settings(Duration.ofSeconds(1), Duration.ofSeconds(1), 1),
            new HousePlayer.Parts(
                server.services().catalog(),
                server.services().play(),
                time,
                thoughts::add,
                () -> new Random(0),
                (match, question) -> false))
        .recovered(table.snapshot());
    int seconds = 0;
    for (; thoughts.isEmpty(); seconds++) {
      time.advance(Duration.ofSeconds(1));
    }
    return seconds;
  }
}
