package parlor.door.bot.message;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Outcome;
import parlor.match.Question;
import parlor.match.Views;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;

/** Any game as its events, views and options, with seats as numbers. */
enum GeneralDialect implements Dialect {
  INSTANCE;

  @Override
  public JsonNode seat(int seat) {
    return IntNode.valueOf(seat);
  }

  @Override
  public JsonNode bySeat(List<? extends JsonNode> values) {
    return Json.array().addAll(values);
  }

  @Override
  public String normalEnd(Outcome outcome) {
    return "Normal";
  }

  @Override
  public void addPosition(ObjectNode state, TableSnapshot snapshot, int seat) {
    Match match = snapshot.match();
    state.set("view", Views.of(match, viewer(match, seat)));
    state.set(
        "decision",
        match.questionOf(seat).map(question -> decision(snapshot, question)).orElse(null));
  }

  @Override
  public Stream<ObjectNode> history(Match match, int seat) {
    return match.eventsAfter(0).stream().map(matchEvent -> matchEvent.json(viewer(match, seat)));
  }

  @Override
  public List<byte[]> linesOf(TableChange change, int seat) {
    List<byte[]> lines = new ArrayList<>();
    for (MatchEvent matchEvent : change.events()) {
      ObjectNode fields = Json.object().put("v", matchEvent.version());
      lines.add(
          BotJson.line("EventHappened", fields.set("event", matchEvent.json(Viewer.at(seat)))));
    }
    for (Question question : change.asked()) {
      if (question.seat() == seat) {
        lines.add(BotJson.line("DecisionAsked", decision(change.after(), question)));
      }
    }
    return lines;
  }

  private ObjectNode decision(TableSnapshot snapshot, Question question) {
    Match match = snapshot.match();
    int seat = question.seat();
    ObjectNode decision =
        Json.object().put("v", question.id()).put("seat", seat).put("kind", question.ask().kind());
    decision.set("view", Views.of(match, Viewer.at(seat)));
    decision.set(
        "options",
        Views.options(match, seat).map(options -> Json.array().addAll(options)).orElse(null));
    decision.set("clocks", clocks(snapshot));
    return decision.put("lastLatencyMs", BotJson.latency(match, seat));
  }

  private static Viewer viewer(Match match, int seat) {
    return seat == Viewer.NO_SEAT ? match.spectator() : Viewer.at(seat);
  }

  @Override
  public boolean isAllPublic() {
    return false;
  }

  @Override
  public List<byte[]> rewound(Match match) {
    return List.of(BotJson.line("Restarted", Json.object().put("v", match.version())));
  }
}
