package parlor.door.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import parlor.base.Json;

/** The actions and the end of a match, in a form that does not depend on the door. */
record Story(List<JsonNode> steps) {
  static final int DRAW = -1;

  Story() {
    this(new ArrayList<>());
  }

  /** {@code fields} are the action's own, and those that the game adds. */
  void acted(int seat, ObjectNode fields) {
    if (fields.path("type").asText().equals("place_fleet")) {
      actedInSecret(seat);
    } else {
      steps.add(fields.put("player", seat));
    }
  }

  void actedInSecret(int seat) {
    steps.add(Json.object().put("player", seat));
  }

  /** An event as the HTTP doors word it. */
  void add(JsonNode event) {
    if (!event.path("kind").asText().equals("action")) {
      return;
    }
    int seat = event.path("player").asInt();
    if (event.get("action") instanceof ObjectNode action) {
      ObjectNode fields = event.deepCopy();
      acted(seat, fields.remove(List.of("seq", "kind", "action")).setAll(action));
    } else {
      actedInSecret(seat);
    }
  }

  Story wonBy(int seat) {
    steps.add(Json.object().put("winner", seat));
    return this;
  }
}
