package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.AddressQuota;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.HttpSeat;
import parlor.testing.Needs;
import parlor.testing.Ports;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** The wall, the history and replays. */
class WatchingInBrowserTest {
  private static final Duration FLUSH = Duration.ofMillis(250);

  @TempDir Path data;

  @Test
  void theWallFollowsAThousandTablesAndDrawsThoseInSight() {
    try (TestServer server = new TestServer(data, "limits.live-matches=2000");
        Tab tab = new Tab(server)) {
      tab.open("/");
      tab.awaitText(".empty", "Nobody is playing");
      assertThat(tab.field("Play from a terminal").inputValue())
          .isEqualTo("telnet 127.0.0.1 " + server.telnetPort());

      HttpSeat.create(server.http(), "{'game':'tic-tac-toe','name':'Hidden'}");
      HttpSeat ann =
          HttpSeat.create(server.http(), "{'game':'tic-tac-toe','name':'Ann','private':false}");
      ann.move(4);
      tab.advanceUntil(FLUSH, () -> tab.find(".stage .ring").count() == 1);
      tab.awaitCount(".thumbnail", 1);

      openTables(server, 1_000);
      tab.advanceUntil(FLUSH, () -> tab.find(".count-badge").first().innerText().equals("1001"));
      assertThat(tab.find(".thumbnail").count()).isBetween(4, 24);
      tab.page().evaluate("scrollTo(0, document.body.scrollHeight)");
      tab.awaitCount(".thumbnail:has-text('Ann')", 0);
      assertThat(tab.find(".thumbnail").count()).isBetween(4, 24);
      assertThat(tab.find(".thumbnail").last().boundingBox().y).isBetween(0.0, 720.0);

      tab.field("Tic-tac-toe").check();
      tab.awaitCount(".thumbnail", 1);
      ann.post("/forfeit", null).expect(204);
      tab.advanceUntil(FLUSH, () -> tab.find(".tag").count() == 1);
      tab.awaitText(".tag", "house/greedy wins");
      server.advance(Duration.ofSeconds(30));
      tab.awaitCount(".thumbnail", 0);
    }
  }

  @Test
  void aWallOfSeveralBatchesIsInOrderAndKeepsItsPlaceThroughALostConnection() {
    try (TestServer server = new TestServer(data, "limits.live-matches=2000");
        Tab browser = new Tab(server);
        Tab tab = browser.anotherWithOwnStream()) {
      openTables(server, 1_200);
      HttpSeat ann = HttpSeat.create(server.http(), "{'game':'tic-tac-toe','private':false}");
      tab.expectFailedRequests();
      tab.open("/");
      Locator total = tab.find(".count-badge").first();
      tab.advanceUntil(FLUSH, () -> total.innerText().equals("1201"));
      assertThat(tab.find(".thumbnail").evaluateAll("all => all.slice(0, 4).map(a => a.pathname)"))
          .isEqualTo(List.of("/tables/t1", "/tables/t2", "/tables/t3", "/tables/t4"));
      Object place = tab.page().evaluate("scrollTo(0, document.body.scrollHeight - 2000), scrollY");

      tab.page().route("**/api/stream", route -> route.abort());
      tab.page().evaluate("dispatchEvent(new Event('offline'))");
      tab.awaitText("#connection", "Connection lost");
      ann.post("/forfeit", null).expect(204);
      server.advance(Duration.ofSeconds(31));
      tab.page().unrouteAll();
      tab.advanceUntil(
          FLUSH,
          () -> {
            // Each batch gets the time to be painted by itself, as on a server's real clock.
            tab.page().waitForTimeout((double) FLUSH.toMillis());
            tab.page().evaluate("new Promise(requestAnimationFrame)");
            return total.innerText().equals("1200");
          });
      assertThat(tab.page().evaluate("scrollY")).isEqualTo(place);
    }
  }

