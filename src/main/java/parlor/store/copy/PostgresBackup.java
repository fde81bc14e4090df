package parlor.store.copy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;
import parlor.base.StartFailure;
import parlor.store.postgres.PostgresDatabase;
import parlor.store.postgres.PostgresUrl;
import parlor.store.sqlite.DatabaseCopy;

/** Brings a PostgreSQL store into a data folder, whether or not its server runs. */
public final class PostgresBackup {
  private PostgresBackup() {}

  /**
   * Makes {@code target} a data folder, from one snapshot.
   *
   * @return how many finished matches it holds
   * @throws StartFailure with the cause, if it cannot be made
   */
  public static long take(PostgresUrl url, Path target, CopyProgress progress) {
    try (CopyTransaction snapshot = new CopyTransaction(PostgresDatabase.openForReading(url))) {
      return DatabaseCopy.make(
          target, progress::isStopping, sqlite -> copy(snapshot, sqlite, progress));
    }
  }

  private static void copy(CopyTransaction snapshot, Handle sqlite, CopyProgress progress)
      throws IOException, SQLException {
    snapshot.begin("ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    Handle postgres = snapshot.handle();
    new CheckedCopy(
            CopiedTable.all(sqlite, postgres),
            new PostgresRows(postgres),
            new SqliteRows(sqlite),
            progress)
        .run();
    snapshot.commit();
    // SQLite numbers a finished match by its last row in the log, and PostgreSQL's sequence may be
    // ahead of those. A result with a number behind the cursor would never be counted.
    sqlite.execute(
        "UPDATE counters SET last_row = max(last_row, (SELECT counted FROM arena),"
            + " (SELECT coalesce(max(finished), 0) FROM matches))");
  }
}
