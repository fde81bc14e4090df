package parlor.tournament.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Http;
import parlor.testing.Manual;
import parlor.testing.Needs;
import parlor.testing.TestServer;

/** The commands of docs/tournaments.md. */
class TournamentManualTest {
  @Test
  void aPupilsStarterBotPlaysATournamentAndJoinsTheLadder(@TempDir Path folder) throws Exception {
    List.of("curl", "jq", "python3").forEach(Needs::program);
    try (TestServer server = new TestServer(folder.resolve("data"))) {
      List<String> blocks = new Manual("tournaments.md", server).blocks("sh");
      assertThat(blocks).hasSize(5);
      String pupil = blocks.get(1).strip() + " &\ntrap \"kill $!\" EXIT\n";
      Path log = folder.resolve("log");
      ProcessBuilder command =
          new ProcessBuilder(
                  Needs.program("bash").toString(),
                  "-ec",
                  blocks.get(0) + pupil + String.join("", blocks.subList(2, 5)))
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      command.environment().put("no_proxy", "*");
      Process shell = command.start();
      try {
        shell.waitFor(Http.PATIENCE.toSeconds(), TimeUnit.SECONDS);
      } finally {
        shell.descendants().forEach(ProcessHandle::destroyForcibly);
        shell.destroyForcibly();
      }

      assertThat(Files.readString(log))
          .contains("Playing as class/ada", "\"join_url\"", "\"onLadder\":true");
      List<String> rows =
          Files.readAllLines(folder.resolve("standings.csv")).stream().skip(1).toList();
      assertThat(rows)
          .map(row -> row.split(",", -1)[1])
          .containsExactlyInAnyOrder("class/ada", "house/random");
      assertThat(rows.stream().mapToDouble(row -> Double.parseDouble(row.split(",", -1)[2])).sum())
          .isEqualTo(2);
    }
  }
}
