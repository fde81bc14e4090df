package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.reliability.PostgresRelay.Held;
import parlor.testing.Cup;
import parlor.testing.Filters;
import parlor.testing.Http;
import parlor.testing.Play;
import parlor.testing.PostgresCluster;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.testing.Uploads;

/** What the server does by itself waits for PostgreSQL, and goes on when that is back. */
class OutageWorkTest extends RelayedCase {
  private TestServer server;

  /** Lets seconds pass, so that whatever has failed is tried again. */
  private void advanceUntil(Callable<Boolean> done) {
    waitUntil(
        () -> {
          server.time().advance(Duration.ofSeconds(1));
          return done.call();
        });
  }

  private void passOutage() {
    awaitHealth(server.http(), 503);
    server.time().advance(Duration.ofMinutes(5));
    relay.mend();
    awaitHealth(server.http(), 200);
  }

  @Test
  void aResultThatCannotBeReadIsCountedLater() {
    // So that each query goes with its text.
    server =
        startServer(
            "store.url=" + PostgresCluster.url(database, relay.port()) + "?prepareThreshold=0");
    Cup cup = Cup.create(server, "'rated': true").enter(Cup.person(server), Cup.person(server));
    TestTable table = cup.order("start").live(1).get(0);
    Play.moves(table, 0, 3, 1, 4);
    CompletableFuture<?> cut = relay.cutReads("WHERE scored");
    Play.moves(table, 2);
    cut.join();
    relay.refuse();
    passOutage();

    advanceUntil(() -> cup.get().path("standings").path(0).path("points").asInt() > 0);
    assertThat(Cup.matches(cup.playOut(Cup::firstWins))).hasSize(2);
    assertThat(Cup.standings(cup.get())).allMatch(line -> line.endsWith(" 1-0-1"));
  }

  @Test
  void aHostedBotWhoseCodeCannotBeReadPlaysLater() {
    Filters.needSandbox();
    server = startServer("hosting.enabled=true");
    String source = Filters.source("", "");
    Uploads.send(
            server.http(), server.signUp("Ada").token(), "rook.py", source, "game", "tic-tac-toe")
        .expect(201);
    server.restart(Duration.ZERO);
    Player rook = server.services().accounts().byName("ada/rook").orElseThrow().botPlayer();
    TimeControl clock = TimeControl.perMove(Duration.ofMinutes(4));
    TestTable table =
        Play.open(server, Plan.of("tic-tac-toe", List.of(Player.guest("Bo"), rook), clock));
    CompletableFuture<?> cut = relay.cutReads("FROM uploads");
    Play.moves(table, 4);
    cut.join();
    relay.refuse();
    passOutage();

    server.time().advance(Duration.ofSeconds(1));
    assertThat(Play.until(table, match -> match.stepCount() == 2 || match.isOver()).outcome())
        .isEmpty();
  }

  @Test
  void aDeletionThatHasBegunIsFinished() {
    server = startServer();
    Accounts.Issued ada = server.signUp("Ada");
    Http http = server.http();
    CompletableFuture<Held> forgetting = relay.hold(trip -> trip.has("DELETE FROM uploads"));
    CompletableFuture<Http.Answer> deleted =
        CompletableFuture.supplyAsync(() -> http.send("DELETE", "/api/me", ada.token(), null));
    forgetting.join();
    relay.refuse();
    passOutage();

    advanceUntil(deleted::isDone);
    deleted.join().expect(204);
    http.post("/api/accounts", null, "{\"name\": \"Ada\"}").expect(201);
  }

  @Test
  void aRecordThatCouldNotBeReadIsThereAfterwards() {
    server = startServer();
    Cup cup = Cup.create(server, "").order("cancel");
    TaggedMatch match = TaggedMatch.open(server.http());
    match.first().post("/forfeit", null).expect(204);
    server.restart(Duration.ZERO);
    List<String> paths =
        List.of(
            cup.path(),
            "/api/tournaments",
            "/api/matches?player=Guest",
            "/api/matches/" + match.first().id(),
            "/api/tables/" + match.first().table(),
            "/api/tables/" + match.first().table() + "/matches",
            match.first().path() + "/events");
    relay.refuse();
    awaitHealth(server.http(), 503);
    for (String path : paths) {
      assertThat(server.http().get(path).expect(503).toString()).contains("its database");
    }
    passOutage();
    paths.forEach(path -> server.http().get(path).expect(200));
  }
}
