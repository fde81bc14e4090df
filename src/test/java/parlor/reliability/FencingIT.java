package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import parlor.base.concurrent.Failures;
import parlor.reliability.PostgresRelay.Held;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.JarServer;
import parlor.testing.PostgresCluster;
import parlor.testing.Signals;
import parlor.testing.TestServer;

/** One server at a time writes to a database, and one that may not go on exits with the cause. */
class FencingIT extends RelayedCase {
  private JarServer startJar(String url) throws IOException {
    Path own = Files.createTempDirectory(folder, "jar");
    return keep(new JarServer(own, "--set", "store.url=" + url, "--set", "tables.perpetual=[]"));
  }

  private JarServer startJarBehindRelay() throws IOException {
    return startJar(PostgresCluster.url(database, relay.port()));
  }

  private String directUrl() {
    return PostgresCluster.url(database, cluster.port());
  }

  private TestServer takeOver() {
    return startServer("store.url=" + directUrl());
  }

  private static TaggedMatch at(TestServer server, TaggedMatch match) {
    Http http = server.http();
    return new TaggedMatch(
        HttpSeat.of(http, match.first().reply()), HttpSeat.of(http, match.second().reply()));
  }

  private static void assertExits(JarServer server, String cause) throws Exception {
    assertThat(server.process().waitFor(1, TimeUnit.MINUTES)).as(server.log()).isTrue();
    assertThat(server.process().exitValue()).isEqualTo(Failures.EXIT_CODE);
    assertThat(server.log()).contains(cause).doesNotContain("\tat ");
  }

  private void assertASecondIsRefused(JarServer first) throws Exception {
    Process second =
        JarServer.command(
                Files.createTempDirectory(folder, "second"),
                "--http-port=0",
                "--telnet-port=0",
                "--set=store.url=" + directUrl())
            .redirectErrorStream(true)
            .start();
    keep(second::destroyForcibly);
    assertThat(second.inputReader().lines().filter(line -> line.contains("Parlor")).findFirst())
        .get()
        .asString()
        .contains("is in use by another Parlor", "process " + first.process().pid());
    assertThat(second.waitFor()).isNotZero();
  }

  @Test
  void aSecondServerExitsWhileTheFirstLivesAndNeedsNoUnlockingAfterItsKill() throws Exception {
    JarServer first = startJar(directUrl());
    assertASecondIsRefused(first);
    try (ManyMatches matches = new ManyMatches(first.http())) {
      assertASecondIsRefused(first);
      matches.playAWhile();
      first.kill();
      first.start();
      matches.playAWhile();
      matches.stop();
      matches.checkLogs();
      assertThat(matches.refusals()).isZero();
    }
  }

  @Test
  void aFrozenServerWritesNothingMoreOnceAnotherHasTakenOver() throws Exception {
    JarServer first = startJar(directUrl());
    TaggedMatch match = TaggedMatch.open(first.http());
    JsonNode question = match.first().awaitTurn();
    Signals.send("STOP", first.process().pid());
    CompletableFuture<Integer> stale = match.move(question, 1);
    TestServer second = takeOver();
    assertThat(at(second, match).move(2).join()).isEqualTo(204);

    Signals.send("CONT", first.process().pid());
    assertFenced(first, stale, second, match);
  }

  /**
   * As another user, the second cannot end the first's session. So the old commit arrives on a
   * connection that works, and only its epoch stops it.
   */
  @Test
  void norDoesOneThatWasCutOffWithACommitOnItsWay() throws Exception {
    JarServer first = startJarBehindRelay();
    TaggedMatch match = TaggedMatch.open(first.http());
    int tag = TaggedMatch.newTag();
    CompletableFuture<Held> commit = relay.hold(trip -> trip.has(tag));
    CompletableFuture<Integer> stale = match.move(tag);
    commit.join();
    relay.fallSilent();
    jdbi().useHandle(handle -> handle.execute("CREATE USER other SUPERUSER"));
    TestServer second = startServer("store.url=" + directUrl().replace("//parlor:", "//other:"));

    commit.join().deliver().awaitAnswer().cut();
    assertThat(at(second, match).move(2).join()).isEqualTo(204);
    relay.mend();
    assertFenced(first, stale, second, match);
  }

  private static void assertFenced(
      JarServer first, CompletableFuture<Integer> stale, TestServer second, TaggedMatch match)
      throws Exception {
    assertExits(first, "has taken over the database");
    assertThat(stale.exceptionally(noAnswer -> 503).join()).isEqualTo(503);
    at(second, match).second().move(1);
    second.restart(Duration.ZERO);
    assertThat(at(second, match).tags()).containsExactly(2);
  }

  @Test
  void aServerExitsIfItsDatabaseComesBackWithoutAcknowledgedMoves() throws Exception {
    PostgresCluster primary = keep(newCluster());
    PostgresCluster replica = keep(primary.asynchronousReplica());
    JarServer server = startJar(PostgresCluster.url("postgres", primary.port(), replica.port()));
    TaggedMatch match = TaggedMatch.open(server.http());
    waitUntil(() -> replica.holds("SELECT to_regclass('writers') IS NOT NULL"));
    waitUntil(() -> replica.holds("SELECT count(*) > 0 FROM log"));
    replica.stop();
    assertThat(match.move(1).join()).isEqualTo(204);

    primary.kill();
    replica.start();
    replica.promote();
    assertExits(server, "has lost commits that it had acknowledged");
  }

  @Test
  void orWithoutItsTables() throws Exception {
    JarServer server = startJarBehindRelay();
    relay.refuse();
    jdbi().useHandle(handle -> handle.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public"));
    relay.mend();
    assertExits(server, "has lost commits that it had acknowledged");
  }

  @Test
  void aStopDuringAnOutageEndsTheProcessAndTellsNoLie() throws Exception {
    JarServer server = startJarBehindRelay();
    TaggedMatch match = TaggedMatch.open(server.http());
    int tag = TaggedMatch.newTag();
    CompletableFuture<Held> commit = relay.hold(trip -> trip.has(tag));
    CompletableFuture<Integer> status = match.move(tag);
    commit.join().deliver().awaitAnswer();
    relay.refuse();
    awaitHealth(server.http(), 503);
    for (int request = 0; request < 100; request++) {
      server.http().get("/api/matches").expect(503);
      server.http().post("/api/games", null, "{\"game\": \"connect4\"}").expect(503);
    }

    server.process().destroy();
    assertThat(server.process().waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(status.exceptionally(noAnswer -> 0).join()).isZero();
    assertThat(server.log().lines()).as(server.log()).hasSizeLessThan(20);
    assertThat(at(takeOver(), match).tags()).containsExactly(tag);
  }
}
