package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Refusal;

/** What Java asks of a bot's files that their author cannot be expected to get right. */
final class JavaSources {
  /** A comment, a literal, a brace, or a public type with its name as the group. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "//[^\\r\\n]*|/\\*.*?(?:\\*/|\\z)|\"\"\".*?(?:\"\"\"|\\z)|\"(?:\\\\.|[^\"\\\\\\r\\n])*+\"?|'\\\\?.'|[{}]"
              + "|\\bpublic\\s++(?:(?:final|abstract|sealed|non-sealed)\\s++){0,2}"
              + "(?:class|record|enum|interface)\\s++([\\p{L}\\p{N}_$]{1,60}+)(?![\\p{L}\\p{N}_$])",
          Pattern.DOTALL);

  /** UTF-8's, as Windows editors write it and as Latin-1 reads it. The compiler refuses it. */
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private JavaSources() {}

  /** A file is often named after its author, and the compiler wants it named after its class. */
  static BotSources prepare(BotSources bot) throws IOException {
    List<String> sources = new ArrayList<>();
    for (String name : bot.sources()) {
      Path file = bot.root().resolve(name);
      String bytes = Files.readString(file, ISO_8859_1);
      if (bytes.startsWith(BYTE_ORDER_MARK)) {
        Files.writeString(file, bytes.substring(BYTE_ORDER_MARK.length()), ISO_8859_1);
      }
      Optional<String> type = publicType(new String(Files.readAllBytes(file), UTF_8));
      sources.add(
          type.isEmpty() ? name : BotSources.rename(bot.root(), name, type.get() + ".java"));
    }
    String main = sources.get(bot.sources().indexOf(bot.main()));
    return new BotSources(bot.root(), bot.ending(), main, List.copyOf(sources), bot.digest());
  }

  /** The one that lies within no other. */
  private static Optional<String> publicType(String source) {
    int depth = 0;
    for (Matcher token = TOKEN.matcher(source); token.find(); ) {
      switch (token.group()) {
        case "{" -> depth++;
        case "}" -> depth--;
        default -> {
          if (depth == 0 && token.group(1) != null) {
            return Optional.of(token.group(1));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Among the compiled classes with a main method, that of the main file if it has one. */
  static String mainClass(Path built, String mainFile) throws IOException {
    List<String> classes = new ArrayList<>();
    for (String name : BotSources.filesIn(built)) {
      String type = StringUtils.substringBeforeLast(name, ".");
      if (name.endsWith(".class")
          && starts(type, Files.readString(built.resolve(name), ISO_8859_1))) {
        classes.add(type);
      }
    }
    return classes.stream()
        .filter(name -> HandIn.stemOf(name).equals(HandIn.stemOf(mainFile)))
        .findFirst()
        .or(() -> classes.stream().findFirst())
        .orElseThrow(
            () ->
                new Refusal(
                    Code.BAD_REQUEST,
                    "No class of it has a public static void main(String[] args)."))
        .replace('/', '.');
  }

  /**
   * A class file holds its own name, its methods' names and their signatures as plain text, each
   * after its length. One that an editor has left in a folder of its own has another name there.
   */
  private static boolean starts(String type, String classFile) {
    String name = new String(type.getBytes(UTF_8), ISO_8859_1);
    return classFile.contains("\0" + (char) name.length() + name)
        && classFile.contains("\0\4main")
        && classFile.contains("([Ljava/lang/String;)V");
  }
}
