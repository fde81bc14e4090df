package parlor.store.sqlite;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import org.flywaydb.core.api.MigrationInfoService;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.StartFailure;

/** A data folder that is being read whole. No server can start on it until this is closed. */
public final class StoppedFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StoppedFolder.class);
  private static final long SLOW_BYTES = 128 << 20;

  /** Reads a database. */
  public interface Reading<T> {
    T from(Handle database) throws IOException, SQLException;
  }

  private final Path folder;
  private final FileChannel lock;

  /** Throws a {@link StartFailure} if its server runs, or its database is not one of ours. */
  public StoppedFolder(Path folder) throws IOException {
    this.folder = folder;
    DatabaseCheck.requireKnownFormat(folder);
    if (migrations().applied().length == 0) {
      throw new StartFailure("The database in " + folder + " is empty.");
    }
    Folders.require(folder, AccessMode.WRITE);
    lock = DataFolder.openLock(folder);
    try {
      if (!Folders.tryLock(lock)) {
        throw new StartFailure(
            "The data folder "
                + folder
                + " is in use. Stop its server first, since the copy would lack its later moves.");
      }
    } catch (IOException | StartFailure e) {
      lock.close();
      throw e;
    }
  }

  private MigrationInfoService migrations() {
    return DatabaseCheck.migrations(DatabaseCheck.forReading(folder)).info();
  }

  /** The database is not changed: one of an older format is read from an upgraded copy. */
  public <T> T read(BooleanSupplier stopping, Reading<T> reading) throws IOException, SQLException {
    boolean isCurrent = migrations().pending().length == 0;
    if (Files.size(DataFolder.databaseIn(folder)) > SLOW_BYTES) {
      LOG.info(
          "{} the database first, which takes a while",
          isCurrent ? "Checking" : "Upgrading a copy of");
    }
    if (isCurrent) {
      try (Handle database = Jdbi.open(DatabaseCheck.forReading(folder))) {
        DatabaseCopy.heed(stopping, database);
        DatabaseCheck.requireWhole(folder, database);
        return reading.from(database);
      }
    }
    // The temporary folder may be small, or in memory.
    try (PartialBackup scratch = new PartialBackup(folder.resolve("upgrade"))) {
      Path copy = DatabaseCopy.emptyDatabaseIn(scratch.begin());
      DatabaseCopy.vacuumInto(copy, folder, stopping);
      try (Handle database = DatabaseCopy.openUpgraded(copy)) {
        return reading.from(database);
      }
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
