package parlor.app.config;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/** A path as people type it. No shell expands the ~ in {@code --data=~/x}, a file or a unit. */
public final class TypedPath {
  private TypedPath() {}

  /** Any other text stays as it is. So does a path in a folder that really is named ~. */
  public static String expand(String text) {
    boolean isInHome =
        text.equals("~") || text.startsWith("~/") || text.startsWith("~" + File.separator);
    return NativeText.requireEncodable(
        isInHome && !new File(text).exists() ? home(text) + text.substring(1) : text);
  }

  /** A database's URL would become a folder's name, and its password be printed with it. */
  public static Path of(String text) {
    if (Spelling.DATABASE_URL.matcher(text).find()) {
      throw new StartFailure("A PostgreSQL URL is no file or folder. It belongs in store.url.");
    }
    return Path.of(text);
  }

  /** HOME comes first, as in a shell. For a uid with no passwd entry, Java's own answer is "?". */
  private static String home(String text) {
    String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    if (!new File(home).isAbsolute()) {
      throw new StartFailure(
          "There is no home folder for the ~ in "
              + Spelling.quote(text)
              + ". Set HOME, or write the whole path.");
    }
    return home;
  }
}
