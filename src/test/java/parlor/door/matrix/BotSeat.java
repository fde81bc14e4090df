package parlor.door.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import parlor.base.Json;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;

/** A player at the bot API, which has messages of its own for Dice Chess. */
final class BotSeat implements Seat {
  private static final List<String> COLOURS = List.of("White", "Black");

  private final BotClient bot;
  private final int seat;
  private final Story story = new Story();
  private String game;
  private BotFeed feed;

  BotSeat(BotClient bot, int seat) {
    this.bot = bot;
    this.seat = seat;
  }

  private static int seatOf(JsonNode side) {
    return side.isTextual() ? COLOURS.indexOf(side.asText()) : side.asInt(Story.DRAW);
  }

  @Override
  public void begin() {
    game = bot.games().at("/0/gameId").asText();
    feed = bot.follow(game);
    bot.seed(game, "a client seed of seat " + seat);
  }

  private BotFeed.Message next() {
    BotFeed.Message message = feed.next();
    JsonNode body = message.body();
    if (message.name().equals("EventHappened")) {
      story.add(body.get("event"));
    } else if (message.name().equals("TurnPlayed")) {
      story.acted(
          seatOf(body.get("seat")),
          Json.object()
              .put("type", "move")
              .put("fenAfter", body.get("fenAfter").asText())
              .set("moves", body.get("moves")));
    }
    return message;
  }

  /** The options, if this message asks this seat. A roll brings a tree in their place. */
  private JsonNode optionsIn(BotFeed.Message message) {
    JsonNode body = message.body();
    return switch (message.name()) {
      case "Snapshot" -> body.at("/state/decision").get("options");
      case "DecisionAsked" -> body.get("options");
      case "DiceRolled" ->
          seatOf(body.get("seat")) == seat && !body.get("legalMoves").equals(Json.object())
              ? NullNode.getInstance()
              : null;
      default -> null;
    };
  }

  @Override
  public JsonNode awaitQuestion() {
    JsonNode options = null;
    while (options == null) {
      options = optionsIn(next());
    }
    return options;
  }

  @Override
  public void play(JsonNode action) {
    bot.act(game, action.toString()).expect(200);
  }

  @Override
  public Story finish() {
    BotFeed.Message message = next();
    while (!message.name().equals("GameEnded")) {
      message = next();
    }
    return story.wonBy(seatOf(message.body().at("/over/result/Win/side")));
  }

  @Override
  public void close() {
    if (feed != null) {
      feed.close();
    }
  }
}
