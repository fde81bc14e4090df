package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import parlor.base.Json;

/** What {@code parlor duel} or {@code parlor league} did, run inside this process. */
public record ContestRun(int exit, String out, String err) {
  /** The flags are split at spaces, and what follows them is taken as it is. */
  public static ContestRun duel(String flags, Object... more) {
    return of("duel " + flags, more);
  }

  public static ContestRun league(String flags, Object... more) {
    return of("league " + flags, more);
  }

  private static ContestRun of(String words, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(
                Stream.concat(Stream.of(words.split(" ")), Stream.of(more).map(String::valueOf))
                    .toArray(String[]::new));
    return new ContestRun(exit, out.toString(), err.toString());
  }

  public ContestRun expect(int code) {
    assertThat(exit).as("the exit code, after:%n%s%s", err, out).isEqualTo(code);
    return this;
  }

  public ObjectNode json() {
    return Json.object(out);
  }

  /** The rows of a league that must have been played, by name. */
  public Map<String, JsonNode> standings() {
    Map<String, JsonNode> rows = new LinkedHashMap<>();
    expect(0).json().path("standings").forEach(row -> rows.put(row.path("player").asText(), row));
    return rows;
  }

  /** The complaint of a run that must have ended in an error, with no report. */
  public String error() {
    assertThat(expect(ContestFlags.ERROR).out).isEmpty();
    return err;
  }
}
