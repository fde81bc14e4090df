package parlor.bots.handin;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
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

  /** Code that the bot may use, but that neither starts it nor is given to its compiler. */
  private static final Pattern ASIDE =
      Pattern.compile("(^|/)(node_modules/|test/java/|module-info\\.java$)|^tests?/");

  /** Unpacks a file, a folder or a zip, or refuses it with the cause. */
  static BotSources of(HandIn handIn, Path target, BotBuilder.Settings settings)
      throws IOException {
    Map<String, Language> languages = settings.languages();
    Unpacker unpacker = new Unpacker(target, settings.maxBytes(), MAX_FILES);
    String ending = HandIn.endingOf(handIn.fileName());
    if (Files.isDirectory(handIn.path())) {
      unpacker.addFolder(handIn.path());
    } else if (!Files.isRegularFile(handIn.path())) {
      throw new Refusal(Code.BAD_REQUEST, "It is a pipe, a device or a link that leads nowhere.");
    } else if (ending.equals("zip")) {
      unpacker.addZip(handIn.path());
    } else if (languages.containsKey(ending)) {
      // Under its own name, random.py would import itself.
      unpacker.addFile("bot." + ending, handIn.path());
    } else {
      throw noLanguage("It is in no language that this machine knows.", languages);
    }
    Path root = innermost(target);
    List<String> code = codeIn(root, languages);
    if (code.isEmpty()) {
      throw noLanguage("It holds no code.", languages);
    }
    String main = MainFile.among(code, root, languages);
    List<String> sources = like(main, code);
    if (Files.size(root.resolve(main)) == 0) {
      throw new Refusal(Code.BAD_REQUEST, Spelling.quote(main) + " is empty.");
    }
    // A language from the config may well have binary files.
    if (Language.BUILT_IN.containsKey(HandIn.endingOf(main))) {
      requireText(root, sources);
    }
    return new BotSources(root, HandIn.endingOf(main), main, sources, unpacker.digest());
  }

  private static List<String> codeIn(Path root, Map<String, Language> languages)
      throws IOException {
    List<String> code = new ArrayList<>();
    for (String name : filesIn(root)) {
      String ending = HandIn.endingOf(name);
      if (languages.containsKey(ending)) {
        // The compilers know an ending only in lower case, and gcc takes .C for C++.
        code.add(rename(root, name, HandIn.stemOf(name) + "." + ending));
      }
    }
    List<String> own = code.stream().filter(ASIDE.asPredicate().negate()).toList();
    return own.isEmpty() ? code : own;
  }

  /** Within its folder, unless the new name is taken. Gives its name from the root afterwards. */
  static String rename(Path root, String name, String newName) throws IOException {
    String renamed = name.substring(0, name.lastIndexOf('/') + 1) + newName;
    try {
      Files.move(root.resolve(name), root.resolve(renamed));
      return renamed;
    } catch (FileAlreadyExistsException | InvalidPathException unfit) {
      return name;
    }
  }

  /** A compiler's words about such a file do not name the cause. */
  private static void requireText(Path root, List<String> sources) throws IOException {
    for (String name : sources) {
      if (ArrayUtils.contains(Files.readAllBytes(root.resolve(name)), (byte) 0)) {
        throw new Refusal(
            Code.BAD_REQUEST,
            Spelling.quote(name)
                + " has zero bytes in it, as a file saved as UTF-16 does. Save it as plain text in UTF-8.");
      }
    }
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
