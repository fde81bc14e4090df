package parlor.games.program;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import parlor.base.Json;
import parlor.game.GameInfo;
import parlor.game.check.ContractViolation;

/** Reads a program's reply to {@code describe}. */
final class Description {
  static final int MIN_SEATS = 2;
  static final int MAX_SEATS = 16;

  private Description() {}

  static GameInfo read(String id, ReplyPart reply) {
    int minSeats =
        reply.find("min_seats").map(part -> part.whole(MIN_SEATS, MAX_SEATS)).orElse(MIN_SEATS);
    return new GameInfo(
        id,
        reply.get("title").text(),
        reply.find("version").map(part -> part.whole(1, Integer.MAX_VALUE)).orElse(1),
        minSeats,
        reply.find("max_seats").map(part -> part.whole(minSeats, MAX_SEATS)).orElse(minSeats),
        actions(reply.get("actions")),
        reply.find("facts").map(ReplyPart::object).orElseGet(Json::object),
        names(reply, "added_fields"),
        names(reply, "seat_fields"),
        true);
  }

  private static Set<String> names(ReplyPart reply, String field) {
    return reply.each(field).stream().map(ReplyPart::text).collect(Collectors.toUnmodifiableSet());
  }

  private static List<GameInfo.ActionType> actions(ReplyPart examples) {
    Map<String, GameInfo.ActionType> types = new LinkedHashMap<>();
    for (ReplyPart example : examples.list()) {
      String type = example.get("type").word();
      if (types.put(type, GameInfo.ActionType.of(example.node().toString())) != null) {
        throw example.get("type").wrong("a type that no other example has");
      }
    }
    if (types.isEmpty()) {
      throw ContractViolation.malformed("\"actions\" needs an example of each type of action");
    }
    return List.copyOf(types.values());
  }
}
