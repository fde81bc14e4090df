package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Http;
import parlor.testing.JarServer;
import parlor.testing.Metrics;

/** The longest of the built-in matches, as many as a small heap takes. */
@Timeout(240)
class GrowingMatchesIT {
  private static final String ADMIN = "the-operators-token";
  private static final String TABLE =
      "{\"game\": \"liars-dice\", \"seats\": [" + "\"greedy\", ".repeat(8) + "\"greedy\"]}";

  private String pace = "1h";

  private static Http.Answer open(JarServer server, String address) {
    return server.http().send("POST", "/api/games", null, TABLE, "X-Forwarded-For", address);
  }

  private static String fill(JarServer server, String address) {
    Http.Answer answer = open(server, address);
    while (answer.status() == 200) {
      answer = open(server, address);
    }
    return answer.expect(429).path("message").asText();
  }

  private static double metric(JarServer server, String series) {
    return Metrics.of(server.http(), ADMIN).value(series);
  }

  private void restart(JarServer server, String newPace) throws Exception {
    server.kill();
    pace = newPace;
    server.start();
  }

  @Test
  void aServerStartsAgainOnAllThatItAcceptedAndKnowsWhoseItIs(@TempDir Path folder)
      throws Exception {
    try (JarServer server =
        new JarServer(
            folder,
            command -> {
              command.addAll(1, List.of("-Xmx56m", "-XX:+ExitOnOutOfMemoryError"));
              command.add("--set=house.pace=" + pace);
            },
            "--set=admin.token=" + ADMIN,
            "--set=http.trusted-proxies=127.0.0.1",
            "--set=store.sync=process-crash",
            "--set=tables.perpetual=[]")) {
      assertThat(fill(server, "203.0.113.1")).contains("Your address");
      restart(server, "1h");
      open(server, "203.0.113.1").expect(429);
      open(server, "203.0.113.2").expect(200);
      fill(server, "203.0.113.2");
      assertThat(fill(server, "203.0.113.3")).contains("The server is full");
      double accepted = metric(server, "parlor_matches_live");

      restart(server, "0");
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> metric(server, "parlor_moves_total{game='liars-dice'}") > 200 * accepted);
      restart(server, "1h");
      assertThat(metric(server, "parlor_matches_live")).isEqualTo(accepted);
    }
  }
}
