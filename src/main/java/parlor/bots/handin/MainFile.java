package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** Tells which of a hand-in's files starts it: by its name, or else by what it holds. */
final class MainFile {
  private static final List<String> NAMES = List.of("__main__", "main", "bot", "index");
  private static final Pattern READS_STDIN =
      Pattern.compile("(?i)stdin|\\binput\\(|\\bSystem\\.in\\b|\\bcin\\b");
  private static final Pattern HAS_MAIN =
      Pattern.compile("\\b(void|int|fn)\\s++main\\s*+\\(|__main__");

  private MainFile() {}

  /** The code is listed from the root, with the files nearest to that first. */
  static String among(List<String> code, Path root, Map<String, Language> languages)
      throws IOException {
    List<String> readers = holding(READS_STDIN, code, root);
    Optional<String> named =
        code.stream()
            .filter(name -> rankOf(name) >= 0)
            .min(Comparator.comparingInt(MainFile::depthOf).thenComparingInt(MainFile::rankOf));
    if (named.isPresent()) {
      // In player.py with engine/bot.py, the name is only that of a part.
      boolean isPart = readers.size() == 1 && depthOf(readers.get(0)) < depthOf(named.get());
      return isPart ? readers.get(0) : named.get();
    }
    List<String> starters = holding(HAS_MAIN, code, root);
    List<String> both = readers.stream().filter(starters::contains).toList();
    // A script needs no main function, and its parts may have one to try themselves out.
    boolean isCompiled =
        code.stream().map(HandIn::endingOf).distinct().count() == 1
            && requireNonNull(languages.get(HandIn.endingOf(code.get(0)))).buildsAllSources();
    for (List<String> likely : List.of(code, both, isCompiled ? starters : readers)) {
      if (likely.size() == 1) {
        return likely.get(0);
      }
    }
    if (isCompiled && starters.isEmpty()) {
      // The compiler finds it, or says that there is none.
      return code.get(0);
    }
    List<String> rivals = both.size() > 1 ? both : starters.size() > 1 ? starters : code;
    throw new Refusal(
        Code.BAD_REQUEST,
        "It is not clear whether "
            + Spelling.quote(rivals.get(0))
            + " or "
            + Spelling.quote(rivals.get(1))
            + " starts it. Name that file main."
            + HandIn.endingOf(rivals.get(0))
            + ".");
  }

  private static List<String> holding(Pattern sign, List<String> code, Path root)
      throws IOException {
    List<String> found = new ArrayList<>();
    for (String name : code) {
      if (sign.matcher(Files.readString(root.resolve(name), ISO_8859_1)).find()) {
        found.add(name);
      }
    }
    return found;
  }

  private static int depthOf(String name) {
    return StringUtils.countMatches(name, '/');
  }

  private static int rankOf(String name) {
    return NAMES.indexOf(HandIn.stemOf(name).toLowerCase(Locale.ROOT));
  }
}
