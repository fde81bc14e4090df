package parlor.door.line.words;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parlor.base.Json;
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
          .put("bank", Long.parseLong(bank.group(1)) * (bank.group(2).isEmpty() ? 60 : 1))
          .put("increment", Long.parseLong(bank.group(3)));
      return Optional.of(fields);
    }
    return Optional.of(TURN_LIMIT.matcher(typed))
        .filter(Matcher::matches)
        .map(limit -> Json.object().put("turn_limit", Long.parseLong(limit.group(1))));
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
