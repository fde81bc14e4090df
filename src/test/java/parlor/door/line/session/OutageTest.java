package parlor.door.line.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.testing.LineClient.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.door.line.OwnServerRig;
import parlor.games.program.Countdown;
import parlor.match.Ids;
import parlor.testing.Database;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.LineClient.Evt;
import parlor.testing.TestTable;
import parlor.testing.Transport;

/** The server restarts, its store fails, or a game's program dies. */
@ParameterizedClass
@EnumSource(Transport.class)
class OutageTest extends OwnServerRig {
  private static final Duration DOWNTIME = Duration.ofHours(1);
  private static final String FATAL_ACTION = "{'type': 'take', 'take': 1, 'trick': 'exit'}";

  OutageTest(Transport transport) {
    super(transport);
  }

  @Test
  void sessionsAndTheirMatchSurviveARestart() throws IOException {
    serve("games.tic-tac-toe.turn-limit=20s");
    LineClient ada = guest("seq");
    LineClient bob = guest();
    meet("tic-tac-toe", null, ada, bob);
    ada.until("game.match_started");
    play(ada, bob, 4, 0);
    long turn = ada.expect("game.your_turn").data().path("seq").asLong();
    server().advance(Duration.ofSeconds(15));
    server().restart(DOWNTIME);
    ada.expect("session.error", "{'reason': 'shutdown'}");
    expectClose(bob, "shutdown");
    assertThat(Database.contents(server().data()).contains(ada.token())).isFalse();

    server().advance(Duration.ofSeconds(25));
    connect().hello().refused("AUTH_FAILED", "session.login {'player': '" + ada.name() + "'}");
    LineClient adaAgain = connect().hello("seq").reconnect(ada, turn);
    assertThat(adaAgain.expect("game.opponent_disconnected").text("timeout")).isEqualTo("35");
    Evt asked = adaAgain.expect("game.your_turn");
    assertThat(asked.data().path("seq").asLong()).isGreaterThan(turn);
    assertThat(asked.text("time_limit")).isEqualTo("20");
    LineClient bobAgain = back(bob);
    assertThat(names(bobAgain.drain()))
        .containsExactly("game.match_started", "game.action", "game.action");
    adaAgain.expect("game.opponent_reconnected");
    server().advance(Duration.ofSeconds(20));
    expectResult(bobAgain, "WIN", "timeout");
    bobAgain.ok("lobby.ready");
  }

  @Test
  void aResultSurvivesARestartUntilItIsKnownToHaveArrived() {
    serve();
    LineClient ada = guest();
    LineClient bob = guest();
    LineClient expired = guest();
    expired.hangUp();
    server().advance(Duration.ofSeconds(60));
    start("tic-tac-toe", ada, bob);
    bob.hangUp();
    ada.ok(ada.match() + " game.forfeit");
    ada.ok("lobby.leave");
    server().restart(DOWNTIME);

    assertThat(back(ada).drain()).isEmpty();
    LineClient again = back(bob);
    assertThat(again.expect("game.match_started").match()).isEqualTo(bob.match());
    again.expect("game.result", "{'result': 'WIN', 'reason': 'forfeit'}");
    connect()
        .hello()
        .refused(
            "SESSION_EXPIRED", "session.reconnect {'session_token': '" + expired.token() + "'}");
  }

  @Test
  void theDeepestActionThatIsAcceptedIsReadBackAfterARestart() {
    serve();
    LineClient ada = guest();
    start("battleship", ada, guest());
    String deepest = "[".repeat(7) + "]".repeat(7);
    for (String field : List.of("say", "ships")) {
      String tooDeep =
          "{'type': 'place_fleet', 'random': true, '" + field + "': [" + deepest + "]}";
      assertThat(ada.refused("INVALID_MOVE", ada.match() + " game.action " + tooDeep))
          .isEqualTo("An action may be nested 8 deep at most.");
    }
    ada.act("{'type': 'place_fleet', 'random': true, 'say': " + deepest + "}");
    server().restart(DOWNTIME);
    assertThat(back(ada).until("game.action").data().path("say")).hasToString(deepest);
  }

  @Test
  void afterARestartWhoeverDoesNotReturnLoses() {
    serve();
    HttpSeat host =
        HttpSeat.create(server().http(), "{'game': 'connect4', 'seats': ['open', 'open']}");
    LineClient ada = guest();
    ada.ok("lobby.join {'token': '" + host.token() + "'}");
    guest().ok("lobby.join {'invite': " + host.reply().at("/invites/1") + "}");
    server().restart(DOWNTIME);
    LineClient again = back(ada);
    server().advance(Duration.ofSeconds(60));
    expectResult(again, "WIN", "disconnect");
  }

