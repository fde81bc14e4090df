package parlor.store.sqlite;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import parlor.base.StartFailure;
import parlor.store.sql.Migrations;
import parlor.store.sql.UnreadableStore;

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
      throw UnreadableStore.in(folder, e);
    } catch (IOException e) {
      throw new StartFailure(
          "There is no Parlor database in " + folder.toAbsolutePath().normalize() + ".", e);
    }
  }

  static Flyway migrations(SQLiteDataSource source) {
    return Migrations.of(source, "parlor/migrations").load();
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
      Optional<String> why =
          Migrations.whyRefused(migrations(source), "pass another folder with --data");
      if (why.isPresent()) {
        throw new StartFailure("The data folder " + folder + why.get());
      }
    } catch (JdbiException | FlywayException e) {
      throw UnreadableStore.in(folder, e);
    }
  }

  /** Reads every page. */
  static void requireWhole(Path folder) {
    try (Handle handle = Jdbi.open(forReading(folder))) {
      requireWhole(folder, handle);
    } catch (JdbiException e) {
      throw UnreadableStore.in(folder, e);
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
