package parlor.store;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jdbi.v3.core.Jdbi;
import org.sqlite.SQLiteDataSource;
import parlor.base.DocumentStore;
import parlor.base.Json;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.bots.hosted.UploadStore;
import parlor.match.Entry;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.store.postgres.PostgresDatabase;
import parlor.store.postgres.PostgresUrl;
import parlor.store.sql.Retention;
import parlor.store.sql.SqlArchive;
import parlor.store.sql.SqlDatabase;
import parlor.store.sql.SqlDocuments;
import parlor.store.sql.SqlJournal;
import parlor.store.sql.SqlResults;
import parlor.store.sql.SqlUploads;
import parlor.store.sql.StoreReaders;
import parlor.store.sql.StoreWriter;
import parlor.store.sql.UnreadableStore;
import parlor.store.sqlite.DataFolder;
import parlor.store.sqlite.SqliteDatabase;
import parlor.table.Journal;
import parlor.tournament.service.ResultsStore;

/** A server's database, behind the interfaces that the other rooms declare. */
public final class Store implements AutoCloseable {
  /** What an acknowledged move survives. */
  public enum Sync {
    POWER_LOSS,
    PROCESS_CRASH
  }

  /**
   * The keys under {@code store}.
   *
   * @param url of a PostgreSQL database; if it is empty, the data folder has the database
   * @param keep how long finished, unrated matches stay; for ever if it is empty
   * @param minFreeBytes with fewer on the disk, no match starts
   */
  public record Settings(
      Optional<PostgresUrl> url, Sync sync, Optional<Duration> keep, long minFreeBytes) {}

  private final StoreLocation location;
  private final SqlDatabase database;
  private final StoreWriter writer;
  private final StoreReaders readers;
  private final SqlJournal journal;

  /** {@code clocks} hears, on any thread, when commits stall or fail, and when they work again. */
  public Store(DataFolder folder, Settings settings, Time time, Consumer<Boolean> clocks) {
    location = new StoreLocation(folder.path(), settings.url());
    location.requireSameAsBefore();
    boolean flush = settings.sync() == Sync.POWER_LOSS;
    database =
        settings.url().isPresent()
            ? new PostgresDatabase(settings.url().get(), flush, time)
            : new SqliteDatabase(folder, flush, settings.minFreeBytes(), time);
    writer = new StoreWriter(database.committer(), time, clocks);
    readers = new StoreReaders(database);
    try {
      location.noteInFolder();
    } catch (StartFailure failure) {
      close();
      throw failure;
    }
    journal = new SqlJournal(writer, readers, time);
    settings
        .keep()
        .ifPresent(
            keep -> time.every(Retention.INTERVAL, new Retention(writer, readers, keep, time)));
  }

  /** Loads what reading needs, and opens nothing. */
  public static void preload() {
    Jdbi.create(new SQLiteDataSource());
    Json.MAPPER.readerFor(Entry.class);
    Json.MAPPER.writerFor(Entry.Opened.class);
  }

  /** The failure to report when what is stored cannot be read. */
  public StartFailure unreadable(Exception failure) {
    return UnreadableStore.in(location, failure);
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
    return database.hasRoom();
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
