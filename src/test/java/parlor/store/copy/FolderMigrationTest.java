package parlor.store.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.StartFailure;
import parlor.cli.Ran;
import parlor.store.FixtureCase;
import parlor.store.postgres.PostgresSchema;
import parlor.store.postgres.PostgresUrl;
import parlor.testing.Database;
import parlor.testing.Postgres;
import parlor.testing.Relay;
import parlor.testing.TestServer;

/** A migration that is refused, or cut short. */
class FolderMigrationTest {
  @AutoClose private final Postgres database = Postgres.newDatabase();
  @TempDir Path folder;
  private Path data;

  /** Does something in the middle of a stage. */
  private static final class Midway implements CopyProgress {
    private final String stage;
    private final Runnable action;
    private long rowsLeft = -1;
    private boolean stopsThere;

    Midway(String stage, Runnable action) {
      this.stage = stage;
      this.action = action;
    }

    @Override
    public void begin(String begun, long rows) {
      rowsLeft = begun.equals(stage) ? rows / 2 : rowsLeft;
    }

    @Override
    public void step() {
      if (rowsLeft > 0 && --rowsLeft == 0) {
        action.run();
      }
    }

    @Override
    public boolean isStopping() {
      return stopsThere && rowsLeft == 0;
    }
  }

  @BeforeEach
  void copyAFixture() throws IOException {
    data = FixtureCase.copyOf("v7", folder.resolve("data"));
  }

  private static PostgresUrl parse(String url) {
    return PostgresUrl.parse(url, Optional.empty(), Optional.empty());
  }

  private void run(String url, CopyProgress progress) {
    new FolderMigration(data, parse(url), progress).run();
  }

  private void execute(String sql) {
    database.jdbi().useHandle(handle -> handle.execute(sql));
  }

