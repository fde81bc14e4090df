package parlor.games.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Json;
import parlor.base.Time;
import parlor.game.Reason;
import parlor.game.Referee;
import parlor.game.Viewer;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.Views;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.ManualTime;
import parlor.testing.Needs;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** {@code house/strong} in race.py. The server's clock stands, so each search runs to its end. */
class StrongBotTest {
  private static final Player ANN = Player.guest("Ann");
  private static final Player STRONG = Player.house("strong");
  private static final String SECRETS =
      """
      seats  | it has "seats" views
      all    | its "all" view differs
      only   | it has events with "only"
      both   | it asks several seats at once
      sealed | its state holds a move that no event or view shows
      coin   | its replies depend on "random", and "describe" does not say "hides_nothing": true
      """;

  @TempDir Path folder;
  private TestServer server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  private List<String> command(String hide) {
    String script = "src/test/resources/parlor/games/program/race.py";
    return List.of(Needs.program("python3").toString(), "-S", script, hide, folder.toString());
  }

  private void serve(String hide) {
    serve(hide, 10);
  }

  private void serve(String hide, int playouts) {
    server =
        new TestServer(
            folder.resolve("data"),
            "games.race.command=" + Json.tree(command(hide)),
            "games.race.on-failure=restart",
            "house.pace=0",
            "house.playouts=" + playouts);
  }

  private TestTable open(TimeControl clock, Player... players) {
    TestTable table = Play.open(server, Plan.of("race", List.of(players), clock));
    Play.until(table, match -> match.stepCount() > 0);
    return table;
  }

  private static ObjectNode take(int count) {
    return Json.object().put("type", "take").put("take", count);
  }

  /** The pile once Ann, in seat 0, is asked again or the match is over. */
  private static int pileAfter(TestTable table, ObjectNode action) {
    Play.act(table, 0, action).join();
    return pile(Play.until(table, match -> match.isOver() || match.questionOf(0).isPresent()));
  }

  private static int pile(Match match) {
    return Views.of(match, Viewer.PUBLIC).path("pile").intValue();
  }

  private List<Long> runs() throws IOException {
    return new Countdown(folder).runs();
  }

  private long running() throws IOException {
    return runs().stream().filter(Countdown::isRunning).count();
  }

