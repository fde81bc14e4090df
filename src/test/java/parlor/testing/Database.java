package parlor.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import parlor.store.sqlite.DataFolder;

/** A data folder's database, for a test that reads or changes it behind the server's back. */
public final class Database {
  /** What holds the store. */
  public enum Kind {
    SQLITE,
    POSTGRESQL;

    /** That of every {@link TestServer}: SQLite, unless the run has -Dtest.store=postgresql. */
    public static Kind ofThisRun() {
      return valueOf(System.getProperty("test.store", "sqlite").toUpperCase(Locale.ROOT));
    }

    /** The {@code store.url} for a data folder, which is the same for as long as that exists. */
    public Optional<String> urlFor(Path data) {
      return this == SQLITE ? Optional.empty() : Optional.of(FolderDatabases.assign(data).url());
    }
  }

  private Database() {}

  public static Jdbi in(Path data) {
    return FolderDatabases.of(data)
        .map(Postgres::jdbi)
        .orElseGet(() -> Jdbi.create("jdbc:sqlite:" + DataFolder.databaseIn(data).toUri()));
  }

  /** All in the folder and its database but the operator's token, with a character for a byte. */
  public static String contents(Path data) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.append(file.endsWith(DataFolder.TOKEN_FILE) ? "" : Files.readString(file, ISO_8859_1));
      }
    }
    FolderDatabases.of(data).ifPresent(held -> all.append(held.jdbi().withHandle(Database::rows)));
    return all.toString();
  }

  private static String rows(Handle sql) {
    return sql
        .select("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        .mapTo(String.class)
        .list()
        .stream()
        .flatMap(table -> sql.select("SELECT * FROM " + table).mapToMap().list().stream())
        .flatMap(row -> row.values().stream())
        .map(value -> value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : "" + value)
        .collect(joining("\n"));
  }

  /** Makes every commit fail, until the result is closed. */
  static AutoCloseable refuseCommits(Path data) {
    Handle other = in(data).open();
    if (FolderDatabases.of(data).isEmpty()) {
      other.execute("BEGIN IMMEDIATE");
      return other.getConnection();
    }
    // Every commit records its batch in this table.
    other.execute(
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            + " CREATE TRIGGER refuse BEFORE UPDATE ON writers EXECUTE FUNCTION refuse()");
    return () -> {
      if (!other.isClosed()) {
        other.execute("DROP FUNCTION refuse CASCADE");
        other.close();
      }
    };
  }
}
