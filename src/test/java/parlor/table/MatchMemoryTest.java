package parlor.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

class MatchMemoryTest {
  @Test
  void aShortGameThatUndosDrawOutIsChargedForAllOfItsLog(@TempDir Path data) {
    try (TestServer server = new TestServer(data)) {
      List<Player> seats = List.of(Player.guest("Ann"), Player.house("random"));
      TestTable table = Play.open(server, Plan.of("tic-tac-toe", seats, TimeControl.NONE));
      long reserved = table.table().heapBytes();
      while (Play.match(table).logBytes() < 7_000) {
        Play.act(table, 0, Play.move(4).put("note", "x".repeat(240))).join();
        table.undo(Play.match(table).id(), 0, null).join();
      }
      server.settle();
      assertThat(table.table().heapBytes()).isGreaterThan(reserved + 4_000);
    }
  }
}