  @Test
  void whileTheStoreFailsNothingHappensAndNobodyIsCharged() throws Exception {
    serve();
    LineClient ada = guest();
    LineClient bob = guest();
    LineClient cy = guest();
    LineClient dee = guest();
    start("tic-tac-toe", ada, bob);
    meet("connect4", null, cy);
    dee.ok("lobby.subscribe {'game': 'connect4'}");
    bob.hangUp();
    AutoCloseable broken = server().breakStore();
    try (broken) {
      ada.refused("UNAVAILABLE", ada.match() + " game.action " + move(4));
      dee.refused("UNAVAILABLE", "lobby.ready");
      connect().hello().refused("UNAVAILABLE", "session.login {'player': 'Late'}");
      server().advance(Duration.ofSeconds(90));
    }
    ada.act(move(4));
    assertThat(names(back(bob).drain())).containsExactly("game.action", "game.your_turn");
    connect().hello().login("Late");
    dee.ok("lobby.ready");
    assertThat(cy.until("game.match_started").text("opponent")).isEqualTo(dee.name());
  }

  @Test
  void creationsAreCounted() {
    serve("limits.creations-per-minute=2");
    LineClient ada = guest();
    ada.ok("lobby.play {'game': 'connect4'}");
    ada.ok(ada.until("game.match_started").match() + " game.forfeit");
    String limit = "limits.creations-per-minute";
    assertThat(ada.refused("UNAVAILABLE", "lobby.play {'game': 'connect4'}")).contains(limit);
    assertThat(connect().hello().refused("UNAVAILABLE", "session.login {'player': 'Late'}"))
        .contains(limit);
  }

  private void serveCountdown(String lobbyWait) {
    serve(
        "games.countdown.command=" + String.join(" ", new Countdown(folder).command("none")),
        "games.countdown.on-failure=restart",
        "line.countdown=" + lobbyWait);
  }

  @Test
  void aRestartLeavesOutWhoeverHasAResultAndTheWaitForAnAbsentPlayerRunsOn() {
    serveCountdown("10s");
    LineClient ada = guest();
    LineClient bob = guest();
    LineClient cy = guest();
    start("countdown", ada, bob, cy);
    ada.until("game.your_turn");
    bob.ok(bob.match() + " game.forfeit");
    expectResult(bob, "LOSS", "forfeit");
    cy.hangUp();
    server().advance(Duration.ofSeconds(40));

    ada.refused("GAME_UNAVAILABLE", ada.match() + " game.action " + FATAL_ACTION);
    ada.until("game.match_restarted");
    assertThat(ada.expect("game.match_started").data().path("participants"))
        .map(JsonNode::asText)
        .containsExactly(ada.name(), cy.name());
    ada.until("game.your_turn");
    server().advance(Duration.ofSeconds(20));
    expectResult(ada, "WIN", "disconnect");
    assertThat(bob.drain()).isEmpty();
  }

  @Test
  void aWaitThatRanOutJustBeforeTheServerStoppedStillCostsTheMatch() {
    serveCountdown("0");
    LineClient ada = guest();
    LineClient bob = guest();
    meet("countdown", null, ada, bob);
    server().advance(Duration.ZERO);
    ada.until("game.your_turn");
    bob.hangUp();
    server().advance(Duration.ofSeconds(58));
    // The table waits for its program, and so cannot take the seat out before the stop.
    TestTable table = server().tables().findFirst().orElseThrow();
    table.act(
        Ids.parseMatch(ada.match()), 0, json("{'type': 'take', 'take': 1, 'trick': 'hang'}"), null);
    await().until(new Countdown(folder)::isHanging);
    server().advance(Duration.ofSeconds(2));
    connect()
        .hello()
        .refused("SESSION_EXPIRED", "session.reconnect {'session_token': '" + bob.token() + "'}");
    server().restart(DOWNTIME);

    LineClient again = back(ada);
    server().advance(Duration.ofSeconds(60));
    expectResult(again, "WIN", "disconnect");
  }

  @Test
  void aProgramThatDiesRestartsItsMatchAndThenAbortsIt() {
    serveCountdown("0");
    LineClient ada = guest("seq");
    LineClient bob = guest();
    meet("countdown", null, ada, bob);
    server().advance(Duration.ZERO);
    ada.until("game.your_turn");
    String fatal = ada.match() + " game.action " + FATAL_ACTION;
    ada.act("{'type': 'take', 'take': 2}");
    bob.until("game.your_turn");
    bob.act("{'type': 'take', 'take': 2}");
    bob.hangUp();
    long last = ada.until("game.opponent_disconnected").data().path("seq").asLong();

    for (int restarts = 1; restarts <= 3; restarts++) {
      ada.refused("GAME_UNAVAILABLE", fatal);
      Evt restarted = ada.until("game.match_restarted");
      Evt started = ada.expect("game.match_started");
      assertThat(started.text("resumed")).isNull();
      long turn = ada.until("game.your_turn").data().path("seq").asLong();
      assertThat(
              List.of(
                  last,
                  restarted.data().path("seq").asLong(),
                  started.data().path("seq").asLong(),
                  turn))
          .isSorted()
          .doesNotHaveDuplicates();
      last = turn;
      assertThat(ada.ok(ada.match() + " game.view").path("pile").asInt()).isEqualTo(10);
    }
    LineClient again = back(bob);
    again.expect("game.match_restarted", "{}");
    again.expect("game.match_started");
    ada.refused("GAME_UNAVAILABLE", fatal);
    expectResult(ada, "DRAW", "aborted");
    expectResult(again, "DRAW", "aborted");
  }
}
