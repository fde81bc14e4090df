package parlor.store.sqlite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import parlor.base.StartFailure;

/** Looks at a database without changing it, and refuses one that this release must not touch. */
final class DatabaseCheck {
  private DatabaseCheck() {}

  /** For use with or without a running server. */
  static SQLiteDataSource forReading(Path folder) {
    Path database = readableDatabaseIn(folder);
    NativeLibrary.loadSparing(folder);
    // After a clean stop there is no write-ahead log, and a read-only connection would leave one.
    boolean stopped = Files.notExists(database.resolveSibling(database.getFileName() + "-wal"));
    boolean writable =
        Files.isWritable(requireNonNull(database.getParent())) && Files.isWritable(database);
    if (stopped && !writable) {
      return forUnchanging(database);
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(!stopped);
    return new Connections(database, "", config, true);
  }

  /** This turns SQLite's locks off, so it is only for where no server can start meanwhile. */
  static SQLiteDataSource forUnchanging(Path database) {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    return new Connections(database, "?immutable=1", config, true);
  }

  /** If it is a link, the file itself, beside which SQLite keeps its log. */
  private static Path readableDatabaseIn(Path folder) {
    Path database = DataFolder.databaseIn(folder).toAbsolutePath();
    try {
      Folders.require(database, AccessMode.READ);
      return Files.isSymbolicLink(database) ? database.toRealPath() : database;
    } catch (AccessDeniedException e) {
      throw Store.damaged(folder, e);
    } catch (IOException e) {
      throw new StartFailure(
          "There is no Parlor database in " + folder.toAbsolutePath().normalize() + ".", e);
    }
  }

  static Flyway migrations(SQLiteDataSource source) {
    return Flyway.configure()
        .dataSource(source)
        .locations("parlor/migrations")
        .ignoreMigrationPatterns("*:pending")
        .load();
  }

  /**
   * Refuses a database of another program, a later release or another build. An empty one passes.
   */
  static void requireKnownFormat(Path folder) {
    SQLiteDataSource source = forReading(folder);
    try (Handle handle = Jdbi.open(source)) {
      List<String> tables =
          handle
              .select("SELECT name FROM sqlite_schema WHERE type = 'table'")
              .mapTo(String.class)
              .list();
      if (!tables.isEmpty() && !tables.contains("flyway_schema_history")) {
        throw new StartFailure(
            "The database in " + folder + " is not Parlor's, and is left as it is.");
      }
      Flyway migrations = migrations(source);
      if (!migrations.validateWithResult().validationSuccessful) {
        throw new StartFailure(
            "The data folder " + folder + whyForeign(migrations.info().applied()));
      }
    } catch (JdbiException | FlywayException e) {
      throw Store.damaged(folder, e);
    }
  }

  private static String whyForeign(MigrationInfo[] applied) {
    String left = ", and is left as it is. ";
    for (MigrationInfo step : applied) {
      if (step.getState() == MigrationState.FUTURE_SUCCESS) {
        return " was written by a newer Parlor"
            + left
            + "Run that release, or restore a backup from before it.";
      }
      if (step.getState().isFailed()) {
        return " has an upgrade that failed ("
            + step.getScript()
            + ")"
            + left
            + "Restore a backup.";
      }
    }
    return " was written by a build whose database format differs from this one's"
        + left
        + "Run the build that wrote it, or pass another folder with --data.";
  }

  /** Reads every page. */
  static void requireWhole(Path folder) {
    try (Handle handle = Jdbi.open(forReading(folder))) {
      requireWhole(folder, handle);
    } catch (JdbiException e) {
      throw Store.damaged(folder, e);
    }
  }

  static void requireWhole(Path folder, Handle database) {
    String verdict = database.select("PRAGMA quick_check(1)").mapTo(String.class).first();
    if (!verdict.equals("ok")) {
      throw new StartFailure(
          "The database in "
              + folder
              + " is damaged, and is left as it is: "
              + verdict.replace('\n', ' '));
    }
  }
}
