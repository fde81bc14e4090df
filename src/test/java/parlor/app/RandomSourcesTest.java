package parlor.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.app.config.Config;
import parlor.testing.Http;
import parlor.testing.ManualTime;

class RandomSourcesTest {
  @TempDir Path folder;

  @Test
  void twoNewServersRollDifferentDice() {
    assertThat(firstCommitment("one")).hasSize(64).isNotEqualTo(firstCommitment("other"));
  }

  private String firstCommitment(String name) {
    Map<String, String> flags =
        Map.of(
            "data", folder.resolve(name).toString(),
            "http-port", "0",
            "telnet-port", "0",
            "tables.perpetual", "[]");
    try (Server server = new Server(new Config(flags, Map.of(), null), new ManualTime())) {
      Http http = new Http("http://127.0.0.1:" + server.services().network().httpPort());
      JsonNode made = http.post("/api/games", null, "{\"game\": \"dicechess\"}").json();
      return http.get("/api/tables/" + made.path("table").asText(), made.path("token").asText())
          .expect(200)
          .path("commitment")
          .asText();
    }
  }
}
