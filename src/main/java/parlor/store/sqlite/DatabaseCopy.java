package parlor.store.sqlite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Handles;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;
import parlor.base.files.FileTrees;

/** Makes a backup: a data folder that appears only once it is whole, checked and on the disk. */
public final class DatabaseCopy {
  private static final int STEPS_BETWEEN_LOOKS = 1_000;
  private static final int CACHE_KIB = 64 << 10;

  /** Puts a backup's content into something. */
  public interface Filler<T> {
    void fill(T empty) throws IOException, SQLException;
  }

  private DatabaseCopy() {}

  /**
   * Copies a data folder's database as it is at one moment, whether or not its server runs.
   *
   * @param stopping once it holds, the backup is given up and leaves nothing
   * @return how many finished matches it holds
   * @throws StartFailure with the cause, if it cannot be made
   */
  public static long take(Path folder, Path target, BooleanSupplier stopping) {
    requireNew(target);
    DatabaseCheck.requireKnownFormat(folder);
    return publish(target, folder, stopping, file -> vacuumInto(file, folder, stopping));
  }

  /** The same for rows from elsewhere, which go into a new database of this release's format. */
  public static long make(Path target, BooleanSupplier stopping, Filler<Handle> rows) {
    requireNew(target);
    return publish(
        target,
        target,
        stopping,
        file -> {
          NativeLibrary.loadSparing(requireNonNull(file.getParent()));
          try (Handle database = openUpgraded(file)) {
            // Without a journal nothing can be rolled back. A failure deletes the file.
            database.getConfig(Handles.class).setForceEndTransactions(false);
            database.begin();
            rows.fill(database);
            database.commit();
          }
        });
  }

  private static void requireNew(Path target) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new StartFailure(target + " exists already. Name a new folder for the backup.");
    }
  }

  /** Damage in the copy is laid to {@code origin}. */
  private static long publish(
      Path target, Path origin, BooleanSupplier stopping, Filler<Path> content) {
    try (PartialBackup partial = new PartialBackup(target)) {
      Path copy = emptyDatabaseIn(partial.begin());
      content.fill(copy);
      long matches = flushAndCheck(copy, origin, stopping);
      partial.publish();
      return matches;
    } catch (IOException | SQLException | JdbiException | FlywayException e) {
      String cause = stopping.getAsBoolean() ? "it was stopped." : FailureCauses.of(e);
      throw new StartFailure("No backup was made in " + target + ": " + cause, e);
    }
  }

  static Path emptyDatabaseIn(Path folder) throws IOException {
    Path file = Files.createFile(DataFolder.databaseIn(folder));
    FileTrees.keepPrivate(file, "rw-------");
    return file;
  }

  /** Nobody else knows the copy, so it takes no locks, which a backup's share may lack. */
  static void vacuumInto(Path copy, Path folder, BooleanSupplier stopping) throws SQLException {
    try (Handle source = Jdbi.open(DatabaseCheck.forReading(folder))) {
      heed(stopping, source);
      // One read transaction. The driver's own backup would start again at each of the server's
      // commits.
      source.execute("VACUUM INTO ?", Connections.uri(copy.toUri()) + "?nolock=1");
    }
  }

  /** Brings a copy to this release's format. It has no journal, since a failure discards it. */
  static Handle openUpgraded(Path copy) {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.OFF);
    config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    config.setCacheSize(-CACHE_KIB);
    config.setGetGeneratedKeys(false);
    SQLiteDataSource source = new Connections(copy, "?nolock=1", config, false);
    DatabaseCheck.migrations(source).migrate();
    return Jdbi.open(source);
  }

  private static long flushAndCheck(Path copy, Path origin, BooleanSupplier stopping)
      throws IOException, SQLException {
    try (FileChannel file = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      file.force(true);
    }
    try (Handle written = Jdbi.open(DatabaseCheck.forUnchanging(copy))) {
      heed(stopping, written);
      DatabaseCheck.requireWhole(origin, written);
      return written.select("SELECT count(*) FROM matches").mapTo(Long.class).one();
    }
  }

  static void heed(BooleanSupplier stopping, Handle handle) throws SQLException {
    ProgressHandler.setHandler(
        handle.getConnection(),
        STEPS_BETWEEN_LOOKS,
        new ProgressHandler() {
          @Override
          protected int progress() {
            return stopping.getAsBoolean() ? 1 : 0;
          }
        });
  }
}
