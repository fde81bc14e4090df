package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.HttpSeat;
import parlor.testing.Needs;
import parlor.testing.Ports;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Seats, links, and all that can happen to a table beside its moves. */
class TableInBrowserTest {
  private static final String LAST_STRAW = "docs/examples/last_straw.py";

  @TempDir Path data;

  @Test
  void aFriendJoinsByALinkOnAnotherDevice() {
    try (TestServer server = new TestServer(data, "http-port=" + Ports.next());
        Tab ann = new Tab(server);
        Tab bo = new Tab(server)) {
      ann.open("/play?game=tic-tac-toe");
      ann.field("A friend").check();
      ann.field("Your name").fill("<b>Ann</b>");
      ann.field("Private").check();
      ann.field("Turn limit").selectOption("30 seconds");
      ann.expectFailedRequests();
      ann.button("Get an invite link").click();
      ann.awaitText(".fault", "A name may hold");
      ann.field("Your name").fill(" Анна ");
      ann.button("Get an invite link").click();
      ann.awaitText(".warning", "--host");

      server.restart(Duration.ZERO, "http.public-url=" + Tab.lanUrl(server));
      ann.page().reload();
      String invite = ann.field("Invite link").inputValue();
      assertThat(invite).startsWith(Tab.lanUrl(server) + "/join/");
      assertThat(ann.find(".warning").count()).isZero();
      bo.open(invite);
      bo.awaitText("h1", "Play Tic-tac-toe with Анна");
      bo.field("Your name").fill("Bo");
      bo.button("Join").click();

      ann.cell("Cell 4").click();
      bo.awaitTurn();
      bo.open(invite);
      bo.cell("Cell 0").click();
      ann.awaitTurn();
      ann.awaitText(".asked .clock.running", "0:2");
      server.advance(Duration.ofSeconds(31));
      ann.awaitText(".status", "Bo wins on time");
      bo.awaitText(".status", "You win on time");

      ann.button("Rematch").click();
      bo.awaitText(".side", "Анна offers a rematch");
      bo.button("Accept").click();
      ann.awaitText(".players li:last-child", "Анна");
      ann.awaitText(".side header", "30 s a turn · Private");
      assertThat(bo.awaitTurn()).isTrue();
    }
  }

  @Test
  void aSeatTokenLeavesTheAddressAndAWatchTokenGivesNoSeat() {
    try (TestServer server = new TestServer(data);
        Tab player = new Tab(server);
        Tab other = new Tab(server)) {
      HttpSeat seat = HttpSeat.create(server.http(), "{'game':'battleship'}");
      player.sit(seat);
      player.button("Random fleet").click();
      player.button("Ready").click();
      player.awaitCount(".seas .hull", 5);
      assertThat(player.page().url()).isEqualTo(server.url() + "/tables/" + seat.table());

      other.expectFailedRequests();
      other.open(player.page().url());
      other.awaitText("h1", "No such table");
      String forSpectators = player.field("Link for spectators").inputValue();
      other.open(forSpectators);
      other.find(".seas").waitFor();
      assertThat(other.find(".hull, .cells [aria-disabled=false]").count()).isZero();

      player.open(forSpectators);
      assertThat(player.awaitTurn()).as("a spectator's link does not cost the seat").isTrue();
    }
  }

  @Test
  void aSeriesWithAnUndoAndForfeitsRotatesSeatsAndCloses() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      tab.open("/play?game=connect4");
      tab.field("Matches").selectOption("Best of 3");
      tab.button("Start").click();
      tab.cell("Column 0").click();
      tab.awaitCount(".transcript li", 2);
      tab.awaitTurn();
      tab.button("Undo").click();
      tab.awaitCount(".transcript li", 0);
      tab.awaitCount(".arena .data-grid .disc", 0);

      forfeit(tab);
      tab.awaitText(".status", "house/greedy wins by forfeit");
      server.advance(Duration.ofSeconds(3));
      tab.awaitText(".players li:last-child", "Yellow · you · to move");
      tab.awaitText(".players li:first-child .score", "1");
      forfeit(tab);
      tab.awaitText(".status", "house/greedy wins the series 2–0");

