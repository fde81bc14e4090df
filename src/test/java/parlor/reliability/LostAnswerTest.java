package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.reliability.PostgresRelay.Held;
import parlor.testing.Http;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** The connection to PostgreSQL breaks around a commit, and its writer is told what is true. */
class LostAnswerTest extends RelayedCase {
  private TestServer server;
  private TaggedMatch match;
  private int tag;

  private interface Fault {
    void strike(Held commit) throws IOException;
  }

  enum Cut {
    BEFORE_IT_IS_SENT(false, Held::cut),
    BEFORE_COMMIT(false, commit -> commit.deliverAllButCommit().cut()),
    AFTER_COMMIT(true, commit -> commit.deliver().awaitAnswer().cut()),

    /** The rest arrives once the writer has reconnected and answered. */
    WITH_ALL_OF_IT_LATE(false, Held::cutWriter),
    WITH_COMMIT_LATE(false, commit -> commit.deliverAllButCommit().cutWriter());

    final boolean commits;

    @SuppressWarnings("ImmutableEnumChecker")
    final Fault fault;

    Cut(boolean commits, Fault fault) {
      this.commits = commits;
      this.fault = fault;
    }
  }

  @BeforeEach
  void start() {
    server = startServer();
    match = TaggedMatch.open(server.http());
    tag = TaggedMatch.newTag();
  }

  private CompletableFuture<Held> holdTheMove() {
    return relay.hold(trip -> trip.has(tag));
  }

  /** What the player was told is so, play goes on from there, and a start finds the same. */
  private void assertToldTheTruth(int status) {
    assertThat(status).isIn(204, 503);
    awaitHealth(server.http(), 200);
    List<Integer> played = new ArrayList<>();
    if (status == 204) {
      played.add(tag);
      match.second().move(1);
    }
    assertThat(match.tags()).isEqualTo(played);
    assertThat(rowsWithTheMove()).isEqualTo(played.size());
    int next = TaggedMatch.newTag();
    assertThat(match.move(next).join()).isEqualTo(204);
    played.add(next);
    server.restart(Duration.ZERO);
    assertThat(match.tags()).isEqualTo(played);
  }

  private int rowsWithTheMove() {
    String count = "SELECT count(*) FROM log WHERE position(?::bytea IN entries) > 0";
    return jdbi().withHandle(handle -> handle.select(count, "" + tag).mapTo(int.class).one());
  }

  @ParameterizedTest
  @EnumSource
  void aMoveIsThereOnceIfItWasAcknowledgedAndElseNot(Cut cut) throws IOException {
    CompletableFuture<Held> commit = holdTheMove();
    CompletableFuture<Integer> status = match.move(tag);
    cut.fault.strike(commit.join());
    assertThat(status.join()).isEqualTo(cut.commits ? 204 : 503);
    commit.join().deliver().awaitAnswer().cut();
    assertToldTheTruth(status.join());
  }

  @Test
  void soIsAnAccount() throws IOException {
    Http http = server.http();
    List<String> tokens = new ArrayList<>();
    for (Cut cut : Cut.values()) {
      String name = "Ada" + tokens.size();
      String body = "{\"name\": \"" + name + "\"}";
      CompletableFuture<Held> commit = relay.hold(trip -> trip.has(name));
      CompletableFuture<Http.Answer> first =
          CompletableFuture.supplyAsync(() -> http.post("/api/accounts", null, body));
      cut.fault.strike(commit.join());
      first.join().expect(cut.commits ? 201 : 503);
      commit.join().deliver().awaitAnswer().cut();

      Http.Answer again = http.post("/api/accounts", null, body);
      again.expect(cut.commits ? 409 : 201);
      tokens.add((cut.commits ? first.join() : again).json().path("token").asText());
    }
    server.restart(Duration.ZERO);
    tokens.forEach(token -> http.get("/api/me", token).expect(200));
    assertThat(server.services().accounts().all()).hasSameSizeAs(tokens);
  }

  @Test
  void aCommitThatIsUnderWayDoesNotEndAfterTheAnswer() {
    try (Handle other = jdbi().open()) {
      other.execute(
          "CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS"
              + " 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END'");
      other.execute(
          "CREATE CONSTRAINT TRIGGER in_commit AFTER INSERT ON log INITIALLY DEFERRED"
              + " FOR EACH ROW EXECUTE FUNCTION wait()");
      other.execute("SELECT pg_advisory_lock(1)");
      CompletableFuture<Held> commit = holdTheMove();
      CompletableFuture<Integer> status = match.move(tag);
      commit.join().deliver();
      awaitWaitEvent("advisory");
      commit.join().cutWriter();
      status.join();
      other.execute("SELECT pg_advisory_unlock(1)");
      commit.join().awaitAnswer();
      assertToldTheTruth(status.join());
    }
  }

