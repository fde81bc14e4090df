package parlor.store.sqlite;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;

/**
 * Loads SQLite's native library, which must be a file for a moment. The driver would try one folder
 * only, and leave the file there when the process is killed. For any thread.
 */
final class NativeLibrary {
  private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";
  private static final String PATH_PROPERTY = "org.sqlite.lib.path";
  private static final String PREFIX = "parlor-sqlite-";

  private static boolean loaded;

  private NativeLibrary() {}

  /** For a server, whose own folder is the first choice. */
  static void loadPreferring(Path folder) {
    load(folder.toString(), System.getProperty("java.io.tmpdir"));
  }

  /** For a reader, which writes to the data folder only if it must. */
  static void loadSparing(Path folder) {
    load(System.getProperty("java.io.tmpdir"), folder.toString());
  }

  private static synchronized void load(String firstChoice, String secondChoice) {
    if (loaded) {
      return;
    }
    URL bundled =
        SQLiteJDBCLoader.class.getResource(
            LibraryLoaderUtil.getNativeLibResourcePath()
                + "/"
                + LibraryLoaderUtil.getNativeLibName());
    String chosen = System.getProperty(FOLDER_PROPERTY);
    if (bundled == null || System.getProperty(PATH_PROPERTY) != null) {
      startDriver();
    } else if (chosen != null) {
      loadFromAny(List.of(chosen), bundled);
    } else {
      loadFromAny(List.of(firstChoice, secondChoice, System.getProperty("user.home")), bundled);
    }
    loaded = true;
  }

  private static void loadFromAny(List<String> folders, URL bundled) {
    List<String> causes = new ArrayList<>();
    for (String folder : folders) {
      try {
        loadFrom(Path.of(folder).toAbsolutePath(), bundled);
        return;
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
        // The loader names the file, twice, before it names the cause.
        causes.add(
            folder + " (" + FailureCauses.of(e).replaceFirst(".*" + PREFIX + "\\S*: ", "") + ")");
      }
    }
    throw new StartFailure(
        "SQLite's library cannot be run from "
            + String.join(" or ", causes)
            + ". Name a writable folder that is not mounted noexec: java -D"
            + FOLDER_PROPERTY
            + "=FOLDER -jar ...");
  }

  private static void loadFrom(Path folder, URL bundled) throws IOException {
    Path file = Files.createTempFile(folder, PREFIX, "-" + LibraryLoaderUtil.getNativeLibName());
    try {
      try (InputStream in = bundled.openStream();
          OutputStream out = Files.newOutputStream(file)) {
        in.transferTo(out);
      }
      System.load(file.toString());
      System.setProperty(FOLDER_PROPERTY, folder.toString());
      System.setProperty(PATH_PROPERTY, folder.toString());
      System.setProperty("org.sqlite.lib.name", file.getFileName().toString());
      startDriver();
    } finally {
      // Windows refuses while the library is loaded, so there a later start deletes it.
      file.toFile().delete();
    }
    try (Stream<Path> files = Files.list(folder)) {
      files
          .filter(other -> other.getFileName().toString().startsWith(PREFIX))
          .filter(Folders::isOld)
          .forEach(other -> other.toFile().delete());
    } catch (IOException e) {
      // A folder that cannot be listed has served all the same.
    }
  }

  private static void startDriver() {
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      throw new StartFailure("SQLite's library cannot be loaded: " + FailureCauses.of(e), e);
    }
  }
}
