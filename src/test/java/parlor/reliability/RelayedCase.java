package parlor.reliability;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Http;
import parlor.testing.Ports;
import parlor.testing.PostgresCluster;
import parlor.testing.TestServer;

/** Tests that share a PostgreSQL server, on which each has an empty database behind a relay. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RelayedCase {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final int httpPort = Ports.next();
  PostgresCluster cluster;
  PostgresRelay relay;
  String database;
  Path folder;

  /** Its defaults would lose commits in a crash, and for long enough that a test would see it. */
  static PostgresCluster newCluster() throws IOException {
    return PostgresCluster.create("synchronous_commit = off", "wal_writer_delay = 10s");
  }

  @BeforeAll
  void startCluster() throws IOException {
    cluster = newCluster();
  }

  @AfterAll
  void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @BeforeEach
  void createDatabase(@TempDir Path own) throws IOException {
    folder = own;
    database = "parlor_" + UUID.randomUUID().toString().replace("-", "");
    cluster.jdbi().useHandle(handle -> handle.execute("CREATE DATABASE " + database));
    relay = keep(new PostgresRelay(cluster.port()));
  }

  @AfterEach
  void closeAll() throws Exception {
    relay.mend();
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  /** Closes it after the test. */
  <T extends AutoCloseable> T keep(T part) {
    opened.push(part);
    return part;
  }

  Jdbi jdbi() {
    return cluster.jdbi(database);
  }

  /** Behind the relay, with the default {@code store.sync}. Its port outlasts a restart. */
  TestServer startServer(String... settings) {
    List<String> all = new ArrayList<>();
    all.add("store.url=" + PostgresCluster.url(database, relay.port()));
    all.addAll(List.of("store.sync=power-loss", "http-port=" + httpPort));
    all.addAll(List.of(settings));
    return keep(new TestServer(folder.resolve("data"), all.toArray(String[]::new)));
  }

  static void awaitHealth(Http http, int status) {
    waitUntil(() -> http.get("/health").status() == status);
  }

  /** Until a session waits for this, as {@code pg_stat_activity} names it. */
  void awaitWaitEvent(String event) {
    waitUntil(() -> waitsFor(event));
  }

  boolean waitsFor(String event) {
    return cluster.holds(
        "SELECT count(*) > 0 FROM pg_stat_activity WHERE wait_event = '" + event + "'");
  }

  static void waitUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20)).until(condition);
  }
}
