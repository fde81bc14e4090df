package parlor.store.sqlite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import parlor.base.StartFailure;
import parlor.base.Tokens;
import parlor.base.files.FailureCauses;
import parlor.base.files.FileTrees;

/**
 * The folder of a server, with its database unless that is elsewhere. One server at a time has it.
 */
public final class DataFolder implements AutoCloseable {
  /** Holds the operator's token, unless the config sets one. */
  public static final String TOKEN_FILE = "admin-token";

  private static final String URL_FILE = "url";

  /** What a server or a new volume has. A folder with anything else may be shared on purpose. */
  private static final Pattern OWN_FILES =
      Pattern.compile(
          "parlor\\.db(-wal|-shm)?|lock|native|built-bots|url|store-url|admin-token|lost\\+found");

  private final Path path;
  private final boolean isNew;
  private final FileChannel lock;

  private DataFolder(Path path, boolean isNew, FileChannel lock) {
    this.path = path;
    this.isNew = isNew;
    this.lock = lock;
  }

  public static Path databaseIn(Path folder) {
    return folder.resolve("parlor.db");
  }

  /** Makes the folder if need be, and holds it until it is closed or the process dies. */
  public static DataFolder claim(Path folder) {
    Path path = folder.toAbsolutePath().normalize();
    try {
      boolean isNew = Files.notExists(databaseIn(path));
      if (Files.isRegularFile(path)) {
        throw new StartFailure("The data folder " + path + " is a file.");
      }
      Folders.require(Folders.make(path), AccessMode.WRITE);
      FileChannel lock = openLock(path);
      try {
        take(lock, path);
        makePrivate(path);
        return new DataFolder(path, isNew, lock);
      } catch (IOException | StartFailure e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw unusable(path, e);
    }
  }

  private static StartFailure unusable(Path folder, IOException failure) {
    return new StartFailure(
        "The data folder " + folder + " cannot be used: " + FailureCauses.of(failure), failure);
  }

  static FileChannel openLock(Path folder) throws IOException {
    return FileChannel.open(
        folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private static void take(FileChannel lock, Path folder) {
    try {
      if (!Folders.tryLock(lock)) {
        throw new StartFailure(
            "The data folder " + folder + " is in use by another Parlor. Stop it, or pass --data.");
      }
    } catch (IOException e) {
      throw new StartFailure(
          "The data folder "
              + folder
              + " is on a file system that refuses locks ("
              + FailureCauses.of(e)
              + "). The database needs them: pass a local folder with --data.",
          e);
    }
  }

  /** Makes the database's file if need be, and loads SQLite. */
  void prepareDatabase() {
    try {
      prepare(path, isNew);
    } catch (IOException e) {
      throw unusable(path, e);
    }
  }

  private static void prepare(Path folder, boolean isNew) throws IOException {
    Path database = databaseIn(folder);
    // The folder may be one that others can read, and SQLite's own files follow this one.
    FileTrees.keepPrivate(isNew ? Files.createFile(database) : database, "rw-------");
    // SQLite would open what it cannot write for reading, and fail only at the first move.
    for (String suffix : List.of("", "-wal", "-shm")) {
      Path file = folder.resolve(database.getFileName() + suffix);
      if (Files.exists(file)) {
        Folders.require(file, AccessMode.WRITE);
      }
    }
    Path library = folder.resolve("native");
    if (Files.isReadable(library)) {
      FileTrees.delete(library);
    }
    NativeLibrary.loadPreferring(Folders.make(library));
  }

  /**
   * A mounted volume may belong to someone else, and is then left as it is. Our lock file tells who
   * we are, since a container's user may have no name.
   */
  private static void makePrivate(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      if (files.allMatch(file -> OWN_FILES.matcher(file.getFileName().toString()).matches())
          && Files.getOwner(folder).equals(Files.getOwner(folder.resolve("lock")))) {
        FileTrees.keepPrivate(folder, "rwx------");
      }
    } catch (FileSystemException notOurs) {
      // Another user made both the folder and its lock, and lets our group write to them.
    }
  }

  /** A random secret that is made once, and kept in a file that only its owner can read. */
  public String adminToken() {
    Path file = path.resolve(TOKEN_FILE);
    try {
      if (Files.notExists(file)) {
        Files.createFile(file);
      }
      if (Files.readString(file).isBlank()) {
        FileTrees.keepPrivate(file, "rw-------");
        Files.writeString(file, Tokens.random() + "\n");
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new StartFailure(
          "The file " + file + " cannot be read or written: " + FailureCauses.of(e), e);
    }
  }

  /** Leaves the server's address for {@code parlor admin}, until the result is closed. */
  public AutoCloseable publishUrl(String url) {
    Path file = urlIn(path);
    try {
      Files.writeString(file, url + "\n");
    } catch (IOException e) {
      throw new StartFailure("The file " + file + " cannot be written: " + FailureCauses.of(e), e);
    }
    return () -> Files.deleteIfExists(file);
  }

  public static Path urlIn(Path folder) {
    return folder.resolve(URL_FILE);
  }

  public Path path() {
    return path;
  }

  /** For what is built from bots' code. All of it can be built again. */
  public Path builtBots() {
    return path.resolve("built-bots");
  }

  /** The same for the house bots that the operator adds. */
  public Path builtHouseBots() {
    return path.resolve("built-house-bots");
  }

  public boolean isNew() {
    return isNew;
  }

  /** Some mounts report no size at all, which does not make them full. */
  long freeBytes() {
    return path.toFile().getTotalSpace() == 0 ? Long.MAX_VALUE : path.toFile().getUsableSpace();
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
