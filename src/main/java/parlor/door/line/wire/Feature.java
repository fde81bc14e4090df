package parlor.door.line.wire;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** What a client may ask for in {@code session.hello}. */
public enum Feature {
  TEXT,
  OPTIONS,
  SEQ;

  public static Feature named(String word) {
    List<String> words =
        Arrays.stream(values()).map(feature -> feature.name().toLowerCase(Locale.ROOT)).toList();
    if (!words.contains(word)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "There is no feature " + Spelling.quote(word) + ". " + Spelling.hint(word, words));
    }
    return valueOf(word.toUpperCase(Locale.ROOT));
  }
}
