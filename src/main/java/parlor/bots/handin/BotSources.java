package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * A hand-in, unpacked.
 *
 * @param ending that of its main file, which tells its language
 * @param main the file that starts it, from {@code root}
 * @param sources all files with that ending
 * @param digest changes with any of its files
 */
record BotSources(Path root, String ending, String main, List<String> sources, String digest) {
  static final int MAX_FILES = 1_000;

  private static final List<String> MAIN_NAMES = List.of("__main__", "main", "bot", "index");
  private static final Pattern READS_STDIN = Pattern.compile("(?i)stdin|\\binput\\(");

  /** Unpacks a file, a folder or a zip, or refuses it with the cause. */
  static BotSources of(HandIn handIn, Path target, BotBuilder.Settings settings)
      throws IOException {
    Map<String, Language> languages = settings.languages();
    Unpacker unpacker = new Unpacker(target, settings.maxBytes(), MAX_FILES);
    String ending = HandIn.endingOf(handIn.fileName());
    if (Files.isDirectory(handIn.path())) {
      unpacker.addFolder(handIn.path());
    } else if (ending.equals("zip")) {
      unpacker.addZip(handIn.path());
    } else if (languages.containsKey(ending)) {
      // Under its own name, random.py would import itself.
      unpacker.addFile("bot." + ending, handIn.path());
    } else {
      throw noLanguage("It is in no language that this machine knows.", languages);
    }
    Path root = innermost(target);
    List<String> code =
        filesIn(root).stream()
            .filter(
                name ->
                    languages.containsKey(HandIn.endingOf(name)) && !name.contains("node_modules/"))
            .toList();
    if (code.isEmpty()) {
      throw noLanguage("It holds no code.", languages);
    }
    String main = mainOf(root, code, languages);
    return new BotSources(root, HandIn.endingOf(main), main, like(main, code), unpacker.digest());
  }

  private static Refusal noLanguage(String what, Map<String, Language> languages) {
    return new Refusal(
        Code.BAD_REQUEST,
        languages.keySet().stream()
            .sorted()
            .collect(
                Collectors.joining(
                    ", .",
                    what + " A bot is a file that ends in .",
                    ", or a folder or a zip of such files.")));
  }

  /** Zipping a folder puts all files one level down. */
  private static Path innermost(Path folder) throws IOException {
    try (Stream<Path> listed = Files.list(folder)) {
      List<Path> inside = listed.toList();
      return inside.size() == 1 && Files.isDirectory(inside.get(0))
          ? innermost(inside.get(0))
          : folder;
    }
  }

  /** From the folder, those nearest to it first. */
  static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(folder::relativize)
          .sorted(
              Comparator.comparingInt(Path::getNameCount).thenComparing(Comparator.naturalOrder()))
          .map(file -> file.toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }

  private static List<String> like(String main, List<String> code) {
    return code.stream()
        .filter(name -> HandIn.endingOf(name).equals(HandIn.endingOf(main)))
        .toList();
  }

  private static String mainOf(Path root, List<String> code, Map<String, Language> languages)
      throws IOException {
    Optional<String> named =
        code.stream()
            .filter(name -> rankOf(name) >= 0)
            .min(
                Comparator.<String>comparingInt(name -> StringUtils.countMatches(name, '/'))
                    .thenComparingInt(BotSources::rankOf));
    if (named.isPresent()) {
      return named.get();
    }
    String first = code.get(0);
    if (code.size() == 1
        || (like(first, code).equals(code)
            && requireNonNull(languages.get(HandIn.endingOf(first))).buildsAllSources())) {
      return first;
    }
    List<String> readers = new ArrayList<>();
    for (String name : code) {
      if (READS_STDIN.matcher(Files.readString(root.resolve(name), ISO_8859_1)).find()) {
        readers.add(name);
      }
    }
    if (readers.size() == 1) {
      return readers.get(0);
    }
    throw new Refusal(
        Code.BAD_REQUEST,
        "It is not clear whether "
            + Spelling.quote(first)
            + " or "
            + Spelling.quote(code.get(1))
            + " starts it. Name that file main."
            + HandIn.endingOf(first)
            + ".");
  }

  private static int rankOf(String name) {
    return MAIN_NAMES.indexOf(HandIn.stemOf(name).toLowerCase(Locale.ROOT));
  }

  /** A command with all that the sources tell filled in. A name never reads as an option. */
  List<String> fill(List<String> command) {
    return command.stream()
        .flatMap(
            word ->
                word.equals("{sources}")
                    ? sources.stream().map(name -> "./" + name)
                    : Stream.of(word.replace("{main}", "./" + main)))
        .toList();
  }
}
