package parlor.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import parlor.testing.Needs;
import parlor.testing.Postgres;

/** The fixtures of PostgreSQL: plain dumps, which any client can load. */
public final class PostgresDumps {
  private static final Path FOLDER = Path.of("src/test/resources/parlor/store/postgres-fixtures");
  private static final String SUFFIX = ".sql";

  private PostgresDumps() {}

  /** Oldest first. */
  public static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.map(file -> file.getFileName().toString().replace(SUFFIX, "")).sorted().toList();
    }
  }

  public static void load(String name, Postgres database) throws IOException {
    try (Handle handle = database.jdbi().open();
        Statement statement = handle.getConnection().createStatement()) {
      statement.execute(Files.readString(FOLDER.resolve(name + SUFFIX)));
      // Its server was running, and the next would wait for that one's silence.
      statement.execute("UPDATE public.writers SET owner = NULL");
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  static void write(Postgres database, String name) throws IOException {
    Process dump =
        new ProcessBuilder(
                Needs.program("pg_dump").toString(),
                "--no-owner",
                "--no-privileges",
                "--rows-per-insert=100",
                "--dbname=" + database.url())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    // A line that begins with a backslash is for psql alone.
    String sql =
        dump.inputReader(UTF_8)
            .lines()
            .filter(line -> !line.matches("|--.*|\\\\.*"))
            .collect(joining("\n", "", "\n"));
    assertThat(dump.onExit().join().exitValue()).isZero();
    Files.writeString(Files.createDirectories(FOLDER).resolve(name + SUFFIX), sql);
  }
}
