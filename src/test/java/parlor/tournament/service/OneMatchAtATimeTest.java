package parlor.tournament.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Accounts;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.tournament.Tournament;

/** An entrant's next tournament match never overlaps another. */
class OneMatchAtATimeTest {
  private TestServer server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = new TestServer(data);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aResultCountsOnlyOnceItsTableHasShownIt() {
    Cup cup = Cup.create(server, "'games_per_pairing': 1");
    cup.enter(Cup.person(server), Cup.person(server)).order("start");
    TestTable table = cup.live(1).get(0);
    TournamentService tournaments = server.services().competitions().tournaments();
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    server.stallStore(release);
    table.forfeit(Play.match(table).id(), 0);
    server.settle();
    server.whileTablesWait(
        () -> {
          release.complete(true);
          await()
              .until(() -> !server.services().store().archive().scoredAfter(0, 1).join().isEmpty());
          // An order has the archive read.
          tournaments.pause(cup.id(), Tournament.ADMIN);
          await()
              .during(Duration.ofMillis(300))
              .until(() -> tournaments.find(cup.id()).join().standings().get(0).wins() == 0);
        });
    assertThat(Cup.matches(cup.until(shown -> shown.path("state").asText().equals("paused"))))
        .extracting(match -> match.path("state").asText())
        .containsExactly("finished");
  }

  @Test
  void aMatchThatWaitsForItsPlayerGoesOnWaitingAfterARestart() {
    Accounts.Issued ada = Cup.person(server);
    Cup interrupted = Cup.create(server, "").enter(ada, Cup.person(server)).order("start");
    interrupted.live(1);
    server.restart(Duration.ofMinutes(11));
    interrupted.until(shown -> shown.path("clocks_held").asBoolean());
    Cup other = Cup.create(server, "'turn_limit': 600").enter(ada, Cup.person(server));
    other.order("start").live(1);
    interrupted.order("start");

    server.restart(Duration.ZERO);
    // It is answered once the first step has arranged the tables.
    Cup.create(server, "");
    TestTable waiting = interrupted.live(1).get(0);
    server.advance(Duration.ofMinutes(2));
    assertThat(Play.match(waiting).isLive()).isTrue();
  }
}
