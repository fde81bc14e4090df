package parlor.door.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import parlor.base.Json;
import parlor.testing.HttpSeat;

/** A player at the table API. */
record TableSeat(HttpSeat seat) implements Seat {
  @Override
  public JsonNode awaitQuestion() {
    JsonNode options = seat.awaitTurn().get("options");
    return options.isNull() ? options : Json.array().addAll(options.findValues("action"));
  }

  @Override
  public void play(JsonNode action) {
    seat.act(action.toString());
  }

  @Override
  public Story finish() {
    Story story = new Story();
    JsonNode page;
    int since = 0;
    do {
      page = seat.get("/events?seat=" + seat.seat() + "&since=" + since).expect(200);
      for (JsonNode row : page) {
        story.add(row.get("event"));
        since = row.at("/event/seq").asInt() + 1;
      }
    } while (!page.isEmpty());
    JsonNode view = seat.get("/view?seat=" + seat.seat()).expect(200);
    return story.wonBy(view.get("winner").asInt(Story.DRAW));
  }
}
