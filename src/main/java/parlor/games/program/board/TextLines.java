package parlor.games.program.board;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** Fits a board's words to a terminal's picture, which is ASCII. */
final class TextLines {
  static final int WIDTH = 76;

  private TextLines() {}

  static List<String> wrapped(String text) {
    String ascii = StringUtils.stripAccents(text).replaceAll("[^ -~]", "?");
    return WordUtils.wrap(ascii, WIDTH, "\n", true).lines().toList();
  }

  static List<String> headed(String heading, String text) {
    return wrapped(heading.isEmpty() ? text : heading + ": " + text);
  }
}
