package parlor.door.bot.message;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.match.TimeControl;
import parlor.net.json.Fields;

/** Reads and writes time controls. {@code turnCap} limits a turn under Unlimited. */
public record TimeControls(Duration turnCap) {
  private static final String TIME_CONTROL = "timeControl";
  private static final String UNLIMITED = "Unlimited";
  private static final String SUDDEN_DEATH = "SuddenDeath";
  private static final String FISCHER = "Fischer";
  private static final String PER_MOVE = "PerMove";
  private static final String INITIAL = "initialSeconds";
  private static final String INCREMENT = "incrementSeconds";
  private static final String EACH_MOVE = "secondsPerMove";
  private static final long MAX_SECONDS = Duration.ofDays(7).toSeconds();

  public TimeControl unlimited() {
    return TimeControl.capped(turnCap);
  }

  public Optional<TimeControl> clock(Fields body) {
    return body.optionalObject(TIME_CONTROL).map(union -> clock(body, union));
  }

  private TimeControl clock(Fields body, Fields union) {
    List<String> kinds =
        Stream.of(UNLIMITED, SUDDEN_DEATH, FISCHER, PER_MOVE).filter(union::has).toList();
    if (kinds.size() != 1) {
      throw body.invalid(
          TIME_CONTROL,
          "must hold one of Unlimited, SuddenDeath, Fischer and PerMove, as in"
              + " {\"PerMove\": {\"secondsPerMove\": 10}}");
    }
    Fields fields = union.object(kinds.get(0));
    return switch (kinds.get(0)) {
      case SUDDEN_DEATH -> TimeControl.suddenDeath(seconds(fields, INITIAL, 1));
      case FISCHER ->
          TimeControl.fischer(seconds(fields, INITIAL, 1), seconds(fields, INCREMENT, 0));
      case PER_MOVE -> TimeControl.perMove(seconds(fields, EACH_MOVE, 1));
      default -> unlimited();
    };
  }

  private static Duration seconds(Fields fields, String name, long min) {
    return Duration.ofSeconds(fields.number(name, min, MAX_SECONDS));
  }

  public static ObjectNode json(TimeControl clock) {
    // Clients take whole seconds only, and a limit from the config need not be one.
    long seconds = Math.max(1, clock.millis() / 1000);
    ObjectNode fields = Json.object();
    return switch (clock.kind()) {
      case UNLIMITED -> BotJson.tagged(UNLIMITED, fields);
      case SUDDEN_DEATH -> BotJson.tagged(SUDDEN_DEATH, fields.put(INITIAL, seconds));
      case FISCHER ->
          BotJson.tagged(
              FISCHER, fields.put(INITIAL, seconds).put(INCREMENT, clock.incrementMillis() / 1000));
      case PER_MOVE -> BotJson.tagged(PER_MOVE, fields.put(EACH_MOVE, seconds));
    };
  }
}
