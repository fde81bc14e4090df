package parlor.store.sqlite;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.ProgressHandler;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;
import parlor.base.files.FileTrees;

/** A consistent copy of a data folder's database, whether or not its server runs. */
public final class DatabaseCopy {
  private static final int STEPS_BETWEEN_LOOKS = 1_000;

  private DatabaseCopy() {}

  /**
   * Makes {@code target} a data folder. It appears only once it is whole, checked and on the disk.
   *
   * @param stopping once it holds, the backup is given up and leaves nothing
   * @return how many finished matches it holds
   * @throws StartFailure with the cause, if it cannot be made
   */
  public static long take(Path folder, Path target, BooleanSupplier stopping) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new StartFailure(target + " exists already. Name a new folder for the backup.");
    }
    DatabaseCheck.requireKnownFormat(folder);
    try (PartialBackup partial = new PartialBackup(target)) {
      long matches = copy(folder, partial.begin(), stopping);
      partial.publish();
      return matches;
    } catch (IOException | SQLException | JdbiException e) {
      String cause = stopping.getAsBoolean() ? "it was stopped." : FailureCauses.of(e);
      throw new StartFailure("No backup was made in " + target + ": " + cause, e);
    }
  }

  /** Nobody else knows the copy, so it takes no locks, which a backup's share may lack. */
  private static long copy(Path folder, Path into, BooleanSupplier stopping)
      throws IOException, SQLException {
    Path copy = Files.createFile(DataFolder.databaseIn(into));
    FileTrees.keepPrivate(copy, "rw-------");
    try (Handle source = Jdbi.open(DatabaseCheck.forReading(folder))) {
      heed(stopping, source);
      // One read transaction. The driver's own backup would start again at each of the server's
      // commits.
      source.execute("VACUUM INTO ?", Connections.uri(copy.toUri()) + "?nolock=1");
    }
    try (FileChannel file = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      file.force(true);
    }
    try (Handle written = Jdbi.open(DatabaseCheck.forUnchanging(copy))) {
      heed(stopping, written);
      DatabaseCheck.requireWhole(folder, written);
      return written.select("SELECT count(*) FROM matches").mapTo(Long.class).one();
    }
  }

  private static void heed(BooleanSupplier stopping, Handle handle) throws SQLException {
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
