package parlor.table.clock;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.testing.Play.act;
import static parlor.testing.Play.guests;
import static parlor.testing.Play.match;
import static parlor.testing.Play.move;
import static parlor.testing.Play.moves;
import static parlor.testing.Play.outcome;
import static parlor.testing.Play.refusal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Code;
import parlor.base.Json;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.table.message.Receipt;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

class ClocksTest {
  private static final TimeControl TEN_SECONDS = TimeControl.perMove(ofSeconds(10));
  private TestServer server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = new TestServer(data);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private TestTable open(String game, TimeControl clock) {
    return Play.open(server, Plan.of(game, guests(2), clock));
  }

  private static List<Long> clocks(TestTable table) {
    return table.snapshot().clocks().shown();
  }

  @Test
  void aMoveIsTimedByItsArrivalHoweverLongItWaitsForItsTable() {
    TestTable table = open("tic-tac-toe", TEN_SECONDS);
    server.advance(ofSeconds(9));
    CompletableFuture<CompletableFuture<Receipt>> sent = new CompletableFuture<>();
    server.whileTablesWait(
        () -> {
          sent.complete(act(table, 0, move(4)));
          server.time().advance(ofSeconds(60));
        });
    Match played = sent.join().join().match();
    assertThat(played.isLive()).isTrue();
    assertThat(played.lastAnswer(0).orElseThrow().tookMillis()).isEqualTo(9_000);
  }

  @Test
  void onlyTheMoversClockRunsAndFischerAddsToIt() {
    TestTable table = open("tic-tac-toe", TimeControl.fischer(ofSeconds(60), ofSeconds(3)));
    server.advance(ofSeconds(10));
    assertThat(clocks(table)).containsExactly(50_000L, 60_000L);
    moves(table, 4);
    server.advance(ofSeconds(5));
    assertThat(clocks(table)).containsExactly(53_000L, 55_000L);
    assertThat(match(table).lastAnswer(0).orElseThrow().tookMillis()).isEqualTo(10_000);
    server.advance(ofSeconds(55));
    assertThat(outcome(table)).extracting("winner", "reason").containsExactly(0, Reason.TIMEOUT);
    assertThat(clocks(table)).containsExactly(53_000L, 0L);
  }

  @Test
  void aRefusedMoveDoesNotRestartTheCap() {
    TestTable table = open("tic-tac-toe", TimeControl.capped(Duration.ofMinutes(2)));
    server.advance(ofSeconds(119));
    refusal(act(table, 0, move(9)));
    assertThat(clocks(table)).isNull();
    server.advance(ofSeconds(1));
    assertThat(outcome(table).reason()).isEqualTo(Reason.TIMEOUT);
  }

  @Test
  void eachAskedSeatHasItsOwnDeadlineAndEqualOnesFallTogether() {
    TestTable neither = open("battleship", TEN_SECONDS);
    TestTable one = open("battleship", TEN_SECONDS);
    server.advance(ofSeconds(9));
    act(one, 1, Json.object("{\"type\": \"place_fleet\", \"random\": true}")).join();
    server.advance(ofSeconds(1));
    assertThat(outcome(neither))
        .extracting("winner", "reason")
        .containsExactly(null, Reason.TIMEOUT);
    assertThat(outcome(one)).extracting("winner", "reason").containsExactly(1, Reason.TIMEOUT);
  }

  @Test
  void aMatchWithNoClockIsAbandonedADayAfterItsLastMove() {
    TestTable table = open("tic-tac-toe", TimeControl.NONE);
    server.advance(Duration.ofHours(23));
    moves(table, 4);
    server.advance(Duration.ofHours(23));
    moves(table, 0);
    server.advance(Duration.ofHours(24));
    assertThat(outcome(table).reason()).isEqualTo(Reason.ABORTED);
  }

