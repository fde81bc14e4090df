package parlor.game.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.game.Ask;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Status;
import parlor.game.Verdict;

/** What the contract asks of a game's outputs, each taken alone. */
final class OutputChecks {
  private static final int MAX_PICTURE_WIDTH = 76;
  private static final int MAX_SHOWN = 200;
  private static final Set<Code> REFUSALS =
      Set.of(Code.INVALID_MOVE, Code.INVALID_PLACEMENT, Code.NOT_YOUR_TURN);

  private OutputChecks() {}

  static void checkPosition(Position<?> position, int seats, Set<Integer> out) {
    require(
        position.state().equals(reread(position.state(), position.game().stateType())),
        "the state is not the same after it is written as JSON and read back");
    Status status = position.status();
    List<Integer> asked = status.asks().stream().map(Ask::seat).toList();
    Predicate<Integer> plays = seat -> seat >= 0 && seat < seats && !out.contains(seat);
    require(
        asked.isEmpty() != (status.need() == Status.Need.ACTION),
        "a status must ask someone if, and only if, it needs an action");
    require(asked.stream().allMatch(plays), "a seat that is not in the match is asked");
    require(Set.copyOf(asked).size() == asked.size(), "a seat is asked twice at once");
    require(status.active() >= 0 && status.active() < seats, "the active seat does not exist");
    require(
        status.winner() == null || plays.test(status.winner()), "the winner is not in the match");
    require(
        Stream.of(status.ranks(), status.scores()).allMatch(by -> by == null || by.size() == seats),
        "ranks and scores need an entry for each seat");
    status.asks().forEach(ask -> checkText("a prompt", ask.prompt()));
  }

  static void checkPicture(Game<?> game, ObjectNode view) {
    game.picture(view).forEach(OutputChecks::checkPictureLine);
  }

  private static void checkPictureLine(String line) {
    require(
        line.length() <= MAX_PICTURE_WIDTH && StringUtils.isAsciiPrintable(line),
        "a picture must be ASCII and at most " + MAX_PICTURE_WIDTH + " columns wide");
  }

  static void checkOption(Game<?> game, ObjectNode option) {
    Set<String> defined =
        game.info()
            .action(option.path("type").asText())
            .orElseThrow(
                () -> ContractViolation.malformed("the option " + option + " has an unknown type"))
            .fields();
    if (!option
        .propertyStream()
        .allMatch(f -> f.getKey().equals("type") || defined.contains(f.getKey()))) {
      throw ContractViolation.malformed(
          "the option " + option + " has a field that its type does not define");
    }
    checkText("a label", game.label(option));
  }

  static void checkRefusal(Verdict.Refused refused) {
    require(REFUSALS.contains(refused.code()), "the rules may not refuse with " + refused.code());
    checkText("a refusal's message", refused.message());
  }

  /** The events as they would come back from the store. */
  static List<Event> stored(Input input, List<Event> events, int seats) {
    require(!events.isEmpty(), "an accepted input needs at least one event");
    for (Event event : events) {
      checkText("an event's line", event.line());
      Integer seat = event.seat();
      require(seat == null || (seat >= 0 && seat < seats), "an event's seat does not exist");
      require(
          !event.kind().equals(Event.ACTION) || (seat != null && event.field("action").isObject()),
          "an action's event needs its seat and the field \"action\"");
    }
    if (input instanceof Input.Left left) {
      require(
          left.seats().stream()
              .allMatch(seat -> events.stream().anyMatch(event -> tellsOfLeaving(event, seat))),
          "each seat that leaves needs its player_left event");
    }
    return events.stream().map(event -> reread(event, Event.class)).toList();
  }

  private static boolean tellsOfLeaving(Event event, Integer seat) {
    return event.kind().equals(Event.PLAYER_LEFT) && seat.equals(event.seat());
  }

  /** Words for the first place where two values differ. */
  static String difference(String path, JsonNode first, JsonNode second) {
    if (first.isArray() && second.isArray() && first.size() == second.size()) {
      for (int n = 0; n < first.size(); n++) {
        if (!first.get(n).equals(second.get(n))) {
          return difference(path + "/" + n, first.get(n), second.get(n));
        }
      }
    }
    for (Map.Entry<String, JsonNode> field : first.properties()) {
      if (second.has(field.getKey()) && !field.getValue().equals(second.get(field.getKey()))) {
        return difference(
            path + "/" + field.getKey(), field.getValue(), second.get(field.getKey()));
      }
    }
    return "%swas %s, then %s"
        .formatted(
            path.isEmpty() ? "" : "at " + path + " ",
            StringUtils.abbreviate(first.toString(), MAX_SHOWN),
            StringUtils.abbreviate(second.toString(), MAX_SHOWN));
  }

  private static void checkText(String what, String text) {
    require(
        !text.isBlank() && text.codePoints().allMatch(Spelling::isPrintable),
        what + " must be one line of text");
  }

  private static <T> T reread(Object value, Class<T> type) {
    try {
      return Json.MAPPER.readValue(Json.bytes(value), type);
    } catch (IOException | UncheckedIOException e) {
      throw ContractViolation.malformed(
          "a " + type.getSimpleName() + " does not survive as JSON: " + e);
    }
  }

  private static void require(boolean met, String otherwise) {
    if (!met) {
      throw ContractViolation.malformed(otherwise);
    }
  }
}
