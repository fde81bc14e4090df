package parlor.door.page;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.games.program.Countdown;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Ranks and scores at the table, in the replay and in the history. */
class PlacingsInBrowserTest {
  @TempDir Path folder;

  @Test
  void aSharedFirstPlaceAndEachScoreAreShownWhereverTheResultIs() {
    String command = "games.countdown.command=" + Json.tree(new Countdown(folder).command("none"));
    try (TestServer server = new TestServer(folder.resolve("data"), command);
        Tab tab = new Tab(server)) {
      HttpSeat ann =
          HttpSeat.create(
              server.http(),
              "{'game':'countdown','name':'Ann','private':false,"
                  + "'seats':['open','open','open','open']}");
      List<String> others = List.of("Bob", "Cy", "Dorothea Montgomery");
      others.forEach(name -> ann.invite(others.indexOf(name) + 1, name));
      tab.sit(ann);
      tab.awaitTurn();
      Countdown.end(server.tables().findFirst().orElseThrow(), "'scores': [7, 120, -3, 120]");

      tab.awaitText(".status.over", "Bob and Dorothea Montgomery share first place");
      tab.awaitText(".status.over", "You are 3rd of 4.");
      tab.awaitText(".players li:has-text('Cy') .final-place", "-3 4th");
      tab.assertAccessible();
      tab.saveScreenshot(1280);
      tab.page().setViewportSize(360, 740);
      tab.saveScreenshot(360);

      tab.link("Replay").click();
      tab.awaitText(".side header", "Replay");
      tab.awaitText(".players li:has-text('Bob') .final-place", "120 1st");

      tab.open("/history");
      tab.awaitText(
          ".matches", "1st Bob (120), 1st Dorothea Montgomery (120), 3rd Ann (7), 4th Cy (-3)");
      tab.saveScreenshot(360);
    }
  }
}
