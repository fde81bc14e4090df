package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.HttpSeat;
import parlor.testing.Needs;
import parlor.testing.Play;
import parlor.testing.Tab;
import parlor.testing.TestServer;

class ReloadInBrowserTest {
  private static final Duration STEP = Duration.ofMillis(50);

  @Test
  void anAuthorSeesTheTracebackAndThenTheFixWithoutLeavingTheTable(@TempDir Path folder)
      throws IOException {
    String source = Files.readString(Path.of("src/test/resources/parlor/games/program/race.py"));
    String broken = source.replace("state[\"pile\"] -= request", "state[\"<b>heap\"] -= request");
    Path file = Files.writeString(folder.resolve("race.py"), broken);
    List<String> command =
        List.of(Needs.program("python3").toString(), file.toString(), "none", folder.toString());
    try (TestServer server =
            new TestServer(
                folder.resolve("data"), "reload=true", "games.race.command=" + Json.tree(command));
        Tab tab = new Tab(server)) {
      HttpSeat seat = HttpSeat.create(server.http(), "{'game':'race','name':'Ada'}");
      tab.sit(seat);
      tab.button("take 2").click();
      tab.awaitText(".program-error pre", "KeyError: '<b>heap'");
      tab.awaitText(".program-error h2", "The program of Race fails");
      tab.assertAccessible();

      Files.writeString(file, source.replace("\"Race\"", "\"Sprint\""));
      tab.advanceUntil(STEP, () -> tab.page().title().contains("Sprint"));
      Play.until(server.tableOf(seat.id()), match -> match.stepCount() == 3);
      assertThat(tab.awaitTurn()).isTrue();
      tab.awaitCount(".program-error", 0);
      tab.saveScreenshot(1024);
    }
  }
}
