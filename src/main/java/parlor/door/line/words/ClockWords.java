package parlor.door.line.words;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.door.json.ClockJson;
import parlor.match.TimeControl;

/** A clock as people type it: {@code 3+2} is minutes and an increment, {@code 30s} a turn limit. */
final class ClockWords {
  private static final Pattern BANK =
      Pattern.compile("(?i)([0-9]{1,7})(s?)(?: ?\\+ ?| )([0-9]{1,7})");
  private static final Pattern TURN_LIMIT = Pattern.compile("(?i)([0-9]{1,7}) ?s");

  private ClockWords() {}

  /** The fields of a request, if the text is written like a clock. */
  static Optional<ObjectNode> read(String typed) {
    Matcher bank = BANK.matcher(typed);
    if (bank.matches()) {
      ObjectNode fields = Json.object();
      fields
          .putObject("clock")
          .put(
              "bank",
              seconds(Long.parseLong(bank.group(1)) * (bank.group(2).isEmpty() ? 60 : 1), 1))
          .put("increment", seconds(Long.parseLong(bank.group(3)), 0));
      return Optional.of(fields);
    }
    return Optional.of(TURN_LIMIT.matcher(typed))
        .filter(Matcher::matches)
        .map(limit -> Json.object().put("turn_limit", seconds(Long.parseLong(limit.group(1)), 1)));
  }

  /** The request's own refusal would name its fields. */
  private static long seconds(long seconds, long least) {
    if (seconds < least || seconds > ClockJson.MAX_SECONDS) {
      throw new Refusal(
          Code.BAD_REQUEST, "A clock has from 1 second to 30 days, such as 3+2 or 30s.");
    }
    return seconds;
  }

  static String written(TimeControl clock) {
    long seconds = clock.millis() / 1_000;
    if (!clock.isBanked()) {
      return seconds + "s";
    }
    return (seconds % 60 == 0 ? seconds / 60 + "+" : seconds + "s+")
        + clock.incrementMillis() / 1_000;
  }
}