  private List<String> offered() {
    JsonNode games = server.http().get("/api/games").expect(200);
    return games
        .get(games.size() - 1)
        .path("house_bots")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  private Optional<String> whyNot(String hide) {
    HostedGame.Settings settings =
        new HostedGame.Settings(command(hide), Referee.OnFailure.RESUME, true, false);
    try (HostedGame game = new HostedGame("race", settings, new ManualTime())) {
      game.awaitProbe();
      return game.searcher().orElseThrow().whyNotOffered();
    }
  }

  @Test
  void itPlaysWellOnAProcessThatRunsOnlyWhileItIsNeeded() throws IOException {
    serve("none", 400);
    assertThat(offered()).containsExactly("house/random", "house/strong");
    TestTable table = open(TimeControl.NONE, ANN, STRONG);
    assertThat(running()).isOne();
    // Whoever leaves a multiple of four wins.
    assertThat(pileAfter(table, take(3))).isEqualTo(8);
    assertThat(pileAfter(table, take(1))).isEqualTo(4);
    assertThat(pileAfter(table, take(1))).isZero();
    assertThat(Play.outcome(table).winner()).isOne();
    assertThat(running()).isEqualTo(2);
    await()
        .atMost(Http.PATIENCE)
        .until(
            () -> {
              server.advance(SearchProcesses.IDLE_LIMIT);
              return running() == 1;
            });
  }

  @Test
  void itEntersTournamentsAndTakesChallenges() {
    serve("none");
    Cup cup = Cup.create(server, "'game':'race','house':['house/strong','house/random']");
    assertThat(Cup.matches(cup.order("start").finished())).isNotEmpty();
    assertThat(
            BotClient.anonymous(server.http(), "race").start("house/strong", "\"game\":\"race\""))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = SECRETS + "declared-seed | its state keeps \"random\"")
  void aSecretKeepsItFromBeingOffered(String hide, String cause) {
    assertThat(whyNot(hide).orElseThrow()).contains(cause);
  }

  @Test
  void aSlowProgramStillPlaysOneTrialMatchToItsEnd() throws InterruptedException {
    ManualTime timers = new ManualTime();
    Time slow =
        new Time() {
          private long now;

          @Override
          public long now() {
            return now += 250;
          }

          @Override
          public long date() {
            return timers.date();
          }

          @Override
          public Timer after(Duration delay, Runnable task) {
            return timers.after(delay, task);
          }
        };
    HostedGame.Settings settings =
        new HostedGame.Settings(command("late"), Referee.OnFailure.RESUME, false, false);
    try (HostedGame hosted = new HostedGame("race", settings, timers);
        SearchProcess process =
            new SearchProcess((ProgramGame) hosted.game(), command("late"), timers)) {
      process.awaitStart();
      assertThatThrownBy(() -> new SecretCheck(false).probe(hosted.game(), process, slow))
          .hasMessageContaining("its replies depend on \"random\"");
    }
  }

  @Test
  void withoutTheSearchAProgramRunsOnceAndHearsOfNoTrialMatch() throws IOException {
    server =
        new TestServer(
            folder.resolve("data"),
            "games.race.command=" + Json.tree(command("none")),
            "games.race.search=false");
    assertThat(offered()).containsExactly("house/random");
    assertThat(runs()).hasSize(1);
    assertThat(folder.resolve(runs().get(0).toString())).isEmptyFile();
  }

  @Test
  void itSolvesASmallGameWithFewPlayoutsAsWaysToOnePositionAreShared() {
    serve("none", 120);
    for (int match = 0; match < 5; match++) {
      TestTable table = open(TimeControl.NONE, STRONG, ANN);
      assertThat(pile(Play.until(table, now -> now.questionOf(1).isPresent()))).isEqualTo(12);
    }
  }

  @Test
  void aSecretThatFirstAppearsInPlayEndsTheOfferAndNoMatch() {
    serve("none");
    for (String hide : List.of("seats", "sealed", "coin")) {
      TestTable table = open(TimeControl.NONE, ANN, STRONG);
      pileAfter(table, take(1).put("hide", hide));
      assertThat(Play.match(table).stepCount()).isEqualTo(3);
      assertThat(offered()).as(hide).containsExactly("house/random");
      server
          .http()
          .post("/api/games", null, "{\"game\":\"race\",\"bot_policy\":\"strong\"}")
          .expect(400);
      server.restart(Duration.ZERO);
      assertThat(offered()).contains("house/strong");
    }
  }

  @Test
  void withOpenChanceAndThreeSeatsItGivesNoWinAwayAndNeverSeesTheMatchsRandom() throws IOException {
    serve("declared-tosses", 60);
    int steps = 0;
    for (int round = 0; round < 2; round++) {
      TestTable table = open(TimeControl.NONE, STRONG, STRONG, STRONG);
      assertThat(Play.outcome(table).reason()).isEqualTo(Reason.NORMAL);
      int before = 0;
      for (Entry.Stepped step : Play.match(table).steps()) {
        int after = SecretCheck.stateOf(step.events()).path("pile").intValue();
        if (after >= 1 && after <= 3) {
          assertThat(before).as("the pile from which it left the next seat a win").isEqualTo(4);
        }
        before = after;
        steps++;
      }
    }

    List<String> real = Files.readAllLines(folder.resolve(runs().get(0).toString()));
    assertThat(real).hasSize(steps);
    for (long search : runs().subList(1, runs().size())) {
      assertThat(Files.readAllLines(folder.resolve(Long.toString(search))))
          .isNotEmpty()
          .doesNotContainAnyElementsOf(real);
    }
  }

  @Test
  void whenItsProcessCrashesItMovesAnywayAndSearchesAgainLater() throws IOException {
    serve("none", 400);
    TestTable table = open(TimeControl.NONE, ANN, STRONG);
    Files.createFile(folder.resolve("exit"));
    int pile = pileAfter(table, take(1));
    assertThat(pile).isBetween(9, 11);
    Files.delete(folder.resolve("exit"));
    assertThat(pileAfter(table, take(pile == 9 ? 2 : 1)) % 4).isZero();
    assertThat(Play.match(table).restarts()).isZero();
  }

  @Test
  void whenItsProcessHangsItMovesInTimeAtEveryTableAndDelaysNobody() throws IOException {
    serve("none");
    Files.createFile(folder.resolve("hang"));
    TimeControl clock = TimeControl.perMove(Duration.ofMillis(500));
    List<TestTable> tables = Stream.generate(() -> open(clock, STRONG, ANN)).limit(20).toList();
    await().atMost(Http.PATIENCE).until(new Countdown(folder)::isHanging);
    Player random = Player.house("random");
    assertThat(Play.outcome(open(clock, random, random)).reason()).isEqualTo(Reason.NORMAL);
    assertThat(tables).allMatch(table -> Play.match(table).questionOf(0).isPresent());
    assertThat(running()).isBetween(2L, 5L);

    server.advance(Duration.ofMillis(200));
    for (TestTable table : tables) {
      assertThat(Play.until(table, match -> match.questionOf(1).isPresent()).restarts()).isZero();
    }
  }

  @Test
  void aServerThatStallsPastItsTurnLimitCostsItNoMatch() throws IOException {
    serve("none");
    Files.createFile(folder.resolve("hang"));
    TestTable table = open(TimeControl.perMove(Duration.ofMillis(300)), STRONG, ANN);
    await().atMost(Http.PATIENCE).until(new Countdown(folder)::isHanging);
    server.time().freeze(Duration.ofMillis(450));
    server.advance(Duration.ZERO);
    assertThat(Play.until(table, match -> match.questionOf(0).isEmpty()).isLive()).isTrue();
  }
}
