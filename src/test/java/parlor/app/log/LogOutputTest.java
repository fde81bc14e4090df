package parlor.app.log;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.base.Tokens;

class LogOutputTest {
  private final List<String> lines = new ArrayList<>();
  private final LoggerContext context = new LoggerContext();
  private final LogOutput output = new LogOutput(lines::add);
  private final Logger log = context.getLogger("test");

  @BeforeEach
  void start() {
    output.setContext(context);
    output.start();
    log.addAppender(output);
  }

  @AfterEach
  void stop() {
    context.stop();
  }

  @Test
  void aRepeatedErrorIsCountedUntilItStops() {
    IntStream.range(0, 500).forEach(table -> log.error("Table t{} failed", table));
    log.warn("Something else");
    output.reportRepeats();
    output.reportRepeats();
    log.error("Table t{} failed", 7);
    assertThat(lines)
        .map(line -> line.substring("2027-01-01 00:00:00 ".length()))
        .containsExactly(
            "ERROR Table t0 failed",
            "WARN  Something else",
            "ERROR 499 more in the last minute like: Table t0 failed",
            "ERROR Table t7 failed");
  }

  @Test
  void errorsThatAllDifferAreBoundedToo() {
    IntStream.range(0, 150).forEach(length -> log.error("x".repeat(length)));
    output.reportRepeats();
    assertThat(lines)
        .hasSize(101)
        .last()
        .asString()
        .endsWith("50 other warnings and errors in the last minute");
  }

  @Test
  void noTokenAndNoControlCharacterGetsOut() {
    String token = Tokens.random();
    log.error(
        "GET /api/invites/{}?token=chosen&x=1\n\u001b[2J",
        token,
        new IOException("Bearer " + token));
    assertThat(lines)
        .singleElement()
        .asString()
        .doesNotContain(token, "chosen", "\u001b")
        .contains(
            "/api/invites/[hidden]?token=[hidden]&x=1??[2J\njava.io.IOException: Bearer [hidden]\n");
  }

  @Test
  void asJsonEachMessageIsOneLine() {
    output.format(LogOutput.Style.JSON);
    log.warn("A \"task\" failed", new IOException("cause"));
    assertThat(lines.get(0)).hasLineCount(1);
    ObjectNode line = Json.object(lines.get(0));
    assertThat(Instant.parse(line.remove("time").asText())).isBeforeOrEqualTo(Instant.now());
    assertThat(line.remove("stack").asText()).startsWith("java.io.IOException: cause\n");
    assertThat(line.toString())
        .isEqualTo("{\"level\":\"WARN\",\"message\":\"A \\\"task\\\" failed\"}");
  }
}
