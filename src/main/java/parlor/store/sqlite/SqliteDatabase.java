package parlor.store.sqlite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.store.sql.Committer;
import parlor.store.sql.SqlDatabase;
import parlor.store.sql.SqlDialect;
import parlor.store.sql.UnreadableStore;

/** The embedded database of a data folder. */
public final class SqliteDatabase implements SqlDatabase {
  private static final Logger LOG = LoggerFactory.getLogger(SqliteDatabase.class);
  private static final int BUSY_MILLIS = 250;

  /**
   * A long reader, such as a backup, lets the write-ahead log grow. It is then cut back to this.
   */
  private static final int KEPT_LOG_BYTES = 16 << 20;

  /** Reading all of a larger one would hold up the start. A backup checks any size. */
  private static final long MAX_BYTES_CHECKED_AT_START = 128 << 20;

  private final SqlDialect dialect = new SqliteDialect();
  private final Committer committer;
  private final Jdbi jdbi;
  private final Queue<Handle> idle = new ConcurrentLinkedQueue<>();
  private final DiskSpace space;

  /** With {@code flush}, a commit survives a power cut. */
  public SqliteDatabase(DataFolder data, boolean flush, long minFreeBytes, Time time) {
    Path folder = data.path();
    data.prepareDatabase();
    if (!data.isNew()) {
      inspect(folder);
    }
    SQLiteDataSource source = source(folder, flush);
    try {
      Flyway migrations = DatabaseCheck.migrations(source);
      if (DataFolder.databaseIn(folder).toFile().length() > MAX_BYTES_CHECKED_AT_START
          && migrations.info().pending().length > 0) {
        LOG.info("Moving the store to this release's format, which takes a while");
      }
      migrations.migrate();
      committer = new SqliteCommitter(source.getConnection());
    } catch (SQLException | FlywayException e) {
      throw UnreadableStore.in(folder, e);
    }
    jdbi = Jdbi.create(source);
    space = new DiskSpace(data, minFreeBytes, time);
  }

  /** A connection that changes nothing, with or without a running server. */
  public static Handle openForReading(Path folder) {
    DatabaseCheck.requireKnownFormat(folder);
    return Jdbi.open(DatabaseCheck.forReading(folder));
  }

  static SQLiteDataSource source(Path folder, boolean flush) {
    SQLiteConfig config = new SQLiteConfig();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(
        flush ? SQLiteConfig.SynchronousMode.FULL : SQLiteConfig.SynchronousMode.NORMAL);
    // A container may have no temporary folder that can be written.
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    config.setBusyTimeout(BUSY_MILLIS);
    config.setGetGeneratedKeys(false);
    config.setJournalSizeLimit(KEPT_LOG_BYTES);
    return new Connections(DataFolder.databaseIn(folder), "", config, flush);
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

  @Override
  public SqlDialect dialect() {
    return dialect;
  }

  @Override
  public Committer committer() {
    return committer;
  }

  @Override
  public <T> T read(HandleCallback<T, RuntimeException> query) {
    Handle handle = Objects.requireNonNullElseGet(idle.poll(), jdbi::open);
    try {
      return query.withHandle(handle);
    } finally {
      idle.add(handle);
    }
  }

  @Override
  public boolean hasRoom() {
    return space.isEnough();
  }

  @Override
  public void close() {
    for (Handle handle = idle.poll(); handle != null; handle = idle.poll()) {
      handle.close();
    }
  }
}