  @Test
  void theWallSaysThatNobodyIsPlayingOnlyOnceItKnows() {
    try (TestServer server = new TestServer(data);
        Tab browser = new Tab(server);
        Tab tab = browser.anotherWithOwnStream()) {
      HttpSeat.create(server.http(), "{'game':'connect4','private':false}");
      tab.expectFailedRequests();
      tab.page().route("**/api/stream", Route::abort);
      tab.open("/?game=tic-tac-toe");
      tab.awaitText("#connection", "Connection lost");
      tab.awaitText(".empty", "Connecting");

      // Subscribed, and told of a table whose widget has yet to be flushed.
      tab.page().waitForResponse("**/api/tables?*", tab.page()::unrouteAll).finished();
      tab.field("All").check();
      assertThat(tab.find(".empty").textContent()).startsWith("Connecting");
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() == 1);
      tab.field("Tic-tac-toe").check();
      tab.awaitText(".empty", "Nobody is playing Tic-tac-toe");

      tab.page().route("**/api/stream", Route::abort);
      tab.page().evaluate("dispatchEvent(new Event('offline'))");
      tab.awaitText(".empty", "Connecting");
    }
  }

  @Test
  void theWallKeepsItsOrderForTheWayBack() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      HttpSeat first = HttpSeat.create(server.http(), "{'game':'connect4','private':false}");
      openTables(server, 3);
      tab.open("/");
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() == 4);
      first.post("/forfeit", null).expect(204);
      tab.advanceUntil(Duration.ofSeconds(31), () -> tab.find(".thumbnail").count() == 3);
      String order = "all => all.map(a => a.pathname.slice(8)).join()";
      assertThat(tab.find(".thumbnail").evaluateAll(order)).isEqualTo("t4,t2,t3");

      tab.find(".thumbnail").first().click();
      tab.find(".arena").waitFor();
      openTables(server, 1);
      tab.page().goBack();
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() == 4);
      assertThat(tab.find(".thumbnail").evaluateAll(order)).isEqualTo("t4,t2,t3,t5");
    }
  }

  private static void openTables(TestServer server, int count) {
    IntStream.range(0, count)
        .mapToObj(
            n ->
                Plan.of(
                    "connect4",
                    List.of(Player.guest("p" + n), Player.guest("q")),
                    TimeControl.NONE))
        .map(plan -> server.open(plan, AddressQuota.NO_ADDRESS))
        .toList()
        .forEach(CompletableFuture::join);
  }

  @Test
  void theWallsCommandForABotAuthorStartsAMatch() throws Exception {
    Needs.program("curl");
    Needs.program("python3");
    try (TestServer server = new TestServer(data.resolve("data"));
        Tab tab = new Tab(server)) {
      tab.open("/");
      String command = tab.field("Run a starter bot").inputValue();
      Process shell =
          new ProcessBuilder("sh", "-c", command)
              .directory(data.toFile())
              .redirectErrorStream(true)
              .redirectOutput(data.resolve("log").toFile())
              .start();
      try {
        tab.advanceUntil(FLUSH, () -> tab.find(".stage .disc").count() > 0);
      } finally {
        shell.descendants().forEach(ProcessHandle::destroy);
        shell.destroy();
        shell.waitFor();
      }
    }
  }

  @Test
  void aReplayFromTheHistoryStepsByKeysAndSlider() throws IOException {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      HttpSeat ann =
          HttpSeat.create(server.http(), "{'game':'battleship','name':'Ann','private':false}");
      ann.playOut();
      HttpSeat.create(server.http(), "{'game':'connect4','name':'Bo','private':false}").playOut();

      tab.open("/history");
      tab.awaitCount(".matches li", 2);
      tab.field("Player").fill(" ann ");
      tab.button("Search").click();
      tab.awaitCount(".matches li", 1);
      tab.field("Connect-4").check();
      tab.awaitText(".empty", "No finished public matches of “ann”");
      tab.field("Battleship").check();
      tab.find(".matches a").click();

      tab.find(".stepper").waitFor();
      tab.awaitText(".status", "A whole fleet is sunk.");
      Object end = tab.boardLabels();
      tab.page().keyboard().press("Home");
      tab.awaitCount(".hull", 0);
      tab.page().keyboard().press("ArrowRight");
      tab.awaitCount(".hull", 5);
      tab.find("[type=range]").fill("5");
      tab.awaitCount(".miss, .hit", 3);
      tab.page().waitForURL("**?move=5");
      tab.page().reload();
      tab.awaitCount(".miss, .hit", 3);
      tab.awaitCount(".hull", 10);

      Download record = tab.page().waitForDownload(() -> tab.link("Download record").click());
      assertThat(Files.readString(record.path()))
          .isEqualTo(server.http().get("/api/matches/" + ann.id()).text());

      tab.open("/tables/" + ann.table());
      assertThat(tab.boardLabels())
          .as("the server's view, against the events folded")
          .isEqualTo(end);
    }
  }

  @Test
  void theDiceAreCheckedOnAPlainHttpAddress() {
    try (TestServer server = new TestServer(data, "http-port=" + Ports.next());
        Tab tab = new Tab(server)) {
      server.restart(Duration.ZERO, "http.public-url=" + Tab.lanUrl(server));
      for (String game : List.of("liars-dice", "dicechess")) {
        HttpSeat seat =
            HttpSeat.forfeitedAfterOneTurn(server.http(), game, game.equals("dicechess") ? 2 : 3);
        tab.advanceUntil(
            FLUSH,
            () -> server.http().get("/api/matches/" + seat.id(), seat.token()).status() == 200);

        tab.open(Tab.lanUrl(server) + "/matches/" + seat.id() + "?token=" + seat.token());
        tab.button("Check the dice").click();
        tab.awaitText(".proof", "The dice were fair");
        assertThat(tab.page().evaluate("isSecureContext")).isEqualTo(false);
        tab.page().waitForURL("**token=" + seat.reply().path("watch").asText());

        ObjectNode forged =
            (ObjectNode) server.http().get("/api/matches/" + seat.id(), seat.token()).json();
        ArrayNode dice = (ArrayNode) forged.path("events").path(0).path("dice");
        dice.set(0, dice.path(0).asInt() % 6 + 1);
        tab.page()
            .route(
                "**/api/matches/" + seat.id(),
                route ->
                    route.fulfill(
                        new Route.FulfillOptions()
                            .setContentType("application/json")
                            .setBody(forged.toString())));
        tab.page().reload();
        tab.button("Check the dice").click();
        tab.awaitText(".proof.failed", "Move 1 rolled");
      }
    }
  }
}
