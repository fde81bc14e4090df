package parlor.match.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parlor.game.Event;
import parlor.game.Placings;
import parlor.game.Reason;
import parlor.game.Status;

/** The placings that follow from a record. */
final class RecordedPlacings {
  private RecordedPlacings() {}

  /** Those of the record or, if it is older than placings, those that its events give. */
  static List<Integer> ranks(MatchRecord record) {
    return record.ranks() != null ? record.ranks() : due(record, null);
  }

  /** Against the rules' own last word. */
  static void check(MatchRecord record, Status end) throws Mismatch {
    check(record, end.ranks(), end.scores());
  }

  /** Without the rules, against what a program's last event says. */
  static void check(MatchRecord record) throws Mismatch {
    JsonNode given = record.events().path(record.events().size() - 1).path(Event.PLACINGS);
    if (given.isMissingNode()) {
      check(record, null, null);
      return;
    }
    JsonNode winner = given.path("winner");
    List<Integer> ranks = given.path("ranks").valueStream().map(JsonNode::asInt).toList();
    if (ranks.size() != record.players().size()
        || !Objects.equals(record.winner(), winner.isInt() ? winner.intValue() : null)) {
      throw new Mismatch("the result differs: it is not the one that the last event gives");
    }
    JsonNode scores = given.path("scores");
    check(
        record,
        ranks,
        scores.isArray() ? scores.valueStream().<Number>map(JsonNode::asDouble).toList() : null);
  }

  private static void check(
      MatchRecord record, @Nullable List<Integer> byRules, @Nullable List<Number> scores)
      throws Mismatch {
    if (!Objects.equals(values(record.scores()), values(scores))) {
      throw new Mismatch("the scores differ: they are not those that the game gave");
    }
    if (record.ranks() == null && byRules == null) {
      return;
    }
    List<Integer> due = record.reason() == Reason.ABORTED ? null : due(record, byRules);
    if (!Objects.equals(record.ranks(), due)) {
      throw new Mismatch(
          "the ranks differ: the record has %s, but the match gives %s"
              .formatted(record.ranks(), due));
    }
  }

  private static @Nullable List<Double> values(@Nullable List<Number> scores) {
    return scores == null ? null : scores.stream().map(Number::doubleValue).toList();
  }

  private static List<Integer> due(MatchRecord record, @Nullable List<Integer> byRules) {
    Placings placings = Placings.of(record.players().size()).without(record.outAtStart());
    int next = 0;
    for (MatchRecord.Step step : record.steps()) {
      List<Integer> gone = new ArrayList<>();
      for (int n = 0; n < step.events() && next < record.events().size(); n++) {
        JsonNode event = record.events().path(next++);
        if (event.path("kind").asText().equals(Event.PLAYER_LEFT)) {
          gone.add(event.path("player").asInt());
        }
      }
      placings = placings.without(gone);
    }
    return placings.ranksAtEnd(record.winner(), record.reason(), record.left(), byRules);
  }
}
