package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.JarServer;
import parlor.testing.Needs;
import parlor.testing.Signals;
import parlor.testing.StarterBot;

/** Stops the real jar in the middle of a duel. */
class DuelIT {
  /** As a terminal does: in a process group of its own, which hears Ctrl-C. */
  private static final String IN_FOREGROUND =
      "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); os.setsid();"
          + " os.execv(sys.argv[1], sys.argv[1:])";

  @TempDir Path folder;
  private Process duel;
  private List<ProcessHandle> family = List.of();

  /** B is deaf to signals, and so is the engine that it has started. */
  private void startAndAwaitAPair() throws IOException {
    String python = Needs.program("python3").toString();
    String bot = "python3 '" + StarterBot.script(StarterBot.PYTHON).toAbsolutePath() + "'";
    ProcessBuilder command =
        JarServer.command(
            folder,
            "duel",
            "--game=tic-tac-toe",
            "--games=100000",
            "--json",
            "--out=games.jsonl",
            bot,
            "trap '' INT TERM; sleep 100 & " + bot);
    command.command().addAll(0, List.of(python, "-c", IN_FOREGROUND));
    duel = command.redirectError(folder.resolve("err").toFile()).start();
    await().atMost(Duration.ofSeconds(50)).ignoreExceptions().until(() -> records().size() >= 2);
    family = duel.descendants().toList();
    assertThat(family).hasSizeGreaterThanOrEqualTo(4);
  }

  private List<String> records() throws IOException {
    return Files.readAllLines(folder.resolve("games.jsonl"));
  }

  private boolean isAnyLeft() {
    return family.stream().anyMatch(member -> Processes.isRunning(member.pid()));
  }

  @AfterEach
  void endWhatIsLeft() {
    if (duel != null) {
      duel.destroyForcibly();
    }
    family.forEach(ProcessHandle::destroyForcibly);
  }

  @Test
  void ctrlCReportsWhatWasPlayedAndLeavesNothing() throws Exception {
    startAndAwaitAPair();
    assertThat(folder.resolve("tmp")).isNotEmptyDirectory();
    Signals.send("INT", -duel.pid());

    var report = Json.object(new String(duel.getInputStream().readAllBytes(), UTF_8));
    assertThat(duel.waitFor()).isEqualTo(130);
    assertThat(report.path("verdict").asText()).isEqualTo("stopped");
    assertThat(records()).hasSize(report.path("games").asInt());
    assertThat(isAnyLeft()).isFalse();
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("tmp", "err", "games.jsonl");
    assertThat(folder.resolve("err")).content().doesNotContain("Exception", "ERROR", "WARN");
  }

  @Test
  void neitherTheBotsNorTheStoreOutliveADuelThatIsKilled() throws IOException {
    startAndAwaitAPair();
    duel.destroyForcibly();
    await().until(() -> !isAnyLeft());
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void norDoesAnEngineWhoseBotWentDownWithTheDuel() throws Exception {
    startAndAwaitAPair();
    ProcessHandle engine =
        family.stream()
            .filter(member -> member.info().command().orElse("").endsWith("/sleep"))
            .findFirst()
            .orElseThrow();
    ProcessHandle bot = engine.parent().orElseThrow();
    // Frozen, the duel cannot notice the bot's end and clean up by itself.
    Signals.send("STOP", duel.pid());
    bot.destroyForcibly();
    await().until(() -> engine.parent().filter(bot::equals).isEmpty());
    duel.destroyForcibly();
    await().until(() -> !isAnyLeft());
  }
}
