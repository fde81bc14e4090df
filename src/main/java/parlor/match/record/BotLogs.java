package parlor.match.record;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import parlor.base.Json;
import parlor.game.Input;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.conduct.Thought;

/**
 * What the bots that Parlor ran wrote in a match, and how they failed. It is for their owners and
 * the operator.
 */
public final class BotLogs {
  private BotLogs() {}

  /** One object for each such seat that is wanted. It decodes the whole log. */
  public static ArrayNode of(Match match, Predicate<Player> wanted) {
    ArrayNode seats = Json.array();
    Map<Integer, ArrayNode> moves = new HashMap<>();
    for (int seat = 0; seat < match.seats().size(); seat++) {
      Player bot = match.seats().get(seat);
      if (bot.isRun() && wanted.test(bot)) {
        ObjectNode json =
            seats
                .addObject()
                .put("seat", seat)
                .put("player", match.names().get(seat))
                .put("version", bot.version());
        json.set("fault", Json.tree(match.conductLog().faults().get(seat)));
        moves.put(seat, json.putArray("moves"));
      }
    }
    int seq = 1;
    for (Entry.Stepped step : match.steps()) {
      Thought thought = step.answer() == null ? null : step.answer().thought();
      if (thought != null
          && step.input() instanceof Input.Act act
          && moves.containsKey(act.seat())) {
        moves
            .get(act.seat())
            .addObject()
            .put("seq", seq)
            .put("ms", thought.startUp() ? null : thought.millis())
            .put("stderr", requireNonNullElse(thought.stderr(), ""));
      }
      seq += step.events().size();
    }
    return seats;
  }
}
