package parlor.games.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.game.Reason;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.Views;
import parlor.table.message.Receipt;
import parlor.table.message.TableSnapshot;
import parlor.testing.Needs;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** Programs behind real tables and a real store. */
class ProgramTablesTest {
  @TempDir Path folder;

  private TestServer server;

  @AfterEach
  void stop() {
    // A test that is skipped for want of Python has started none.
    if (server != null) {
      server.close();
    }
  }

  private void serve(String... settings) {
    server = new TestServer(folder.resolve("data"), settings);
  }

  private Countdown serveCountdown(String onFailure) {
    Countdown countdown = new Countdown(folder);
    serve(
        "games.countdown.command=" + Json.tree(countdown.command("none")),
        "games.countdown.on-failure=" + onFailure);
    return countdown;
  }

  private TestTable open(String game, Player... players) {
    Plan plan = Plan.of(game, List.of(players), TimeControl.NONE);
    return until(
        server.open(plan, AddressQuota.NO_ADDRESS).join(), match -> !match.questions().isEmpty());
  }

  private TestTable openCountdown() {
    TestTable table = open("countdown", Player.guest("Ann"), Player.guest("Bob"));
    take(table, 0, "").join();
    return table;
  }

  private static Match match(TestTable table) {
    return table.snapshot().match();
  }

  /** Steps the clock a little while it waits, for the pauses between a program's starts. */
  private TestTable until(TestTable table, Predicate<Match> reached) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              server.time().advance(Duration.ofMillis(10));
              return reached.test(match(table));
            });
    return table;
  }

  private static CompletableFuture<Receipt> take(TestTable table, int seat, String trick) {
    ObjectNode action = Json.object().put("type", "take").put("take", 2).put("trick", trick);
    return table.act(match(table).id(), seat, action, null);
  }

  private static int pile(TestTable table) {
    return Views.of(match(table), Viewer.PUBLIC).path("pile").intValue();
  }

  /** Makes the game fail on this table's next move, and waits for what follows. */
  private void poison(TestTable table, int seat) {
    int restarts = match(table).restarts();
    CompletableFuture<Code> code = take(table, seat, "exit").handle((r, e) -> Refusal.of(e).code());
    until(table, now -> now.isOver() || (now.restarts() > restarts && !now.questions().isEmpty()));
    assertThat(code.join()).isEqualTo(Code.GAME_UNAVAILABLE);
  }

  private void playToTheEnd(TestTable table) {
    while (!match(until(table, now -> now.isOver() || now.questionOf(0).isPresent())).isOver()) {
      ObjectNode option = Views.options(match(table), 0).orElseThrow().get(0);
      table.act(match(table).id(), 0, option, null).join();
    }
    assertThat(match(table).outcome().orElseThrow().reason()).isEqualTo(Reason.NORMAL);
  }

  @Test
  void theManualsGameIsPlayedKeepsItsSecretsAndOutlivesItsProgram() {
    serve("games.last-straw.command=" + Needs.program("python3") + " docs/examples/last_straw.py");
    TestTable table = open("last-straw", Player.guest("Ann"), Player.house("random"));
    JsonNode bales = Views.of(match(table), Viewer.at(0)).path("bales");
    assertThat(bales.get(0)).hasSize(5).allMatch(JsonNode::isInt);
    assertThat(bales.get(1)).hasSize(5).allMatch(JsonNode::isNull);
    assertThat(match(table).eventsAfter(0))
        .extracting(matchEvent -> matchEvent.json(Viewer.at(0)).has("bales"))
        .containsExactly(true, false);
    playToTheEnd(table);
    Match played = match(table);

    server.close();
    serve();
    Match read = server.find(played.id()).orElseThrow();
    assertThat(Views.allEvents(read)).isEqualTo(Views.allEvents(played));
    assertThat(Views.of(read, Viewer.OMNISCIENT)).isEqualTo(Views.of(played, Viewer.OMNISCIENT));
  }

  @Test
  void anIsolatedGamePlaysOnWhenItsChildIsKilled() {
    serve("games.battleship.isolation=process");
    // After a restart, the game's process is the only child that is new.
    List<ProcessHandle> older = ProcessHandle.current().children().toList();
    server.restart(Duration.ZERO);
    TestTable table = open("battleship", Player.guest("Ann"), Player.house("strong"));
    List<ProcessHandle> children =
        ProcessHandle.current().children().filter(child -> !older.contains(child)).toList();
    assertThat(children).hasSize(1);
    children.get(0).destroyForcibly();
    playToTheEnd(table);
    assertThat(match(table).restarts()).isZero();
  }

  @Test
  void resumeCostsNoMoveAndRestartsOnlyAMatchThatFailsTwice() {
    serveCountdown("resume");
    TestTable bystander = openCountdown();
    TestTable table = openCountdown();
    take(table, 1, "exit-once").join();
    assertThat(pile(table)).isEqualTo(6);
    poison(table, 0);
    assertThat(pile(table)).isEqualTo(10);
    take(bystander, 1, "").join();
    assertThat(pile(bystander)).isEqualTo(6);
  }

  @Test
  void aProgramThatHangsDelaysNoOtherGame() {
    Countdown countdown = serveCountdown("resume");
    CompletableFuture<Receipt> stuck = take(openCountdown(), 1, "hang");
    await().until(countdown::isHanging);
    playToTheEnd(open("tic-tac-toe", Player.guest("Cy"), Player.house("random")));
    assertThat(stuck).isNotDone();
  }

  @Test
  void restartBeginsEveryMatchAgainAndAbortsAtTheFourthFailure() throws IOException {
    Countdown countdown = serveCountdown("restart");
    TestTable bystander = openCountdown();
    TestTable table = openCountdown();
    countdown.kill();
    for (TestTable each : List.of(table, bystander)) {
      until(each, now -> now.restarts() == 1 && !now.questions().isEmpty());
      assertThat(pile(each)).isEqualTo(10);
    }
    poison(table, 0);
    poison(table, 0);
    assertThat(match(table).restarts()).isEqualTo(3);
    poison(table, 0);
    assertThat(match(table).outcome().orElseThrow().reason()).isEqualTo(Reason.ABORTED);
    assertThat(table.snapshot().state()).isEqualTo(TableSnapshot.State.HALTED);
  }

  @Test
  void aLiveMatchGoesOnAfterTheServerRestarts() {
    serveCountdown("restart");
    long id = openCountdown().id();
    server.restart(Duration.ofMinutes(1));
    TestTable table = server.table(id);
    take(table, 1, "").join();
    assertThat(pile(table)).isEqualTo(6);
  }
}
