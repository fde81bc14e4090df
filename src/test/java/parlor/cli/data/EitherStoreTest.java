package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.cli.ContestRun;
import parlor.cli.Ran;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.store.copy.Moves;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.Postgres;
import parlor.testing.TestServer;
import picocli.CommandLine;

/** Commands and servers find the right store, and never an old copy of it. */
class EitherStoreTest {
  @AutoClose private final Postgres database = Postgres.newDatabase();
  @TempDir Path folder;
  private Path data;
  private Path config;

  private static void playOne(TestServer server) {
    Cup.firstWins(Play.open(server, Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE)));
  }

  private static List<String> export(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Ran.of(new CommandLine(new Export(new PrintStream(out))), arguments).said();
    return out.toString(UTF_8).lines().toList();
  }

  @BeforeEach
  void playOneOnSqlite() throws IOException {
    data = folder.resolve("data");
    config =
        Files.writeString(
            folder.resolve("parlor.yaml"),
            "data: '%s'\nstore:\n  url: '%s'\n".formatted(data, database.url()));
    try (TestServer server = new TestServer(data)) {
      playOne(server);
    }
  }

  private void migrateAndPlayAnother() {
    Ran.parlor("migrate", "--config", config).said();
    try (TestServer server = Moves.serve(data, database)) {
      playOne(server);
    }
  }

  private String writer() {
    return database
        .jdbi()
        .withHandle(
            sql ->
                sql.select("SELECT concat(xmin, writers) FROM writers").mapTo(String.class).one());
  }

  @Test
  void verifyExportAndAdminWorkBesideAServerOnPostgres() {
    List<String> before = export("--data", data);
    Moves.migrate(data, database).said();
    try (TestServer server = Moves.serve(data, database)) {
      playOne(server);
      assertThat(export("--config", config)).hasSize(2).startsWith(before.get(0));
      assertThat(Ran.parlor("verify", "--set", "store.url=" + database.url()).said())
          .startsWith("2 matches are right");
      assertThat(Ran.admin(data, "status").said()).contains("Running matches: 0");
      assertThat(Ran.parlor("admin", "status", "--set", "data=" + data).said()).contains("Running");
      playOne(server);
    }
    String writer = writer();
    assertThat(export("--config", config, "--data", data)).hasSize(3);
    assertThat(Ran.parlor("backup", "--config", config, folder.resolve("b")).said())
        .endsWith("Finished matches in it: 3.");
    assertThat(writer()).isEqualTo(writer);
  }

  @Test
  void nothingUsesTheOldDatabaseUnlessItIsToldTo() throws IOException {
    migrateAndPlayAnother();
    String[] advice = {"postgres://", "store.url is not set", "store-url", "lacks all"};
    assertThat(Ran.parlor("backup", "--data", data, folder.resolve("b")).cause()).contains(advice);
    assertThat(Ran.parlor("export", "--data", data).cause()).contains(advice);
    assertThat(Ran.parlor("verify", "--data", data).cause()).contains(advice);
    assertThatThrownBy(() -> new TestServer(data)).hasMessageContainingAll(advice);
    assertThat(Moves.migrate(data, database).cause()).contains("take a backup and migrate that");
    assertThat(
            ContestRun.league("--game=tic-tac-toe house/random house/greedy", "--data", data)
                .error())
        .contains("a league plays only on SQLite. Take a backup");
    try (Postgres other = Postgres.newDatabase()) {
      assertThat(Moves.migrate(data, other).cause()).contains("take a backup and migrate that");
    }
    Files.delete(data.resolve("store-url"));
    assertThat(export("--data", data)).hasSize(1);
  }

  @Test
  void aFolderWhoseServerUsedPostgresBeginsNoEmptyStore() {
    Path fresh = folder.resolve("fresh");
    Moves.serve(fresh, database).close();
    assertThatThrownBy(() -> new TestServer(fresh))
        .hasMessageContainingAll("store.url is not set", "to begin an empty store");
    assertThat(fresh.resolve("parlor.db")).doesNotExist();
    try (Postgres other = Postgres.newDatabase()) {
      assertThatThrownBy(() -> Moves.serve(fresh, other))
          .hasMessageContainingAll("there is no Parlor store", "to begin an empty store");
    }
  }

  @Test
  void aServerWhoseFolderWasNeverMovedIsToldOfMigrate() {
    assertThatThrownBy(() -> Moves.serve(data, database))
        .hasMessageContaining("parlor migrate --data " + data);
    assertThat(export("--data", data)).hasSize(1);
    Moves.migrate(data, database).said();
  }

  @Test
  void aNamedBackupIsReadWhateverTheServersSettingsSay() throws IOException {
    Path backup = folder.resolve("monday");
    Ran.parlor("backup", "--data", data, backup).said();
    migrateAndPlayAnother();
    assertThat(export("--config", config, "--data", backup)).hasSize(1);
    assertThat(Ran.parlor("verify", "--config", config, "--data", backup).said())
        .startsWith("1 match is right");
    assertThat(Ran.parlor("verify", "--config", config, "--data", folder.resolve("mnoday")).cause())
        .contains("There is no Parlor database");
    assertThat(
            Ran.parlor("verify", "--set", "store.url=" + database.url(), "--data", backup).cause())
        .contains("has a store of its own");
    // As after a trial of restoring it.
    Files.writeString(backup.resolve("store-url"), "postgres://trial:5432/club\n");
    assertThat(Ran.parlor("verify", "--config", config, "--data", backup).cause())
        .contains("is in postgres://trial:5432/club, but store.url names");
    assertThat(export("--set", "store.url=" + database.url(), "--data", backup)).hasSize(2);
  }

  @Test
  void aMisspeltSettingIsRefusedAndTheServersOthersPass() {
    assertThat(Ran.parlor("export", "--data", data, "--set", "store.ulr=" + database.url()).cause())
        .contains("Did you mean store.url?");
    assertThat(export("--data", data, "--set", "store.sync=process-crash")).hasSize(1);
  }
}
