package parlor.store.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import parlor.base.Hashes;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;
import parlor.store.postgres.MigrationLock;
import parlor.store.postgres.PostgresDatabase;
import parlor.store.postgres.PostgresSchema;
import parlor.store.postgres.PostgresUrl;
import parlor.store.sqlite.StoppedFolder;
import parlor.store.sqlite.StoreUrlFile;

/**
 * Moves a data folder's store to PostgreSQL. The rows are copied and checked in one transaction, so
 * whatever stops it leaves all of them or none.
 */
public final class FolderMigration {
  /**
   * What the database now holds.
   *
   * @param earlier whether it held it already, from a run whose last answer may have been lost
   */
  public record Moved(long matches, boolean earlier) {}

  private final Path folder;
  private final PostgresUrl url;
  private final CopyProgress progress;
  private final StoreUrlFile urlFile;

  public FolderMigration(Path folder, PostgresUrl url, CopyProgress progress) {
    this.folder = folder;
    this.url = url;
    this.progress = progress;
    urlFile = new StoreUrlFile(folder);
  }

  /** Throws a {@link StartFailure} with the cause, unless the store is moved. */
  public Moved run() {
    PostgresSchema schema = new PostgresSchema(url);
    if (urlFile.exists() && !(urlFile.hasOldStore() && schema.hasBeenUsed())) {
      throw movedAlready();
    }
    try (StoppedFolder source = new StoppedFolder(folder)) {
      boolean hasTables = schema.requireKnown();
      Moved moved =
          source.read(
              progress::isStopping,
              sqlite -> {
                // A store that has been used is not upgraded: it may be refused.
                if (!hasTables || !schema.hasBeenUsed()) {
                  schema.migrate();
                }
                return copy(sqlite);
              });
      urlFile.write(url.toString());
      return moved;
    } catch (IOException | SQLException | JdbiException | FlywayException e) {
      String cause = progress.isStopping() ? "it was stopped" : FailureCauses.of(e);
      throw new StartFailure(
          "The move of %s to %s did not finish, and can be run again: %s"
              .formatted(folder, url, cause),
          e);
    }
  }

  private Moved copy(Handle sqlite) throws IOException, SQLException {
    try (CopyTransaction transaction = new CopyTransaction(PostgresDatabase.openForCommand(url))) {
      // What a server committed just before we had the lock must be seen.
      transaction.begin("ISOLATION LEVEL READ COMMITTED");
      Handle postgres = transaction.handle();
      MigrationLock.take(postgres, url, folderId());
      List<CopiedTable> tables = CopiedTable.all(sqlite, postgres);
      CheckedCopy copy =
          new CheckedCopy(tables, new SqliteRows(sqlite), new PostgresRows(postgres), progress);
      long matches = sqlite.select("SELECT count(*) FROM matches").mapTo(Long.class).one();
      if (urlFile.exists() || tables.stream().anyMatch(table -> hasData(postgres, table))) {
        if (!copy.isDone()) {
          throw urlFile.exists() ? movedAlready() : occupied();
        }
        return new Moved(matches, true);
      }
      fill(postgres, copy);
      transaction.commit();
      return new Moved(matches, false);
    }
  }

  /** A session's name is cut at 63 bytes, and every user of the database can read it. */
  private String folderId() throws IOException {
    return Hashes.sha256(folder.toRealPath().toString().getBytes(UTF_8)).substring(0, 16);
  }

  private static boolean hasData(Handle postgres, CopiedTable table) {
    return !table.isSingleRow()
        && postgres
            .select("SELECT EXISTS (SELECT FROM " + table.name() + ")")
            .mapTo(boolean.class)
            .one();
  }

  private static void fill(Handle postgres, CheckedCopy copy) throws IOException, SQLException {
    postgres.execute("SET LOCAL synchronous_commit = on");
    // Each match keeps its number, since the results' cursor stands among them.
    postgres.execute("ALTER TABLE matches DISABLE TRIGGER number_finished");
    copy.run();
    postgres.execute("ALTER TABLE matches ENABLE TRIGGER number_finished");
    // The cursor may stand at a match that has been deleted since.
    postgres.execute(
        "SELECT setval('finished_order', 1 + greatest(max(finished), (SELECT counted FROM arena)),"
            + " false) FROM matches");
    for (CopiedTable table : copy.tables()) {
      if (table.columns().contains("place")) {
        postgres.execute(
            "SELECT setval(pg_get_serial_sequence(?, 'place'), max(place)) FROM " + table.name(),
            table.name());
      }
      postgres.execute("ANALYZE " + table.name());
    }
  }

  private StartFailure occupied() {
    return new StartFailure(
        "The database "
            + url
            + " holds a Parlor store with other data, and is left as it is. Name an empty"
            + " database.");
  }

  private StartFailure movedAlready() {
    return new StartFailure(
        urlFile.whereabouts()
            + " already. To move it on, take a backup and migrate that."
            + (urlFile.hasOldStore() ? " Or " + urlFile.howToLeave() : ""));
  }
}
