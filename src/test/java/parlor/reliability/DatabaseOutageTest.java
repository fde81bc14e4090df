package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import parlor.base.StartFailure;
import parlor.reliability.PostgresRelay.Held;
import parlor.testing.Http;
import parlor.testing.LineClient;
import parlor.testing.PostgresCluster;
import parlor.testing.Sse;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** PostgreSQL goes away under 50 live matches. {@code -Dkills=100} kills it more often. */
class DatabaseOutageTest extends RelayedCase {
  private static final int KILLS = Integer.getInteger("kills", 2);
  private static final Duration OUTAGE = Duration.ofSeconds(3 * TaggedMatch.BANK);
  private static final String END_READERS =
      "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
          + " WHERE application_name = 'parlor'";

  private TestServer server;
  private ManyMatches matches;

  private interface Step {
    void take() throws IOException;
  }

  private void startPlay(String... settings) {
    server = startServer(settings);
    matches = keep(new ManyMatches(server.http(), TaggedMatch.CLOCK));
    matches.playAWhile();
  }

  /** It begins between a commit and its answer. */
  private void outage(Step begin, Step end) throws IOException {
    Http http = server.http();
    TaggedMatch inFlight = TaggedMatch.open(http);
    TaggedMatch later = TaggedMatch.open(http);
    TestTable laterTable = server.tableOf(later.first().id());
    LineClient typist = keep(LineClient.telnet(server.telnetPort()).hello().login("Typist"));
    Sse spectator = keep(Sse.open(server.httpPort(), null)).focus(inFlight.first().table());
    int tag = TaggedMatch.newTag();
    CompletableFuture<Held> commit = relay.hold(trip -> trip.has(tag));
    CompletableFuture<Integer> status = inFlight.move(tag);
    commit.join().deliver().awaitAnswer();

    begin.take();
    awaitHealth(http, 503);
    server.time().advance(OUTAGE);
    assertThat(later.move(TaggedMatch.newTag()).join()).isEqualTo(503);
    typist.refused("UNAVAILABLE", "lobby.play {'game': 'connect4', 'against': 'house/greedy'}");
    http.get("/api/matches").expect(503);
    assertThat(inFlight.tags()).isEmpty();
    assertThat(status).isNotDone();

    end.take();
    assertThat(status.join()).isEqualTo(204);
    assertThat(spectator.await("event").text()).contains("drops a disc in column 0");
    http.get("/health").expect(200);
    http.get("/api/matches").expect(200);
    assertThat(laterTable.snapshot().clocks().timeLeft(0))
        .contains(Duration.ofSeconds(TaggedMatch.BANK));
    matches.playAWhile();
    checkStore();
    assertThat(inFlight.tags()).containsExactly(tag);
    assertThat(later.tags()).isEmpty();
  }

  /** After a restart, which leaves nothing in memory. */
  private void checkStore() {
    matches.stop();
    server.restart(Duration.ZERO);
    matches.checkLogs();
  }

  @Test
  void playOutlastsItsRestart() throws IOException {
    startPlay();
    outage(cluster::stop, cluster::start);
  }

  /** Its own default is {@code synchronous_commit = off}. */
  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void playOutlastsItsKill() throws IOException {
    startPlay();
    for (int kill = 1; kill < KILLS; kill++) {
      cluster.kill();
      cluster.start();
      matches.playAWhile();
    }
    outage(cluster::kill, cluster::start);
    System.out.println(KILLS + " kills of PostgreSQL, " + matches);
  }

  @Test
  void playGoesOnWithASynchronousReplicaThatIsPromoted() throws IOException {
    PostgresCluster primary = keep(newCluster());
    PostgresCluster replica = keep(primary.synchronousReplica());
    relay = keep(new PostgresRelay(primary.port()));
    startPlay("store.url=" + PostgresCluster.url("postgres", relay.port(), replica.port()));
    outage(primary::kill, replica::promote);
  }

  @Test
  void anOldPrimaryThatComesBackIsNotRead() throws IOException {
    PostgresCluster primary = keep(newCluster());
    PostgresCluster replica = keep(primary.synchronousReplica());
    server =
        startServer("store.url=" + PostgresCluster.url("postgres", primary.port(), replica.port()));
    primary.kill();
    awaitHealth(server.http(), 503);
    replica.promote();
    awaitHealth(server.http(), 200);
    TaggedMatch match = TaggedMatch.open(server.http());
    match.first().post("/forfeit", null).expect(204);

    primary.start();
    replica.jdbi().useHandle(handle -> handle.execute(END_READERS));
    Http http = server.http();
    waitUntil(() -> http.get("/api/matches").status() == 200);
    assertThat(http.get("/api/matches").text()).contains(match.first().id());
  }

  @Test
  void nothingIsAcknowledgedWhileItDoesNotFlush() {
    server = startServer();
    TaggedMatch match = TaggedMatch.open(server.http());
    cluster.set("fsync", "off");
    try {
      awaitHealth(server.http(), 503);
      assertThat(match.move(1).join()).isEqualTo(503);
      assertThatThrownBy(() -> server.restart(Duration.ZERO))
          .isInstanceOf(StartFailure.class)
          .hasMessageContainingAll("fsync=off", "store.sync=process-crash");
      server.restart(Duration.ZERO, "store.sync=process-crash");
      assertThat(match.move(2).join()).isEqualTo(204);
      assertThat(match.tags()).containsExactly(2);
    } finally {
      cluster.set("fsync", "on");
    }
  }
}
