package parlor.base;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Folders with all that is in them. */
public final class FileTrees {
  private FileTrees() {}

  /** Closes a folder to other users, where the file system can. */
  public static void keepToOwner(Path folder) {
    File file = folder.toFile();
    file.setReadable(false, false);
    file.setExecutable(false, false);
    file.setReadable(true);
    file.setExecutable(true);
  }

  /** Deletes as much as it may, and follows no link. */
  public static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
  }
}
