package parlor.match.conduct;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import parlor.game.Reason;

/**
 * How a bot lost its match other than by the rules. Only its kind is public: the rest may quote the
 * bot's code.
 *
 * @param cause a sentence
 * @param line the answer that was no legal action
 * @param stderr the last lines that the bot wrote there
 * @param hint the likely mistake
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Fault(
    Kind kind, String cause, @Nullable String line, List<String> stderr, @Nullable String hint) {

  /** What went wrong. */
  public enum Kind {
    CRASH,
    TIMEOUT,
    ILLEGAL_MOVE,
    NO_ACTION;

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** The nearest of the reasons that the protocols know. */
    public Reason reason() {
      return this == TIMEOUT ? Reason.TIMEOUT : Reason.FORFEIT;
    }
  }

  /** For a person, a line at a time. */
  public List<String> inWords() {
    List<String> lines = new ArrayList<>(List.of(cause));
    if (line != null) {
      lines.add("It printed: " + line);
    }
    if (hint != null) {
      lines.add("Hint: " + hint);
    }
    if (!stderr.isEmpty()) {
      lines.add("Its last lines of stderr:");
      stderr.forEach(text -> lines.add("  | " + text));
    }
    return lines;
  }
}
