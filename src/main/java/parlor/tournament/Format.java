package parlor.tournament;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** How a tournament pairs its entrants. */
public enum Format {
  ROUND_ROBIN,
  SWISS,
  KNOCKOUT;

  /** The format that has this word, or a {@link Code#BAD_REQUEST} that names the nearest. */
  public static Format of(String word) {
    List<String> words = Stream.of(values()).map(Format::word).toList();
    if (!words.contains(word)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "There is no format " + Spelling.quote(word) + ". " + Spelling.hint(word, words));
    }
    return values()[words.indexOf(word)];
  }

  @JsonValue
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
