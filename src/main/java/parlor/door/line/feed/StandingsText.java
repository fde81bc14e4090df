package parlor.door.line.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import parlor.tournament.Tournament;

/** A tournament's standings for a person at a terminal. */
public final class StandingsText {
  private StandingsText() {}

  public static List<String> of(ObjectNode report) {
    JsonNode winner = report.path("winner");
    Stream<String> verdict =
        report.path("state").asText().equals(Tournament.State.FINISHED.word())
            ? Stream.of(winner.isNull() ? "It has no winner." : winner.asText() + " wins.")
            : Stream.empty();
    return Stream.concat(report.path("standings").valueStream().map(StandingsText::line), verdict)
        .toList();
  }

  private static String line(JsonNode row) {
    String status = row.path("status").asText();
    String mark = !status.equals("in") ? status : row.path("absent").asBoolean() ? "absent" : "";
    return String.format(
        Locale.ROOT,
        "%3d. %6s  %s%s",
        row.path("rank").asInt(),
        row.path("points"),
        row.path("player").asText(),
        mark.isEmpty() ? "" : " (" + mark + ")");
  }
}
