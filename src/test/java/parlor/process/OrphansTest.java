package parlor.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.game.Referee;
import parlor.games.program.Countdown;
import parlor.games.program.HostedGame;
import parlor.games.program.ProgramRefereeTest;
import parlor.testing.ManualTime;
import parlor.testing.Needs;
import parlor.testing.Signals;

/** What a game's program has started ends with it, however it ends. */
@EnabledOnOs(OS.LINUX)
class OrphansTest {
  private static final ConditionFactory SOON =
      await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(30));

  /** A child, a daemon with none of the pipes, and an orphan with none of the environment. */
  private static final String WITH_CHILDREN =
      """
      read greeting
      sleep 100 & echo $! >> "$0"
      (setsid sleep 100 > /dev/null 2>&1 & echo $! >> "$0")
      (env -i sleep 100 & echo $! >> "$0")
      echo '{"title": "T", "actions": [{"type": "take"}],' "${greeting##*,}"
      exec "$@"
      """;

  private final ManualTime time = new ManualTime();

  @TempDir Path folder;
  private Countdown countdown;
  private List<String> command;

  @BeforeEach
  void prepare() throws IOException {
    // It is read after a test that is skipped, too.
    Files.createFile(folder.resolve("children"));
    Needs.program("setsid");
    countdown = new Countdown(folder);
    command = new ArrayList<>();
    Collections.addAll(command, "sh", "-c", WITH_CHILDREN, folder.resolve("children").toString());
    command.addAll(countdown.command("none"));
  }

  private List<Long> children() throws IOException {
    return Files.readAllLines(folder.resolve("children")).stream().map(Long::valueOf).toList();
  }

  @AfterEach
  void endWhatIsLeft() throws IOException {
    children().forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
  }

  private static long pipeThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("game-orphans-std"))
        .count();
  }

  private void awaitRun(int number) {
    SOON.ignoreExceptions()
        .until(
            () -> {
              // Steps over the pause before a start, but not over the time to answer.
              long next = time.untilNext();
              time.advance(Duration.ofMillis(next > 0 && next < 1_000 ? next : 0));
              return countdown.runs().size() == number;
            });
  }

  @Test
  void aCrashAndAStopLeaveNoProcessAndNoThread() throws IOException {
    Referee referee =
        new HostedGame(
            "orphans",
            new HostedGame.Settings(command, Referee.OnFailure.RESUME, false, false),
            time);
    try {
      for (int run = 1; run <= 3; run++) {
        awaitRun(run);
        List<Long> before = children();
        assertThat(before).filteredOn(Countdown::isRunning).hasSize(3);
        countdown.kill();
        SOON.until(() -> before.stream().noneMatch(Countdown::isRunning));
      }
      awaitRun(4);
      SOON.until(() -> pipeThreads() == 3);
    } finally {
      referee.close();
    }
    assertThat(children()).hasSize(12).noneMatch(Countdown::isRunning);
    SOON.until(() -> pipeThreads() == 0);
  }

  /** SIGTERM goes to the whole group, as from a terminal or a service manager. */
  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM"})
  void norDoesAServerThatRunsNoCodeAtItsEnd(String signal) throws IOException {
    List<String> doomed = new ArrayList<>(List.of("setsid"));
    doomed.addAll(Launcher.java(ProgramRefereeTest.DoomedServer.class));
    doomed.addAll(command);
    Process server = new ProcessBuilder(doomed).start();
    try {
      SOON.until(countdown::isHanging);
      assertThat(children()).hasSize(3).allMatch(Countdown::isRunning);
      Signals.send(signal, signal.equals("KILL") ? server.pid() : -server.pid());
      SOON.until(() -> children().stream().noneMatch(Countdown::isRunning));
    } finally {
      server.destroyForcibly();
    }
  }
}