  @Test
  void afterARestartAClockWaitsForItsPlayerThirtySecondsAtMost() {
    long returns = open("tic-tac-toe", TEN_SECONDS).id();
    long staysAway = open("tic-tac-toe", TEN_SECONDS).id();
    server.restart(Duration.ofHours(1));

    TestTable first = server.table(returns);
    TestTable second = server.table(staysAway);
    server.advance(ofSeconds(25));
    first.seen(0);
    server.advance(ofSeconds(8));
    assertThat(clocks(first)).containsExactly(2_000L, 10_000L);
    assertThat(clocks(second)).containsExactly(7_000L, 10_000L);
    server.advance(ofSeconds(7));
    assertThat(outcome(second).reason()).isEqualTo(Reason.TIMEOUT);
  }

  @Test
  void theTimeThatRecoveryTakesIsChargedToNobody() {
    long id = open("tic-tac-toe", TEN_SECONDS).id();
    server.time().startCreeping();
    server.restart(Duration.ZERO);
    server.advance(Duration.ZERO);
    assertThat(clocks(server.table(id))).containsExactly(10_000L, 10_000L);
  }

  @Test
  void timeThatTheProcessSleptIsChargedToNobody() {
    TestTable table = open("tic-tac-toe", TEN_SECONDS);
    server.time().freeze(Duration.ofHours(1));
    server.advance(Duration.ZERO);
    assertThat(clocks(table).get(0)).isGreaterThanOrEqualTo(9_500);
    moves(table, 4);
    assertThat(match(table).head()).isEqualTo(1);
  }

  @Test
  void whileTheStoreFailsMovesDoNothingAndClocksStand() throws Exception {
    TestTable table = open("tic-tac-toe", TEN_SECONDS);
    server.advance(ofSeconds(4));
    try (AutoCloseable outage = server.breakStore()) {
      assertThat(refusal(act(table, 0, move(4))).code()).isEqualTo(Code.UNAVAILABLE);
      server.http().get("/health").expect(503);
      server.advance(Duration.ofMinutes(1));
      assertThat(clocks(table)).containsExactly(6_000L, 10_000L);
      assertThat(match(table).version()).isZero();
    }
    await().until(() -> server.http().get("/health").status() == 200);
    moves(table, 4, 0);
    assertThat(match(table).head()).isEqualTo(2);
  }

  @Test
  void aStepOfTheTablesOwnIsTriedAgainUntilTheStoreRecovers() throws Exception {
    TestTable table = open("tic-tac-toe", TimeControl.NONE);
    try (AutoCloseable outage = server.breakStore()) {
      table.disconnect(match(table).id(), 0);
      await().until(() -> !server.services().store().isHealthy());
      assertThat(refusal(act(table, 0, move(4))).code()).isEqualTo(Code.UNAVAILABLE);
    }
    await()
        .until(
            () -> {
              server.advance(ofSeconds(1));
              return match(table).isOver();
            });
    assertThat(outcome(table)).extracting("winner", "reason").containsExactly(1, Reason.DISCONNECT);
  }

  @Test
  void aMoveAtItsDeadlineIsAcceptedOrTimedOutAndNeverBoth() {
    List<TestTable> tables =
        Stream.generate(() -> open("tic-tac-toe", TEN_SECONDS)).limit(200).toList();
    server.advance(ofMillis(9_995));
    List<CompletableFuture<Boolean>> accepted = new ArrayList<>();
    for (int millis = 0; millis < 10; millis++) {
      // The clock moves, and the flags fall, on another thread while these moves come in.
      CompletableFuture<Void> tick =
          CompletableFuture.runAsync(() -> server.time().advance(ofMillis(1)));
      for (TestTable table : tables.subList(millis * 20, millis * 20 + 20)) {
        accepted.add(act(table, 0, move(4)).handle((receipt, failure) -> failure == null));
      }
      tick.join();
    }
    assertThat(accepted.subList(0, 80)).allMatch(CompletableFuture::join);
    assertThat(accepted.subList(100, 200)).noneMatch(CompletableFuture::join);
    for (int n = 0; n < tables.size(); n++) {
      TestTable table = tables.get(n);
      if (accepted.get(n).join()) {
        assertThat(act(table, 1, move(0)).join().match().head()).isEqualTo(2);
      } else {
        assertThat(outcome(table).reason()).isEqualTo(Reason.TIMEOUT);
        assertThat(match(table).head()).isZero();
      }
    }
  }
}
