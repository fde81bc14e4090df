package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.Filters;
import parlor.testing.JarServer;
import parlor.testing.Manual;

/** Leagues of the real jar: as the manual has them, stopped, and on a machine with no sandbox. */
class LeagueIT {
  private static final Duration PATIENCE = Duration.ofSeconds(50);

  @TempDir Path folder;
  private Process league;
  private List<ProcessHandle> family = List.of();

  @BeforeEach
  void needsSandbox() {
    Filters.needSandbox();
  }

  @AfterEach
  void endWhatIsLeft() {
    if (league != null) {
      league.destroyForcibly();
    }
    family.forEach(ProcessHandle::destroyForcibly);
  }

  private ProcessBuilder command(String words) throws IOException {
    return JarServer.command(folder, words.split(" "))
        .redirectError(folder.resolve("err").toFile());
  }

  private String finish(ProcessBuilder command, int exit) throws Exception {
    league = command.start();
    String out = new String(league.getInputStream().readAllBytes(), UTF_8);
    assertThat(league.waitFor()).as(out + Files.readString(folder.resolve("err"))).isEqualTo(exit);
    return out;
  }

  @Test
  void theContestForACourseGoesAsTheManualSays() throws Exception {
    Manual manual = new Manual("contests.md", 0);
    Files.createSymbolicLink(folder.resolve("docs"), Path.of("docs").toAbsolutePath());
    ProcessBuilder shell = command("--version");
    List<String> java = shell.command().subList(0, shell.command().size() - 1);
    String parlor =
        java.stream().collect(Collectors.joining("' '", "parlor() { '", "' \"$@\"; }\n"));
    String out =
        finish(shell.command("sh", "-ec", parlor + String.join("", manual.blocks("sh course"))), 0);
    assertThat(out.replaceAll("m\\d+ against \\S+", "").lines())
        .containsSubsequence(
            manual
                .blocks("text course")
                .get(0)
                .replaceAll("m\\d+ against \\S+", "")
                .lines()
                .toList());
    List<String> sheet = Files.readAllLines(folder.resolve("sheet.csv"));
    assertThat(sheet)
        .hasSize(6)
        .filteredOn(row -> row.contains(",cy,"))
        .singleElement()
        .asString()
        .contains(",cy,0,0,0,8,0,0,8,");
    assertThat(finish(command("export --data contest"), 0)).hasLineCount(20);
  }

  @Test
  void theSameCommandGoesOnAfterAKillAndAfterAStopAndNoBotOutlivesEither() throws Exception {
    Filters.write(folder, "a", "", "time.sleep(0.02)");
    Filters.write(folder, "b", "if os.fork() == 0:\n    while True: pass", "time.sleep(0.02)");
    String words =
        "league --game connect4 --games 12 --data data --out out --json a.py b.py house/random";
    for (int seen : List.of(4, 16)) {
      league = command(words).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(10))
          .ignoreExceptions()
          .until(() -> Files.readAllLines(folder.resolve("out")).size() >= seen);
      assertThatNoBotOutlives(seen == 4 ? league::destroyForcibly : league::destroy);
    }
    ObjectNode report = Json.object(finish(command(words), 0));
    assertThat(report.path("games").asInt()).isEqualTo(36);
    assertThat(report.findValues("faults")).hasSize(3).allMatch(JsonNode::isEmpty);
    assertThat(finish(command("export --data data"), 0).lines())
        .hasSize(36)
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("out")));
  }

  @Test
  void aKillLeavesNeitherTheBotThatThinksNorTheOneThatWaitsForItsTurn() throws Exception {
    for (String name : List.of("a", "b")) {
      Filters.write(folder, name, "", "if n == 1: os.execvp('sleep', ['sleep', '100'])");
    }
    league = command("league --game connect4 --concurrency 1 --turn-limit 100s a.py b.py").start();
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                league
                    .descendants()
                    .anyMatch(member -> member.info().command().orElse("").endsWith("/sleep")));
    assertThatNoBotOutlives(league::destroyForcibly);
  }

  private void assertThatNoBotOutlives(Runnable end) throws InterruptedException {
    family = league.descendants().toList();
    end.run();
    league.waitFor();
    await()
        .atMost(PATIENCE)
        .until(() -> family.stream().noneMatch(member -> Processes.isRunning(member.pid())));
  }

  @Test
  void withNoSandboxAHandInIsRefusedUnlessItIsTrusted() throws Exception {
    Files.writeString(
        folder.resolve("a.sh"),
        "while read -r line; do echo '{\"type\": \"move\", \"move\": 0}'; done\n");
    String words =
        "league --game connect4 --json --set hosting.languages.sh.run=[/bin/sh,'{main}'] a.sh house/random";
    ProcessBuilder refused = command(words);
    refused.environment().put("PATH", folder.toString());
    finish(refused, 3);
    assertThat(folder.resolve("err")).content().contains("apt install bubblewrap", "--trust");
    ProcessBuilder trusted = command(words + " --trust");
    trusted.environment().put("PATH", folder.toString());
    JsonNode report = Json.object(finish(trusted, 0));
    assertThat(report.findValuesAsText("crashes")).containsExactly("0", "0");
  }
}
