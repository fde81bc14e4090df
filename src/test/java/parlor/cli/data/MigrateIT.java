package parlor.cli.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.store.FixtureCase;
import parlor.store.postgres.PostgresSchema;
import parlor.store.postgres.PostgresUrl;
import parlor.testing.JarServer;
import parlor.testing.Manual;
import parlor.testing.Postgres;

/** The jar moves a store, as the manual says and after {@code kill -9}. */
class MigrateIT {
  @AutoClose private final Postgres database = Postgres.newDatabase();
  @TempDir Path folder;

  private Process start(ProcessBuilder command) throws IOException {
    return command.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
  }

  private String outputOf(Process process) throws IOException {
    int exit = process.onExit().join().exitValue();
    String output = Files.readString(folder.resolve("log"));
    assertThat(exit).as(output).isZero();
    return output;
  }

  /** The session that comes to wait for a lock, once no other does. */
  private int awaitWaiting(int otherThan) {
    String waiting =
        "SELECT pid FROM pg_stat_activity"
            + " WHERE datname = current_database() AND wait_event_type = 'Lock'";
    List<Integer> sessions =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(
                () ->
                    database.jdbi().withHandle(sql -> sql.select(waiting).mapTo(int.class).list()),
                found -> found.size() == 1 && !found.contains(otherThan));
    return sessions.get(0);
  }

  @Test
  void afterAKillTheSameCommandWorksThoughTheOldSessionLingers() throws IOException {
    Path data = FixtureCase.copyOf("v1", folder.resolve("data"));
    new PostgresSchema(PostgresUrl.parse(database.url(), Optional.empty(), Optional.empty()))
        .migrate();
    ProcessBuilder migrate = JarServer.command(folder, "migrate", "--to", database.url());
    Process second;
    try (Handle reader = database.jdbi().open()) {
      // The copy halts at this table, and a session that waits does not notice its client's end.
      reader.begin().execute("LOCK player_words IN ACCESS SHARE MODE");
      Process first = start(migrate);
      int session;
      try {
        session = awaitWaiting(0);
      } finally {
        first.destroyForcibly().onExit().join();
      }
      second = start(migrate);
      awaitWaiting(session);
      reader.rollback();
    }
    assertThat(outputOf(second)).contains("Copied", "Finished matches in it: 6.");
    assertThat(data.toFile().list()).containsExactlyInAnyOrder("parlor.db", "lock", "store-url");
  }

  @Test
  void theManualsCommandsWork() throws IOException {
    FixtureCase.copyOf("v1", folder.resolve("data"));
    Manual manual = new Manual("postgresql.md", 0);
    String jar =
        JarServer.command(folder).command().stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" "));
    String script =
        (manual.blocks("sh migrate").get(0) + manual.blocks("sh backup").get(0))
            .replace(
                "postgres://parlor@localhost:5432/parlor",
                database.url().replaceFirst(":[^:@]*@", "@"))
            .replace("choose-your-own", database.url().replaceFirst(".*:([^:@]*)@.*", "$1"))
            .replace("java -jar parlor.jar", jar);
    // The backup is verified though the environment names a database, which has gone by then.
    String gone = script.replaceFirst("(?m)^(?=.* verify )", "PARLOR_STORE_URL+=_gone ");
    assertThat(outputOf(start(new ProcessBuilder("bash", "-ec", gone).directory(folder.toFile()))))
        .contains("Copied", "Backed up postgres://", "6 matches are right");
  }
}
