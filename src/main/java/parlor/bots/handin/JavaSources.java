package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Refusal;

/** What Java asks of a bot's files that their author cannot be expected to get right. */
final class JavaSources {
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile(
          "(?m)^(?:import .*;\\s*)?public\\s+(?:(?:final|abstract)\\s+)*(?:class|record|enum|interface)\\s+(\\w{1,100})");
  private static final Pattern ANY_PUBLIC_CLASS =
      Pattern.compile("\\bpublic\\s+(?:final\\s+)?class\\s+(\\w{1,100})");

  /** UTF-8's, as Windows editors write it and as Latin-1 reads it. The compiler refuses it. */
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private JavaSources() {}

  /** A lone file is named after its author, and the compiler wants it named after its class. */
  static BotSources prepare(BotSources bot) throws IOException {
    String text = "";
    for (String name : bot.sources()) {
      text = Files.readString(bot.root().resolve(name), ISO_8859_1);
      if (text.startsWith(BYTE_ORDER_MARK)) {
        text = text.substring(BYTE_ORDER_MARK.length());
        Files.writeString(bot.root().resolve(name), text, ISO_8859_1);
      }
    }
    Optional<String> type =
        Stream.concat(PUBLIC_TYPE.matcher(text).results(), ANY_PUBLIC_CLASS.matcher(text).results())
            .map(found -> found.group(1) + ".java")
            .findFirst();
    if (bot.sources().size() > 1 || type.isEmpty()) {
      return bot;
    }
    Files.move(
        bot.root().resolve(bot.main()),
        bot.root().resolve(type.get()),
        StandardCopyOption.REPLACE_EXISTING);
    return new BotSources(bot.root(), bot.ending(), type.get(), List.of(type.get()), bot.digest());
  }

  /** Among the compiled classes with a main method, that of the main file if it has one. */
  static String mainClass(Path built, String mainFile) throws IOException {
    List<String> classes = new ArrayList<>();
    for (String name : BotSources.filesIn(built)) {
      if (name.endsWith(".class") && hasMain(Files.readString(built.resolve(name), ISO_8859_1))) {
        classes.add(StringUtils.substringBeforeLast(name, "."));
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

  /** A class file holds the method's name, after its length, and its signature as plain text. */
  private static boolean hasMain(String classFile) {
    return classFile.contains("\0\4main") && classFile.contains("([Ljava/lang/String;)V");
  }
}