  /** Such as the deletion of a long history, which would be as slow when it was tried again. */
  @Test
  void aCommitThatOutlastsTheTimeoutIsLeftToFinish() {
    try (Handle other = jdbi().open()) {
      other.execute("CREATE TABLE work AS SELECT 1");
      other.execute(
          "CREATE FUNCTION work() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN WHILE"
              + " EXISTS (SELECT FROM work) LOOP PERFORM pg_sleep(0.1); END LOOP; RETURN NULL; END'");
      other.execute("CREATE TRIGGER slow AFTER INSERT ON log EXECUTE FUNCTION work()");
      CompletableFuture<Held> commit = holdTheMove();
      CompletableFuture<Integer> status = match.move(tag);
      commit.join().deliver();
      awaitWaitEvent("PgSleep");
      commit.join().cutWriter();
      waitUntil(() -> status.isDone() || writersConnections() > 2);
      other.execute("DELETE FROM work");
      assertThat(status.join()).isEqualTo(204);
      assertToldTheTruth(204);
    }
  }

  private long writersConnections() {
    return relay.writersTrips().stream().filter(trip -> trip.has("idle_session_timeout")).count();
  }

  /** PostgreSQL heeds the cancellation as it logs the commit's duration, and reports an error. */
  @Test
  void aCommitThatIsCancelledTooLateIsNotRefused() {
    String cancel =
        "SELECT pg_cancel_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)"
            + " WHERE relation = 'log'::regclass AND query LIKE '%COMMIT'";
    Map<String, String> slowAndLogged =
        Map.of("commit_delay", "100000", "commit_siblings", "0", "log_duration", "on");
    slowAndLogged.forEach(cluster::set);
    CompletableFuture<Integer> status;
    try (Handle other = jdbi().open()) {
      status = match.move(tag);
      while (!status.isDone()) {
        other.execute(cancel);
      }
    } finally {
      cluster.set("commit_delay", "0");
      cluster.set("log_duration", "off");
    }
    assertToldTheTruth(status.join());
  }

  /** Once its session has ended, such a commit shows on the primary, though no replica has it. */
  @Test
  void aCommitThatWaitsForItsReplicaIsNotAcknowledgedBeforeThat() {
    CompletableFuture<Held> commit = holdTheMove();
    CompletableFuture<Integer> status = match.move(tag);
    commit.join();
    cluster.set("synchronous_standby_names", "absent");
    try {
      commit.join().deliver();
      awaitWaitEvent("SyncRep");
      commit.join().cutWriter().awaitAnswer();
      waitUntil(() -> status.isDone() || (rowsWithTheMove() == 1 && waitsFor("SyncRep")));
      assertThat(status).isNotDone();
    } finally {
      cluster.set("synchronous_standby_names", "");
    }
    assertThat(status.join()).isEqualTo(204);
    assertToldTheTruth(204);
  }

  @ParameterizedTest
  @EnumSource(names = {"BEFORE_COMMIT", "AFTER_COMMIT"})
  void findingOutMayLoseEachOfItsOwnAnswers(Cut cut) throws IOException {
    CompletableFuture<Held> commit = holdTheMove();
    CompletableFuture<Integer> status = match.move(tag);
    commit.join();
    CompletableFuture<Held> inquiry = relay.hold(trip -> trip.number() >= 1);
    cut.fault.strike(commit.join());
    int lost = 0;
    for (CompletableFuture.anyOf(status, inquiry).join();
        !status.isDone();
        CompletableFuture.anyOf(status, inquiry).join()) {
      Held answered = inquiry.join().deliver().awaitAnswer();
      int next = ++lost + 1;
      inquiry = relay.hold(trip -> trip.number() >= next);
      answered.cut();
    }
    relay.mend();
    inquiry.thenAccept(Held::cut);
    assertThat(lost).isGreaterThan(2);
    assertThat(status.join()).isEqualTo(cut.commits ? 204 : 503);
    assertToldTheTruth(status.join());
  }

  @Test
  void silenceStopsTheClocksBeforeAnyCommitHasFailed() {
    TestTable other = server.tableOf(TaggedMatch.open(server.http()).first().id());
    CompletableFuture<Held> commit = holdTheMove();
    CompletableFuture<Integer> status = match.move(tag);
    commit.join();
    // A commit's length is measured in real time, and looked at on the server's.
    await()
        .pollInterval(Duration.ofMillis(500))
        .atMost(Duration.ofSeconds(TaggedMatch.BANK))
        .until(
            () -> {
              server.time().advance(Duration.ofMillis(250));
              return !other.snapshot().clocks().isRunning(0);
            });
    Optional<Duration> left = other.snapshot().clocks().timeLeft(0);
    server.time().advance(Duration.ofSeconds(2 * TaggedMatch.BANK));
    commit.join().deliver().awaitAnswer().cut();

    assertThat(left.orElseThrow()).isGreaterThan(Duration.ofSeconds(TaggedMatch.BANK - 2));
    assertThat(other.snapshot().clocks().timeLeft(0)).isEqualTo(left);
    assertToldTheTruth(status.join());
  }

  @Test
  void whoeverMovedInTimeDoesNotLoseOnTimeBeforeTheOutageIsNoticed() {
    server.advance(Duration.ofSeconds(TaggedMatch.BANK).minusMillis(100));
    CompletableFuture<Held> commit = holdTheMove();
    CompletableFuture<Integer> status = match.move(tag);
    commit.join();
    server.time().advance(Duration.ofMillis(500));
    commit.join().cut();
    assertThat(status.join()).isEqualTo(503);
    assertThat(server.tableOf(match.first().id()).snapshot().clocks().timeLeft(0))
        .contains(Duration.ofMillis(100));
    assertToldTheTruth(503);
  }
}
