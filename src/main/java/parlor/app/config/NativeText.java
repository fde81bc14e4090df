package parlor.app.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/**
 * Text that passes between Java and the system. Under {@code LANG=C}, as in cron and most
 * containers, Java takes it for ASCII and loses every other character, while people type UTF-8.
 */
public final class NativeText {
  private static final char LOST = '\ufffd';
  private static final String ADVICE = " Run Parlor with LC_ALL=C.UTF-8.";

  private NativeText() {}

  public static boolean isTerminalAscii() {
    return isAscii("native.encoding");
  }

  private static boolean isAscii(String property) {
    return US_ASCII.aliases().contains(System.getProperty(property))
        || US_ASCII.name().equals(System.getProperty(property));
  }

  /** The arguments as they were typed, or a {@link StartFailure}. */
  public static String[] arguments(String[] decoded) {
    String[] typed = decoded.clone();
    for (int at = 0; at < typed.length; at++) {
      if (isDamaged(typed[at])) {
        List<String> all = entries("cmdline");
        int place = all.size() - typed.length + at;
        typed[at] = recover(typed[at], place < 0 ? "" : all.get(place), Spelling.quote(typed[at]));
      }
    }
    return typed;
  }

  /** The variables whose names begin so, as they were set, or a {@link StartFailure}. */
  static Map<String, String> environment(String prefix) {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.keySet().removeIf(name -> !name.startsWith(prefix));
    variables.replaceAll(
        (name, value) -> isDamaged(value) ? recover(value, variable(name), name) : value);
    return variables;
  }

  private static String variable(String name) {
    return entries("environ").stream()
        .filter(entry -> entry.startsWith(name + "="))
        .map(entry -> entry.substring(name.length() + 1))
        .findFirst()
        .orElse("");
  }

  /** What Linux handed this process, with one character for each byte. Elsewhere it is empty. */
  private static List<String> entries(String file) {
    try {
      String[] entries = Files.readString(Path.of("/proc/self", file), ISO_8859_1).split("\0", -1);
      return Arrays.asList(entries).subList(0, entries.length - 1);
    } catch (IOException e) {
      return List.of();
    }
  }

  private static String recover(String damaged, String bytes, String what) {
    if (!decode(bytes, US_ASCII).equals(damaged) && isAscii("sun.jnu.encoding")) {
      throw new StartFailure(what + " cannot be read in this locale." + ADVICE);
    }
    String text = decode(bytes, UTF_8);
    if (text.isEmpty() || isDamaged(text)) {
      throw new StartFailure(what + " is not UTF-8.");
    }
    return text;
  }

  private static String decode(String bytes, Charset charset) {
    return new String(bytes.getBytes(ISO_8859_1), charset);
  }

  private static boolean isDamaged(String text) {
    return text.indexOf(LOST) >= 0;
  }

  /** A path or a word of a command. Java has no way to hand the system more than its locale has. */
  public static String requireEncodable(String text) {
    if (isAscii("sun.jnu.encoding") && !US_ASCII.newEncoder().canEncode(text)) {
      throw new StartFailure(
          "This locale allows only ASCII in paths and commands, not "
              + Spelling.quote(text)
              + "."
              + ADVICE);
    }
    return text;
  }

  /** Java would resolve each relative path against a folder with ? in its name, and create it. */
  public static void requireWorkingFolder() {
    if (isDamaged(System.getProperty("user.dir"))) {
      throw new StartFailure(
          "The name of the current folder cannot be read in this locale." + ADVICE);
    }
  }
}
