package parlor.bots.handin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * A bot as it was handed in: a file, a folder or a zip.
 *
 * @param fileName what its author called it
 */
public record HandIn(String fileName, Path path) {
  public static HandIn at(Path path) {
    return new HandIn(String.valueOf(path.toAbsolutePath().normalize().getFileName()), path);
  }

  /** What the bot is called after it. */
  public String name() {
    return Files.isDirectory(path) ? fileName : stemOf(fileName);
  }

  /** In lower case and without its dot. */
  static String endingOf(String name) {
    return StringUtils.substringAfterLast(lastPartOf(name), ".").toLowerCase(Locale.ROOT);
  }

  public static String stemOf(String name) {
    return StringUtils.substringBeforeLast(lastPartOf(name), ".");
  }

  private static String lastPartOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }
}
