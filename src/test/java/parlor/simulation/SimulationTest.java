package parlor.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/**
 * Runs the real tables, games, lobby, tournaments, ratings and doors through seeded faults. {@code
 * -Dseeds=100000} runs more of them, and {@code -Dseed=42} begins at another.
 */
class SimulationTest {
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final long SEEDS = Long.getLong("seeds", 300);

  private static Audit run(long seed, Fault fault) {
    // A mailbox logs a task that throws, and carries on; here that is a failure.
    ch.qos.logback.classic.Logger log =
        (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("parlor");
    ListAppender<ILoggingEvent> logged = new ListAppender<>();
    logged.start();
    log.addAppender(logged);
    try {
      Audit audit = new World(seed, fault).run();
      Thread own = Thread.currentThread();
      assertThat(logged.list)
          .filteredOn(event -> event.getThreadName().equals(own.getName()))
          .allMatch(event -> event.getMessage().startsWith("A tournament match waits to open"));
      return audit;
    } catch (AssertionError | RuntimeException failure) {
      throw new AssertionError("-Dseed=" + seed + " -Dseeds=1: " + failure.getMessage(), failure);
    } finally {
      log.detachAppender(logged);
    }
  }

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void everyPromiseHoldsUnderEverySeed() {
    Map<String, Long> totals = new TreeMap<>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      run(seed, Fault.NONE)
          .counts()
          .forEach((what, count) -> totals.merge(what, (long) count, Long::sum));
    }
    System.out.println(SEEDS + " seeds from " + FIRST_SEED + ": " + totals);
    if (SEEDS >= 300) {
      assertThat(totals)
          .as("the runs reach every kind of trouble")
          .containsKeys(
              "crashes",
              "drops",
              "overflows",
              "restarts",
              "undos",
              "expired sessions",
              "results by normal",
              "results by timeout",
              "results by aborted",
              "bots' pictures",
              "spectators' pictures",
              "stalled commits",
              "sleeps")
          .as("crashes come between an end and whoever is to hear of it")
          .containsKeys(
              "results heard across a crash",
              "results heard across several crashes",
              "expiries heard across a crash",
              "rounds heard across a crash",
              "ends heard across a crash",
              "crashes before a result counted")
          .as("the runs reach every part of tournaments and ratings")
          .containsKeys(
              "played out: round-robin",
              "played out: swiss",
              "played out: knockout",
              "entrants: GUEST",
              "entrants: ACCOUNT",
              "entrants: BOT",
              "entrants: HOUSE",
              "orders to join",
              "orders to leave",
              "orders to start",
              "orders to pause",
              "orders to resume",
              "orders to stop after the round",
              "orders to remove",
              "orders to ask",
              "orders to admit late",
              "orders to finish",
              "orders to cancel",
              "refused orders",
              "counted matches",
              "walkovers",
              "matches of 4 out of 4",
              "matches of 3 out of 4",
              "matches cut off by an early end",
              "pauses by an outage",
              "matches beside a held one",
              "rated tournament matches",
              "rated ladder matches");
    }
  }

  @Test
  void aSeedReproducesItsRun() {
    for (long seed = 0; seed < 25; seed++) {
      assertThat(run(seed, Fault.NONE).trace()).isEqualTo(run(seed, Fault.NONE).trace());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ACKNOWLEDGE_BEFORE_COMMIT, is durable",
    "DROP_A_FRAME, picture",
    "LEAK_A_FLEET, may not know",
    "ACKNOWLEDGE_RESULTS_BEFORE_COMMIT, an acknowledged order is durable",
    "SHOW_A_RATING_BEFORE_COMMIT, a shown rating is durable",
    "ACKNOWLEDGE_RESULTS_BEFORE_COMMIT, a shown tournament is durable",
    "COMMIT_THE_MARK_FIRST, no fixture opens two matches",
    "COMMIT_THE_MARK_LAST, counts once in both ratings",
    "SKIP_A_RESULT, counts once in both ratings",
    "SKIP_A_RESULT, counts once in its tournament",
    "SKIP_A_RESULT, every tournament ends",
    "SWAP_A_WINNER, points are those of the records",
    "DROP_A_NOTICE, an entrant hears"
  })
  void aPlantedFaultIsCaught(Fault fault, String promise) {
    assertThat(LongStream.range(0, 2_000).anyMatch(seed -> breaks(seed, fault, promise)))
        .as("a seed fails on the promise")
        .isTrue();
  }

  private static boolean breaks(long seed, Fault fault, String promise) {
    try {
      run(seed, fault);
      return false;
    } catch (AssertionError failure) {
      return failure.getMessage().contains(promise);
    }
  }
}
