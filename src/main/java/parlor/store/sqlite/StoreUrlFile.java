package parlor.store.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;

/**
 * The file that says that a data folder's store is in PostgreSQL, and where, with no password.
 * Without it, a forgotten {@code store.url} would mean an old {@code parlor.db} or an empty store.
 * Nothing connects by it.
 */
public record StoreUrlFile(Path folder) {
  private static final int MAX_BYTES = 1_000;

  private Path path() {
    return folder.toAbsolutePath().normalize().resolve("store-url");
  }

  public boolean exists() {
    return Files.exists(path());
  }

  /** For a message. A crash may have left the file empty, and it counts even so. */
  private String database() {
    try (InputStream in = Files.newInputStream(path())) {
      String url = new String(in.readNBytes(MAX_BYTES), UTF_8).strip();
      return url.isEmpty() ? "PostgreSQL" : Spelling.printable(url);
    } catch (IOException e) {
      return "PostgreSQL";
    }
  }

  public boolean names(String database) {
    return database().equals(database);
  }

  public void write(String database) {
    if (names(database)) {
      return;
    }
    try (FileChannel file = FileChannel.open(path(), CREATE, WRITE, TRUNCATE_EXISTING)) {
      file.write(UTF_8.encode(database + "\n"));
      file.force(true);
    } catch (IOException e) {
      throw new StartFailure(
          "The file " + path() + " cannot be written: " + FailureCauses.of(e), e);
    }
    Folders.flush(folder);
  }

  /** For whoever was given no {@code store.url}, and is about to use the folder's own database. */
  public void requireAbsent() {
    if (exists()) {
      throw new StartFailure(
          whereabouts()
              + ", but store.url is not set. Set it with --config, --set or PARLOR_STORE_URL. Or "
              + howToLeave());
    }
  }

  public String whereabouts() {
    return "The store of " + path().getParent() + " is in " + database();
  }

  /** The end of a sentence. */
  public String howToLeave() {
    return "delete "
        + path()
        + (hasOldStore()
            ? " to go back to the folder's parlor.db, which lacks all that happened in PostgreSQL."
            : " to begin an empty store.");
  }

  /** Whether the folder has a database that was never moved. */
  public boolean hasOwnStore() {
    return !exists() && Files.exists(DataFolder.databaseIn(folder));
  }

  /** Whether it still has one that was. */
  public boolean hasOldStore() {
    return exists() && Files.exists(DataFolder.databaseIn(folder));
  }
}
