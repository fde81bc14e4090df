package parlor.door.stream.frame;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The last frame that a returning client saw, as its {@code Last-Event-ID} header names it. */
public record LastEventId(String session, long frame) {
  private static final Pattern FORM = Pattern.compile("(s[0-9a-f]{32}):([0-9]{1,18})");

  /** Empty for anything that the stream cannot have sent. */
  public static Optional<LastEventId> parse(String header) {
    Matcher parts = FORM.matcher(header.strip());
    return parts.matches()
        ? Optional.of(new LastEventId(parts.group(1), Long.parseLong(parts.group(2))))
        : Optional.empty();
  }
}
