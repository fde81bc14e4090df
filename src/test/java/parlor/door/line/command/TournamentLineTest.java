package parlor.door.line.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.door.line.OwnServerRig;
import parlor.game.Reason;
import parlor.testing.Cup;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.TestTable;
import parlor.testing.Transport;

@ParameterizedClass
@EnumSource(Transport.class)
class TournamentLineTest extends OwnServerRig {
  private static final String SUBSCRIBE = "lobby.subscribe {'game': 'tic-tac-toe'}";

  TournamentLineTest(Transport transport) {
    super(transport);
  }

  @BeforeEach
  void startServer() {
    serve();
  }

  private static String about(Cup cup, String verb) {
    return "tournament." + verb + " {'id': '" + cup.id() + "'}";
  }

  private LineClient entrant(Cup cup) {
    LineClient client = guest();
    client.ok(about(cup, "join"));
    return client;
  }

  @Test
  void aTournamentFromItsListingToItsStandings() {
    Cup cup = Cup.create(server(), "'games_per_pairing': 1");
    Cup closed = Cup.create(server(), "'invite_only': true");
    connect().hello().refused("AUTH_FAILED", "tournament.list");
    LineClient ada = entrant(cup);
    LineClient bob = guest("text");
    assertThat(bob.ok("tournament.list").findValuesAsText("id")).containsExactly(cup.id());
    bob.refused("NOT_FOUND", "tournament.join {'id': 'nothing'}");
    bob.refused("AUTH_FAILED", about(closed, "join"));
    bob.ok("tournament.join {'id': '" + closed.id() + "', 'code': '" + closed.code() + "'}");
    assertThat(bob.ok(about(closed, "standings")).toString())
        .contains(bob.name())
        .doesNotContain(closed.code());
    bob.ok(about(closed, "leave"));
    bob.ok(about(cup, "join"));

    cup.order("start");
    ada.expect(
        "tournament.round",
        "{'id': '%s', 'round': 1, 'rounds': 1, 'opponent': '%s', 'opponents': ['%2$s']}"
            .formatted(cup.id(), bob.name()));
    ada.expect("game.match_started");
    bob.until("game.match_started");
    assertThat(ada.until("game.your_turn").data().path("time_limit").asInt()).isEqualTo(30);
    play(ada, bob, 0, 3, 1, 4, 2);
    expectResult(bob, "LOSS", "normal");
    assertThat(Cup.standings(bob.expect("tournament.finished").data()))
        .containsExactly(ada.name() + " 1 1-0-0", bob.name() + " 0 0-0-1");
    bob.ok(SUBSCRIBE);
    assertThat(bob.transcript())
        .contains("# Round 1 of 1: you play " + ada.name() + ".", "#   1.      1  " + ada.name());
  }

  @Test
  void anEntrantEntersNoLobbyUnlessItIsPausedOrTheyAreOut() {
    Cup cup = Cup.create(server(), "'games_per_pairing': 1");
    LineClient idle = guest();
    idle.ok(SUBSCRIBE);
    idle.ok(about(cup, "join"));
    LineClient other = guest();
    other.ok(SUBSCRIBE);
    assertThat(other.until("lobby.update").data().path("players")).hasSize(1);
    for (String command : List.of(SUBSCRIBE, "lobby.ready", "lobby.play {'game': 'connect4'}")) {
      assertThat(idle.refused("IN_MATCH", command))
          .contains("\"Cup\"", "tournament.leave", cup.id());
    }
    cup.guest("Ada");
    cup.guest("Bob");
    cup.order("start").order("pause");
    assertThat(idle.until("tournament.round").data().path("opponent").isNull()).isTrue();
    idle.ok(SUBSCRIBE);
    assertThat(other.until("lobby.update").data().path("players")).hasSize(2);
    cup.order("start");
    assertThat(other.until("lobby.update").data().path("players")).hasSize(1);
    idle.ok(about(cup, "leave"));
    idle.ok(SUBSCRIBE);
  }

  @Test
  void anAbsentEntrantKeepsSessionAndNameAndLosesOnTime() {
    Cup cup = Cup.create(server(), "'games_per_pairing': 1, 'turn_limit': 600");
    LineClient ada = entrant(cup);
    ada.hangUp();
    server().restart(Duration.ZERO);
    server().advance(Duration.ofMinutes(5));
    connect().hello().refused("AUTH_FAILED", "session.login {'player': '" + ada.name() + "'}");

    cup.guest("Bob");
    TestTable table = cup.order("start").live(1).get(0);
    server().advance(Duration.ofMinutes(10));
    assertThat(Play.outcome(table).reason()).isEqualTo(Reason.TIMEOUT);
    cup.finished();
    LineClient again = back(ada);
    expectResult(again, "LOSS", "timeout");
    assertThat(again.until("tournament.finished").text("state")).isEqualTo("finished");
  }

  @Test
  void aMissedResultComesBeforeTheNextMatchAlsoAfterARestart() {
    Cup cup = Cup.create(server(), "'games_per_pairing': 2, 'turn_limit': 600");
    LineClient ada = entrant(cup);
    ada.hangUp();
    cup.guest("Bob");
    TestTable first = cup.order("start").live(1).get(0);
    Cup.firstWins(first);
    await()
        .until(
            () ->
                server()
                    .tables()
                    .anyMatch(
                        table -> table.id() != first.id() && table.snapshot().match().isLive()));
    server().restart(Duration.ZERO);
    assertThat(names(back(ada).drain()))
        .containsSubsequence("game.match_started", "game.result", "game.match_started");
  }

  @Test
  void aNoticeThatWentToALostConnectionIsSentAgainUnlessItClosedCleanly() {
    Cup cup = Cup.create(server(), "");
    LineClient ada = entrant(cup);
    cup.order("cancel");
    LineClient again = back(ada);
    assertThat(names(again.drain())).containsExactly("tournament.finished");
    again.hangUp();
    assertThat(back(ada).drain()).isEmpty();
  }

  @Test
  void theLatestNoticeOfEachTournamentOutlivesARestartInItsPlace() {
    Cup cancelled = Cup.create(server(), "");
    Cup running = Cup.create(server(), "");
    LineClient ada = entrant(cancelled);
    ada.ok(about(running, "join"));
    ada.hangUp();
    running.guest("Bob");
    running.order("start").live(1);
    cancelled.order("cancel");
    server().restart(Duration.ZERO);
    LineClient again = back(ada);
    assertThat(again.expect("tournament.round").text("id")).isEqualTo(running.id());
    again.expect("game.match_started");
    assertThat(again.until("tournament.finished").text("id")).isEqualTo(cancelled.id());
  }

  @Test
  void whoeverHasActedInARoundIsNotToldOfItAgain() {
    Cup cup = Cup.create(server(), "");
    LineClient ada = entrant(cup);
    cup.guest("Bob");
    cup.order("start");
    ada.until("game.your_turn");
    ada.act(move(0));
    assertThat(names(back(ada).drain()))
        .startsWith("game.match_started")
        .doesNotContain("tournament.round");
  }

  @Test
  void theResultOfAMatchThatAnEarlyEndAbortsComesFirst() {
    for (String verb : List.of("finish", "cancel")) {
      Cup cup = Cup.create(server(), "");
      LineClient ada = entrant(cup);
      cup.guest("Bob");
      cup.order("start");
      ada.until("game.your_turn");
      cup.order(verb);
      expectResult(ada, "DRAW", "aborted");
      ada.expect("tournament.finished");
    }
  }
}
