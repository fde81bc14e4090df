package parlor.games.program.board;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** Fits a board's words to a terminal's picture, which is ASCII. */
final class TextLines {
  static final int WIDTH = 76;

  /** What a heading may grow by when a name takes the place of its seat. */
  private static final int NAME_ROOM = 16;

  private TextLines() {}

  static List<String> wrapped(String text) {
    return WordUtils.wrap(ascii(text), WIDTH, "\n", true).lines().toList();
  }

  /** A long list goes under its heading, and is broken only between its items. */
  static List<String> listed(String heading, List<String> items) {
    boolean hasPhrases = items.stream().anyMatch(item -> item.contains(" "));
    String text = String.join(hasPhrases ? ", " : " ", items);
    if (heading.length() + text.length() + NAME_ROOM <= WIDTH) {
      return headed(heading, text);
    }
    return Stream.concat(
            wrapped(heading.isEmpty() ? "" : heading + ":").stream(),
            WordUtils.wrap(ascii(text), WIDTH - 2, "\n", true, hasPhrases ? "(?<=,) " : " ")
                .lines()
                .map(line -> "  " + line))
        .toList();
  }

  private static String ascii(String text) {
    String plain =
        StringUtils.replaceChars(text, "\u2018\u2019\u201c\u201d\u2013\u2014\u00d7", "''\"\"--x");
    return StringUtils.stripAccents(plain).replaceAll("[^ -~]", "?");
  }

  static List<String> headed(String heading, String text) {
    return wrapped(heading.isEmpty() ? text : heading + ": " + text);
  }
}
