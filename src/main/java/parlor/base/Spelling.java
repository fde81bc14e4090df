package parlor.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what someone meant to type. */
public final class Spelling {
  /** How a PostgreSQL URL begins, whose rest may hold a password. */
  public static final Pattern DATABASE_URL = Pattern.compile("(?i)(?:jdbc:)?postgres[\\w+]*:/");

  private static final int MAX_QUOTED = 40;

  private Spelling() {}

  /** The known word that is closest to the typed one, if any is close. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    LevenshteinDistance within =
        new LevenshteinDistance(Math.min(8, Math.max(2, lower.length() / 3)));
    return known.stream()
        .filter(word -> within.apply(lower, word.toLowerCase(Locale.ROOT)) >= 0)
        .min(Comparator.comparing(word -> within.apply(lower, word.toLowerCase(Locale.ROOT))));
  }

  /** A sentence that offers the nearest known word or, if none is near, all of them. */
  public static String hint(String typed, Collection<String> known) {
    return nearest(typed, known)
        .map(word -> "Did you mean \"" + word + "\"?")
        .orElseGet(() -> "Choose from: " + String.join(", ", known) + ".");
  }

  /** Someone's text in quotes, short and free of control characters, for a message or the log. */
  public static String quote(String text) {
    Matcher url = DATABASE_URL.matcher(text);
    String typed = url.find() ? text.substring(0, url.end()) + "/..." : text;
    StringBuilder quoted = new StringBuilder("\"");
    typed
        .codePoints()
        .limit(MAX_QUOTED)
        .map(c -> isPrintable(c) ? c : '?')
        .forEach(quoted::appendCodePoint);
    return quoted
        .append(typed.codePointCount(0, typed.length()) > MAX_QUOTED ? "...\"" : "\"")
        .toString();
  }

  /** Someone's text with nothing in it that a terminal would act on. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.replace('\t', ' ')
        .codePoints()
        .forEach(c -> safe.appendCodePoint(isPrintable(c) ? c : '?'));
    return safe.toString();
  }

  /** Whether a terminal shows this as a character, and does not act on it. */
  public static boolean isPrintable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }
}