  /** Each row of each table, with the transaction that wrote it. */
  private List<String> rows() {
    return database
        .jdbi()
        .withHandle(
            sql ->
                sql
                    .select("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
                    .mapTo(String.class)
                    .list()
                    .stream()
                    .flatMap(
                        table ->
                            sql
                                .select("SELECT concat(xmin, t) FROM " + table + " t")
                                .mapTo(String.class)
                                .list()
                                .stream()
                                .map(row -> table + row))
                    .sorted()
                    .toList());
  }

  private void assertRefusedUntouched(String cause) {
    List<String> before = rows();
    assertThat(Moves.migrate(data, database).err()).contains(cause);
    assertThat(rows()).isEqualTo(before);
    assertThat(data.resolve("store-url")).doesNotExist();
  }

  private void assertNothingWasMovedAndItWorksAgain() {
    assertThat(rows()).noneMatch(row -> row.matches("(?s)(log|documents|matches).*"));
    assertThat(data.toFile().list()).containsExactlyInAnyOrder("parlor.db", "lock");
    assertThatThrownBy(() -> Moves.serve(data, database)).hasMessageContaining("parlor migrate");
    assertThat(Ran.parlor("verify", "--set", "store.url=" + database.url()).cause())
        .contains("no Parlor store");
    assertThat(Moves.migrate(data, database).said()).startsWith("Copied");
  }

  @Test
  void itShowsItsProgressAndSaysWhatToDoNext() throws IOException {
    Ran ran = Moves.migrate(data, database);
    String name = parse(database.url()).toString();
    assertThat(ran.said()).contains(name, "Finished matches in it: ", "store.url");
    assertThat(ran.err()).contains("Copying 100%", "Checking 100%");
    assertThat(Files.readString(data.resolve("store-url"))).isEqualTo(name + "\n");
    List<String> analysed =
        database
            .jdbi()
            .withHandle(
                sql -> sql.select("SELECT tablename FROM pg_stats").mapTo(String.class).list());
    assertThat(analysed).contains("matches", "match_players", "player_words");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Copying", "Checking"})
  void afterCtrlCItWorksAgain(String stage) throws IOException {
    data = FixtureCase.copyOf("v1", folder.resolve("old"));
    Midway progress = new Midway(stage, () -> {});
    progress.stopsThere = true;
    assertThatThrownBy(() -> run(database.url(), progress)).hasMessageEndingWith("it was stopped");
    assertNothingWasMovedAndItWorksAgain();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Copying", "Checking"})
  void afterACutConnectionItWorksAgain(String stage) throws IOException {
    try (Relay relay = new Relay(database.port())) {
      String url = database.url().replace(":" + database.port() + "/", ":" + relay.port() + "/");
      Runnable cut =
          () -> {
            try {
              relay.cut();
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          };
      assertThatThrownBy(() -> run(url, new Midway(stage, cut)))
          .isInstanceOf(StartFailure.class)
          .hasMessageContaining("can be run again");
    }
    assertNothingWasMovedAndItWorksAgain();
  }

  @Test
  void theTablesAndTheNoteOfTheirFormatAreOneCommit() {
    new PostgresSchema(parse(database.url())).migrate();
    String commits = "SELECT xmin FROM writers UNION SELECT xmin FROM parlor_schema_history";
    List<String> found =
        database.jdbi().withHandle(sql -> sql.select(commits).mapTo(String.class).list());
    assertThat(found).hasSize(1);
  }

  @Test
  void aRunWhoseCommitWasNotHeardOfIsFinishedByTheNext() throws IOException {
    Moves.migrate(data, database).said();
    Files.delete(data.resolve("store-url"));
    List<String> before = rows();
    for (int run = 0; run < 2; run++) {
      assertThat(Moves.migrate(data, database).said()).startsWith("An earlier run has copied");
      assertThat(data.resolve("store-url")).exists();
    }
    assertThat(rows()).isEqualTo(before);
  }

  @Test
  void noServerAndNoOtherMigrationStartsMeanwhile() throws IOException {
    Path other = FixtureCase.copyOf("v7", folder.resolve("other"));
    Midway progress =
        new Midway(
            "Copying",
            () -> {
              assertThatThrownBy(() -> new TestServer(data)).hasMessageContaining("in use");
              assertThatThrownBy(() -> Moves.serve(folder.resolve("new"), database))
                  .hasMessageContaining("is being filled by parlor migrate");
              assertThat(Moves.migrate(other, database).cause()).contains("is being filled");
            });
    run(database.url(), progress);
    assertThat(progress.rowsLeft).isZero();
  }

  @Test
  void aCopyThatDiffersInOneValueIsNotCommitted() {
    new PostgresSchema(parse(database.url())).migrate();
    execute(
        "CREATE FUNCTION nudge() RETURNS trigger LANGUAGE plpgsql"
            + " AS 'BEGIN new.rating := new.rating + 1e-9; RETURN new; END';"
            + " CREATE TRIGGER nudge BEFORE INSERT ON rating_history"
            + " FOR EACH ROW EXECUTE FUNCTION nudge()");
    assertRefusedUntouched("the copy of the table rating_history differs");
  }

  @Test
  void aFolderWhoseServerRunsIsRefused() {
    try (TestServer server = new TestServer(data)) {
      assertThat(Moves.migrate(server.data(), database).cause()).contains("Stop its server first");
    }
    assertThat(rows()).isEmpty();
  }

  @Test
  void aFolderWithNoStoreOrANewerOneIsRefused() throws IOException {
    assertThat(Moves.migrate(folder.resolve("dtaa"), database).cause())
        .contains("There is no Parlor database");
    assertThat(folder.resolve("dtaa")).doesNotExist();
    Files.createFile(folder.resolve("parlor.db"));
    assertThat(Moves.migrate(folder, database).cause()).contains("is empty");
    Database.in(data)
        .useHandle(
            sql ->
                sql.execute("UPDATE flyway_schema_history SET version = '99' WHERE version = '7'"));
    assertRefusedUntouched("newer Parlor");
  }

  @Test
  void aDatabaseThatHoldsSomethingElseIsRefused() {
    execute("CREATE TABLE matches AS SELECT 'safety' AS kind");
    assertRefusedUntouched("holds something else");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "UPDATE parlor_schema_history SET version = 99 | newer Parlor",
        "UPDATE matches SET rated = NOT rated WHERE id = 1 | a Parlor store with other data",
        "DELETE FROM documents | a Parlor store with other data"
      })
  void anotherStoreIsRefused(String change, String cause) throws IOException {
    Moves.migrate(FixtureCase.copyOf("v7", folder.resolve("other")), database).said();
    execute(change);
    assertRefusedUntouched(cause);
  }

  @Test
  void aDatabaseWithALiveServerIsRefusedThoughItIsEmpty() {
    try (TestServer server = Moves.serve(folder.resolve("other"), database)) {
      assertThat(Moves.migrate(data, database).cause()).contains("in use by a Parlor server");
      assertThat(server.signUp("Ada").token()).isNotEmpty();
    }
  }

  @Test
  void thePasswordMayBeASettingAndIsNeverShown() {
    String bare = database.url().replaceFirst(":[^:@]*@", "@");
    String password = database.url().replaceFirst(".*:([^:@]*)@.*", "$1");
    for (String url : List.of(bare + "_missing", bare.replace("@", ":hunter2@") + "_missing")) {
      assertThat(
              Ran.parlor("migrate", "--data", data, "--to", url, "--set", "store.password=hunter2")
                  .cause())
          .contains("_missing")
          .doesNotContain("hunter2");
    }
    assertThat(Ran.parlor("migrate", "--data", data, bare.replace("@", ":hunter2@")).cause())
        .doesNotContain("hunter2");
    assertThat(Ran.parlor("migrate", "--data", data).cause()).contains("--to URL");
    Ran.parlor("migrate", "--data", data, "--to", bare, "--set", "store.password=" + password)
        .said();
  }
}
