package parlor.store.sqlite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import parlor.base.DocumentStore;
import parlor.base.Json;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.base.files.FailureCauses;
import parlor.bots.hosted.UploadStore;
import parlor.match.Entry;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.store.sql.Retention;
import parlor.store.sql.SqlArchive;
import parlor.store.sql.SqlDocuments;
import parlor.store.sql.SqlJournal;
import parlor.store.sql.SqlResults;
import parlor.store.sql.SqlUploads;
import parlor.store.sql.StoreReaders;
import parlor.store.sql.StoreWriter;
import parlor.table.Journal;
import parlor.tournament.service.ResultsStore;

/** The embedded database of a data folder, behind the interfaces that the other rooms declare. */
public final class Store implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);
  private static final int BUSY_MILLIS = 250;

  /**
   * A long reader, such as a backup, lets the write-ahead log grow. It is then cut back to this.
   */
  private static final int KEPT_LOG_BYTES = 16 << 20;

  /** Reading all of a larger one would hold up the start. A backup checks any size. */
  private static final long MAX_BYTES_CHECKED_AT_START = 128 << 20;

  /** What an acknowledged move survives. */
  public enum Sync {
    POWER_LOSS,
    PROCESS_CRASH
  }

  /**
   * The keys under {@code store}.
   *
   * @param keep how long finished, unrated matches stay; for ever if it is empty
   * @param minFreeBytes with fewer on the disk, no match starts
   */
  public record Settings(Sync sync, Optional<Duration> keep, long minFreeBytes) {}

  private final StoreWriter writer;
  private final StoreReaders readers;
  private final SqlJournal journal;
  private final DiskSpace space;

  /** {@code onHealth} hears, on the writer's thread, when commits begin to fail or work again. */
  public Store(DataFolder folder, Settings settings, Time time, Consumer<Boolean> onHealth) {
    if (!folder.isNew()) {
      inspect(folder.path());
    }
    SQLiteDataSource source = source(folder.path(), settings.sync());
    try {
      Flyway migrations = DatabaseCheck.migrations(source);
      if (DataFolder.databaseIn(folder.path()).toFile().length() > MAX_BYTES_CHECKED_AT_START
          && migrations.info().pending().length > 0) {
        LOG.info("Moving the store to this release's format, which takes a while");
      }
      migrations.migrate();
      writer = new StoreWriter(source.getConnection(), onHealth);
    } catch (SQLException | FlywayException e) {
      throw damaged(folder.path(), e);
    }
    readers = new StoreReaders(Jdbi.create(source));
    journal = new SqlJournal(writer, readers, time);
    settings
        .keep()
        .ifPresent(keep -> time.every(Retention.INTERVAL, new Retention(writer, keep, time)));
    space = new DiskSpace(folder, settings.minFreeBytes(), time);
  }

  /** Loads what reading needs, and opens nothing. */
  public static void preload() {
    Jdbi.create(new SQLiteDataSource());
    Json.MAPPER.readerFor(Entry.class);
    Json.MAPPER.writerFor(Entry.Opened.class);
  }

  static SQLiteDataSource source(Path folder, Sync sync) {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(
        sync == Sync.POWER_LOSS
            ? SQLiteConfig.SynchronousMode.FULL
            : SQLiteConfig.SynchronousMode.NORMAL);
    // A container may have no temporary folder that can be written.
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    config.setBusyTimeout(BUSY_MILLIS);
    config.setGetGeneratedKeys(false);
    config.setJournalSizeLimit(KEPT_LOG_BYTES);
    return new Connections(DataFolder.databaseIn(folder), "", config, sync == Sync.POWER_LOSS);
  }

  private static void inspect(Path folder) {
    long bytes = DataFolder.databaseIn(folder).toFile().length();
    // SQLite would take an empty file for a new database, but this folder has been served from.
    if (bytes == 0 && Files.exists(folder.resolve(DataFolder.TOKEN_FILE))) {
      throw new StartFailure(
          "The database in " + folder + " is empty. Restore a backup, or delete it to begin anew.");
    }
    DatabaseCheck.requireKnownFormat(folder);
    if (bytes <= MAX_BYTES_CHECKED_AT_START) {
      DatabaseCheck.requireWhole(folder);
    }
  }

  /** The failure to report when what is stored cannot be read. */
  public static StartFailure damaged(Path folder, Exception failure) {
    return new StartFailure(
        "The database in " + folder + " cannot be read: " + FailureCauses.of(failure), failure);
  }

  public Journal journal() {
    return journal;
  }

  public Archive archive() {
    return new SqlArchive(writer, readers);
  }

  /**
   * Their matches stay, but no search or career of a player with the same name has them. Their code
   * goes.
   */
  public CompletableFuture<Void> forgetHistory(List<Player> players) {
    return writer.write(
        sql -> {
          for (Player player : players) {
            SqlArchive.forget(sql, player);
            SqlUploads.forget(sql, player);
          }
        });
  }

  public UploadStore uploads() {
    return new SqlUploads(writer, readers);
  }

  public ResultsStore resultsStore() {
    return new SqlResults(writer, readers);
  }

  /** The name is stored with each value, so it never changes. */
  public <T> DocumentStore<T> documents(String name, Class<T> type) {
    return new SqlDocuments<>(writer, readers, name, type);
  }

  /** Whether the disk has room for new matches. */
  public boolean hasRoom() {
    return space.isEnough();
  }

  /** The listener hears how many nanoseconds each commit took, on the writer's thread. */
  public void onCommit(LongConsumer listener) {
    writer.onCommit(listener);
  }

  /** Whether the last commit worked. */
  public boolean isHealthy() {
    return writer.isHealthy();
  }

  @Override
  public void close() {
    readers.close();
    writer.close();
  }
}