      server.advance(Duration.ofSeconds(31));
      tab.page().reload();
      tab.awaitText(".status", "house/greedy wins the series 2–0");
      tab.button("Rematch").click();
      tab.awaitText(".side header", "Match 1 · Best of 3");
    }
  }

  private static void forfeit(Tab tab) {
    tab.button("Forfeit").click();
    tab.button("Yes, forfeit").click();
  }

  @Test
  void theTrueBoardReturnsAfterARestartAndAfterAnOverflow() {
    try (TestServer server = new TestServer(data, "http-port=" + Ports.next());
        Tab browser = new Tab(server);
        Tab tab = browser.anotherWithOwnStream()) {
      HttpSeat host = HttpSeat.create(server.http(), "{'game':'connect4','seats':['open','open']}");
      HttpSeat friend = host.invite(1, "Bo");
      tab.expectFailedRequests();
      StalledStream stream = new StalledStream(tab);
      tab.sit(host);
      tab.cell("Column 0").click();
      friend.awaitTurn();

      tab.page().route("**/api/stream", route -> route.abort());
      server.restart(Duration.ofSeconds(5));
      tab.awaitText("#connection", "Connection lost");
      friend.move(1);
      tab.page().unrouteAll();
      tab.cell("Column 1, Yellow").waitFor();
      tab.awaitCount("#connection p", 0);

      stream.stall();
      host.move(2);
      friend.move(3);
      stream.overflow();
      tab.awaitCount(".transcript li", 4);
      tab.cell("Column 3, Yellow").click();
      tab.awaitCount(".transcript li", 5);

      tab.page().route("**/api/stream", route -> route.abort());
      tab.page().route("**/forfeit", route -> route.abort());
      tab.button("Forfeit").dblclick(new Locator.DblclickOptions().setPosition(20, 10));
      assertThat(tab.button("Yes, forfeit").count()).as("after a double click").isOne();
      tab.button("Yes, forfeit").click();
      tab.awaitText(".fault", "cannot be reached");
      tab.page().unrouteAll();
      tab.awaitCount(".fault", 0);
    }
  }

  @Test
  void anAddedGameIsPlayedByButtonsAndItsTitleStaysText() throws IOException {
    String title = "<img src=x onerror=alert(1)>";
    try (TestServer server =
            serverWith(
                Files.readString(Path.of(LAST_STRAW))
                    .replace("\"The Last Straw\"", '"' + title + '"'));
        Tab tab = new Tab(server)) {
      tab.open("/play?game=added");
      tab.awaitText(".games", title);
      tab.button("Start").click();
      tab.awaitText(".generic pre", "house/random: ? ? ? ? ?");
      while (tab.awaitTurn()) {
        tab.click(tab.find(".generic button").last());
      }
      tab.awaitText("h1", title);
      tab.link("Replay").click();
      tab.find(".transcript button").nth(1).click();
      tab.awaitText(".generic pre", "The camel carries 0 of 21");
      assertThat(tab.find(".generic pre").innerText()).doesNotContain("?");
    }
  }

  @Test
  void aTableWhoseGameKeepsFailingSaysThatItHasStopped() throws IOException {
    try (TestServer server =
            serverWith(
                Files.readString(Path.of(LAST_STRAW))
                    .replace("else act(request)", "else sys.exit(1)"));
        Tab tab = new Tab(server)) {
      tab.expectFailedRequests();
      HttpSeat seat = HttpSeat.create(server.http(), "{'game':'added'}");
      tab.sit(seat);
      tab.advanceUntil(
          Duration.ofSeconds(1),
          () -> {
            tab.page().evaluate("document.querySelector('.generic button')?.click()");
            return tab.find(".status")
                .allInnerTexts()
                .toString()
                .contains("The table has stopped: ");
          });
      tab.awaitText(".status", "Aborted");
    }
  }

  private TestServer serverWith(String program) throws IOException {
    Path file = Files.writeString(data.resolve("game.py"), program);
    return new TestServer(
        data.resolve("data"),
        "games.added.command=" + Needs.program("python3") + " " + file,
        "games.added.on-failure=restart");
  }
}
