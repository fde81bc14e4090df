package parlor.bots.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.cli.ContestRun;
import parlor.testing.Filters;

/** What a bot's clock is charged. The bots measure their own CPU, and not the time that passes. */
class FairTimeTest {
  /** In eight threads that need no interpreter, in a child process too, and for ever. */
  private static final String SPIN =
      """
      import hashlib, threading
      def spin():
          data = bytes(1 << 20)
          while True: hashlib.sha256(data)
      child = os.fork()
      if child == 0: os.setsid()
      os.sched_setaffinity(0, range(os.cpu_count()))
      for _ in range(4): threading.Thread(target=spin, daemon=True).start()
      if child == 0: time.sleep(999)
      """;

  @TempDir Path folder;

  @BeforeEach
  void needsSandbox() {
    Filters.needSandbox();
  }

  @Test
  void aBotThatThinksForMostOfItsTimeIsNeverLateBesideOnesThatSpin() throws IOException {
    Path steady =
        Filters.write(
            folder,
            "steady",
            "",
            """
            end = time.process_time() + q["time_ms"] * 0.0008
            while n == 1 and time.process_time() < end: pass
            """);
    Path spinner = Filters.write(folder, "spinner", SPIN, "time.sleep(0.05)");
    Map<String, JsonNode> rows =
        ContestRun.league(
                "--game tic-tac-toe --games 4 --opening 0 --concurrency 4 --turn-limit 1s --json",
                steady,
                spinner)
            .standings();
    assertThat(rows.get("steady").path("faults")).isEmpty();
    assertThat(rows.get("steady").path("slowest_move_ms").asInt()).isBetween(750, 1_000);
  }

  @Test
  void aBotGetsNoCpuWhileItsOpponentThinks() throws IOException {
    Path ponderer =
        Filters.write(
            folder,
            "ponderer",
            SPIN
                + "def used(): return sum(int(ticks) for pid in (os.getpid(), child) for ticks in open(f'/proc/{pid}/stat').read().split()[13:15])",
            """
            if n == 1: sys.exit(str(used() - before))
            before = used()
            """);
    Path slow = Filters.write(folder, "slow", "", "if q['view']['turn'] > 1: time.sleep(1)");
    JsonNode fault =
        ContestRun.league("--game tic-tac-toe --opening 0 --json", ponderer, slow)
            .standings()
            .get("ponderer")
            .at("/faults/0");
    // Of the hundred ticks in that second. Its own threads take a few while it reads and answers.
    assertThat(Integer.parseInt(fault.at("/stderr/0").asText())).isLessThan(50);
  }

  @Test
  void onlyTheFirstAnswerHasTheAllowanceAndWaitingForACoreIsFree() throws IOException {
    String flags =
        "--game tic-tac-toe --opening 0 --gauntlet --turn-limit 300ms --concurrency 4 --set hosting.max-cores=1 --json house/random";
    Map<String, JsonNode> rows =
        ContestRun.league(
                flags,
                Filters.write(folder, "loading", "time.sleep(0.5)", ""),
                Filters.write(folder, "quick", "", ""),
                Filters.write(folder, "late", "", "if n == 1: time.sleep(50)"))
            .standings();
    assertThat(rows.get("loading").path("faults")).isEmpty();
    assertThat(rows.get("quick").path("faults")).isEmpty();
    assertThat(rows.get("late").path("timeouts").asInt()).isEqualTo(2);
    assertThat(rows.get("late").at("/faults/0/cause").asText())
        .isEqualTo("It gave no answer within 300 ms.");
    assertThat(rows.get("late").at("/faults/0").has("hint")).isFalse();
  }
}
