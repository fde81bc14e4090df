package parlor.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.JarServer;
import parlor.testing.Manual;
import parlor.testing.Needs;

/** The examples of docs/accounts.md and docs/members.md, on the built jar with a small heap. */
class AccountsManualIT {
  @Test
  void theExamplesDoWhatTheManualSays(@TempDir Path folder) throws Exception {
    List.of("curl", "jq").forEach(Needs::program);
    try (JarServer server = new JarServer(folder, command -> command.add(1, "-Xmx64m"))) {
      Manual members = new Manual("members.md", server.httpPort());
      Files.writeString(
          folder.resolve("roster.csv"), members.blocks("csv").get(0).replace("Ada,", "Ben,"));
      String parlor =
          "parlor() { "
              + String.join(
                  " ",
                  JarServer.command(folder).command().stream()
                      .map(word -> "'" + word + "'")
                      .toList())
              + " \"$@\"; }\n";
      ProcessBuilder shell =
          new ProcessBuilder(
                  Needs.program("bash").toString(),
                  "-ec",
                  parlor
                      + new Manual("accounts.md", server.httpPort()).blocks("sh").get(0)
                      + members.blocks("sh").get(0))
              .directory(folder.toFile())
              .redirectErrorStream(true);
      shell.environment().put("no_proxy", "*");
      assertThat(new String(shell.start().getInputStream().readAllBytes(), UTF_8))
          .contains("[\"\",\"Tablet\"]", "New members: 3");
      String[] row = Files.readAllLines(folder.resolve("links.csv")).get(3).split(",", -1);
      JsonNode zoe =
          server
              .http()
              .post("/api/sign-in", null, Json.object().put("code", row[1]).toString())
              .expect(200);
      assertThat(zoe.path("name").asText()).isEqualTo(row[0]).isEqualTo("Zo\u00eb");
    }
  }
}
