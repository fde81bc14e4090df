package parlor.door.line;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.door.line.wire.CloseReason;
import parlor.door.line.wire.ErrorCode;
import parlor.testing.LineClient;
import parlor.testing.Transport;

/** Replays the transcripts of docs/line-protocol.md, in their order and on one server. */
@ParameterizedClass
@EnumSource(Transport.class)
class LineManualTest extends OwnServerRig {
  private static final Pattern BLOCK =
      Pattern.compile("```text transcript\n(.*?)```", Pattern.DOTALL);
  private static final Pattern STEP = Pattern.compile("([A-Z])([<>:]) (.*)|\\((\\d+) s pass\\)");
  private static final Pattern GAP = Pattern.compile("…|<[a-z]+>");

  private final Map<String, LineClient> clients = new HashMap<>();
  private final Map<String, String> placeholders = new HashMap<>();

  LineManualTest(Transport transport) {
    super(transport);
  }

  private static String page() throws IOException {
    return Files.readString(Path.of("docs", "line-protocol.md"));
  }

  @Test
  void theTranscriptsAreAllThatTheServerSays() throws IOException {
    serve();
    List<String> steps =
        BLOCK.matcher(page()).results().flatMap(block -> block.group(1).lines()).toList();
    assertThat(steps).hasSizeGreaterThan(50);
    steps.stream().filter(step -> !step.isEmpty()).forEach(this::replay);
    clients.forEach((name, client) -> assertThat(client.drain()).as(name).isEmpty());
  }

  @Test
  void everyCommandCodeAndReasonIsInATable() throws IOException {
    serve();
    List<String> words = new ArrayList<>(connect().ok("session.help").findValuesAsText("command"));
    Arrays.stream(ErrorCode.values()).map(ErrorCode::name).forEach(words::add);
    Arrays.stream(CloseReason.values())
        .map(reason -> reason.name().toLowerCase(Locale.ROOT))
        .forEach(words::add);
    List<String> rows = page().lines().filter(line -> line.startsWith("| ")).toList();
    assertThat(words).allMatch(word -> rows.stream().anyMatch(row -> row.contains("`" + word)));
  }

  private void replay(String text) {
    Matcher step = STEP.matcher(text);
    assertThat(step.matches()).as(text).isTrue();
    if (step.group(4) != null) {
      server().advance(Duration.ofSeconds(Long.parseLong(step.group(4))));
      return;
    }
    LineClient client = clients.computeIfAbsent(step.group(1), name -> connect());
    String line = step.group(3);
    switch (step.group(2)) {
      case ">" -> client.send(GAP.matcher(line).replaceAll(gap -> placeholders.get(gap.group())));
      case "<" -> expect(client, line);
      default -> {
        assertThat(line).isEqualTo("hangs up");
        assertThat(client.drain()).as(text).isEmpty();
        clients.remove(step.group(1)).hangUp();
      }
    }
  }

  /** A gap fits anything, and a named one remembers what that was. */
  private void expect(LineClient client, String line) {
    String said = client.line().stripTrailing().replace(server().url(), "http://127.0.0.1:8080");
    List<String> literals = Arrays.stream(GAP.split(line, -1)).map(Pattern::quote).toList();
    Matcher fit = Pattern.compile(String.join("(.+?)", literals)).matcher(said);
    assertThat(fit.matches())
        .as("The manual has%n%s%nbut the server said%n%s", line, said)
        .isTrue();
    Matcher gap = GAP.matcher(line);
    for (int group = 1; gap.find(); group++) {
      placeholders.put(gap.group(), fit.group(group));
    }
  }
}
