package parlor.games.program;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Code;
import parlor.base.Json;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.table.message.Receipt;
import parlor.testing.Http;
import parlor.testing.LineClient;
import parlor.testing.Needs;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.testing.Typist;

/** An author edits a copy of race.py while the server runs. */
class ReloadTest {
  private static final String TAKE = "state[\"pile\"] -= request";

  @TempDir Path folder;
  private String source;
  private TestServer server;

  @BeforeEach
  void copy() throws IOException {
    source = Files.readString(Path.of("src/test/resources/parlor/games/program/race.py"));
    Files.createDirectory(folder.resolve("runs"));
    save("game.py", source);
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  private void serve(boolean reload) {
    String python = Needs.program("python3").toString();
    List<String> command = List.of(python, "-BS", folder + "/game.py", "none", folder + "/runs");
    server =
        new TestServer(
            folder.resolve(".data"),
            "reload=" + reload,
            "games.race.command=" + Json.tree(command),
            "house.playouts=20");
  }

  /** As many editors do. */
  private void save(String name, String text) throws IOException {
    Files.move(Files.writeString(folder.resolve(".new"), text), folder.resolve(name), ATOMIC_MOVE);
  }

  private JsonNode game() {
    JsonNode games = server.http().get("/api/games").expect(200);
    return games.get(games.size() - 1);
  }

  /** The clock moves too slowly to end a program that is slow to start. */
  private void until(Callable<Boolean> reached) {
    await()
        .pollInterval(Duration.ofMillis(25))
        .atMost(Http.PATIENCE)
        .until(
            () -> {
              server.time().advance(Duration.ofMillis(25));
              return reached.call();
            });
  }

  private void untilGame(Predicate<JsonNode> reached) {
    until(() -> reached.test(game()));
  }

  private void untilError(String part) {
    untilGame(game -> game.at("/reload/error").asText().contains(part));
  }

  private TestTable open(TimeControl clock) {
    TestTable table = Play.open(server, Plan.of("race", Play.guests(2), clock));
    until(() -> !Play.match(table).questions().isEmpty());
    return table;
  }

  private static CompletableFuture<Receipt> take(TestTable table, int seat, int count) {
    return Play.act(table, seat, Json.object().put("type", "take").put("take", count));
  }

  @Test
  void aMatchWaitsOffTheClockThroughEveryKindOfErrorAndGoesOnAfterTheFix() throws IOException {
    serve(true);
    TestTable table = open(TimeControl.perMove(Duration.ofMinutes(1)));
    TestTable idle = open(TimeControl.perMove(Duration.ofMinutes(1)));
    save("game.py", source + "\n(");
    untilError("SyntaxError");
    CompletableFuture<Receipt> move = take(table, 0, 1);
    server.advance(Duration.ofMinutes(10));

    save("game.py", source.replace(TAKE, "state[\"heap\"] -= request"));
    untilError("KeyError");
    assertThat(game().at("/reload/error").asText()).contains("Traceback", "state[\"heap\"]");
    assertThat(Play.match(open(TimeControl.NONE)).isLive()).isTrue();

    save("game.py", source.replace("\"line\": \"Taken\"", "\"line\": 7"));
    untilError("\"events[0].line\" must be text");
    assertThat(game().at("/reload/error").asText()).contains("Its reply:", "\"line\": 7");
    assertThat(move).isNotDone();

    save("game.py", source.replace("\"Race\"", "\"Sprint\""));
    until(move::isDone);
    assertThat(move.join().match().restarts()).isZero();
    assertThat(Play.match(table).questionOf(1)).isPresent();
    until(() -> idle.snapshot().clocks().isRunning(0));
    assertThat(game().path("title").asText()).isEqualTo("Sprint");
    assertThat(game().at("/reload/error").isNull()).isTrue();
  }

  @Test
  void aNewVersionRestartsOnlyAMatchThatIsStuck() throws IOException {
    serve(true);
    TestTable stuck = open(TimeControl.NONE);
    TestTable other = open(TimeControl.NONE);
    String renamed =
        source.replace("\"turn\"]", "\"moves\"]").replace("\"turn\": 0", "\"moves\": 0");
    save("game.py", renamed.replace("\"Race\"", "\"Sprint\""));
    untilGame(game -> game.path("title").asText().equals("Sprint"));
    CompletableFuture<Receipt> move = take(stuck, 0, 1);
    untilError("KeyError");

    save("game.py", renamed.replace("\"Race\"", "\"Sprint\", \"version\": 2"));
    until(() -> Play.match(stuck).restarts() == 1 && !Play.match(stuck).questions().isEmpty());
    assertThat(Play.refusal(move).code()).isEqualTo(Code.GAME_UNAVAILABLE);
    assertThat(game().at("/reload/error").isNull()).isTrue();
    assertThat(Play.match(other).restarts()).isZero();
  }

  @Test
  void aProgramThatIsBrokenAtTheStartPlaysOnceAModuleBesideItIsFixed() throws IOException {
    save(
        "game.py",
        source
            .replace("import time\n", "import time\nfrom names import TITLE\n")
            .replace("\"Race\"", "TITLE"));
    save("names.py", "TITLE = 'Race'");
    serve(true);
    long id = open(TimeControl.NONE).id();
    server.close();
    save("names.py", "TITLE = missing");
    serve(true);
    assertThat(game().at("/reload/error").asText()).contains("NameError");
    server.http().post("/api/games", null, "{\"game\": \"race\"}").expect(503);
    assertThat(Play.refusal(take(server.table(id), 0, 1)).code()).isEqualTo(Code.UNAVAILABLE);

    save("names.py", "TITLE = 'Dash'");
    untilGame(game -> game.path("house_bots").size() == 2);
    assertThat(game().path("title").asText()).isEqualTo("Dash");
    assertThat(take(server.table(id), 0, 1).join().match().questionOf(1)).isPresent();
  }

  @Test
  void theStrongBotSearchesTheNewRulesAndGoesWhenTheyHideSomething() throws IOException {
    serve(true);
    List<Player> seats = List.of(Player.house("strong"), Player.guest("Ann"));
    Play.until(
        Play.open(server, Plan.of("race", seats, TimeControl.NONE)),
        match -> match.questionOf(1).isPresent());

    save("game.py", source.replace("\"pile\": 13", "\"pile\": 3").replace("\"Race\"", "\"Dash\""));
    untilGame(game -> game.path("title").asText().equals("Dash"));
    assertThat(Play.outcome(Play.open(server, Plan.of("race", seats, TimeControl.NONE))).winner())
        .isZero();

    save("game.py", source.replace("\"hide\": HIDE", "\"hide\": \"coin\""));
    untilGame(game -> game.path("house_bots").size() == 1);
  }

  @Test
  void aSavedErrorDoesNotEndTheStrongBotsOffer() throws IOException {
    serve(true);
    HostedGame game = (HostedGame) server.services().catalog().referee("race").orElseThrow();
    save("game.py", source.replace(TAKE, "state[\"heap\"] -= request"));
    // The referee and the trial each start twice.
    until(() -> new Countdown(folder.resolve("runs")).runs().size() == 4);
    take(open(TimeControl.NONE), 0, 1);
    untilError("KeyError");
    game.awaitProbe();
    assertThat(game().path("house_bots").toString()).contains("house/strong");
  }

  @Test
  void aTerminalIsToldWhyItsMoveWaits() throws IOException {
    serve(true);
    try (LineClient client = LineClient.telnet(server.telnetPort())) {
      Typist ann = new Typist(client).named("Ann");
      ann.says("play race random", "take 3");
      save("game.py", source + "\n(");
      untilError("SyntaxError");
      ann.says("take 1", "waits for a fix");
      save("game.py", source);
      untilGame(game -> game.at("/reload/error").isNull());
      assertThat(ann.until("Your turn")).contains("Taken");
    }
  }

  @Test
  void withoutReloadNoErrorIsShown() throws IOException {
    save("game.py", source.replace(TAKE, "state[\"heap\"] -= request"));
    serve(false);
    CompletableFuture<Receipt> move = take(open(TimeControl.NONE), 0, 1);
    until(move::isDone);
    assertThat(Play.refusal(move).getMessage()).doesNotContain("heap");
    assertThat(game().has("reload")).isFalse();
    assertThat(game().toString()).doesNotContain("heap");
  }
}
