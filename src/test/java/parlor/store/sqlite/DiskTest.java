package parlor.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.StartFailure;
import parlor.match.Plan;
import parlor.match.Series;
import parlor.match.TimeControl;
import parlor.store.ArchiveReader;
import parlor.store.StoreLocation;
import parlor.store.sql.Retention;
import parlor.testing.Cup;
import parlor.testing.Database;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** What stays on the disk, and which folders are refused. */
class DiskTest {
  private static final Plan GAME = Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE);

  @TempDir Path data;

  private long number(String query) {
    return Database.in(data).withHandle(handle -> handle.select(query).mapTo(Long.class).one());
  }

  @Test
  void unratedMatchesGoOnceTheyHaveBeenKeptLongEnough() {
    try (TestServer server = new TestServer(data, "store.keep=30d")) {
      IntStream.range(0, 120).forEach(match -> Cup.firstWins(Play.open(server, GAME)));
      Cup.firstWins(Play.open(server, GAME.asRated()));
      server.restart(Duration.ofDays(29));
      Cup.firstWins(Play.open(server, GAME));
      server.restart(Duration.ofDays(2));
      server.advance(Retention.INTERVAL);
      await().until(() -> number("SELECT count(*) FROM matches") == 2);
      assertThat(server.http().get("/api/matches?player=Guest+0").json().findValuesAsText("id"))
          .containsExactly("m122", "m121");
      assertThat(number("SELECT count(*) FROM match_players")).isEqualTo(4);
      server.http().get("/api/matches/m1").expect(404);
    }
  }

  @Test
  void anIdleServersDatabaseStopsGrowing() {
    try (TestServer server = new TestServer(data, "tables.perpetual=tic-tac-toe", "house.pace=0")) {
      TestTable table = server.tables().findFirst().orElseThrow();
      long pages = 0;
      for (int number = 1; number <= 230; number++) {
        int reached = number;
        Play.until(table, match -> match.isOver() && match.header().number() == reached);
        server.advance(Series.PAUSE);
        pages = number == 130 ? number("PRAGMA page_count") : pages;
      }
      // A hundred more matches that all stayed would take fifty pages or more.
      assertThat(number("PRAGMA page_count")).isLessThan(pages + 20);
    }
  }

  @Test
  void aFolderThatOthersCouldReadBecomesItsOwnersAlone() throws IOException {
    new TestServer(data).close();
    Files.createDirectory(data.resolve("lost+found"));
    Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.setPosixFilePermissions(
        DataFolder.databaseIn(data), PosixFilePermissions.fromString("rw-r--r--"));
    try (TestServer server = new TestServer(data)) {
      for (String name : List.of(".", "parlor.db", "parlor.db-wal", "admin-token")) {
        assertThat(
                PosixFilePermissions.toString(
                    Files.getPosixFilePermissions(server.data().resolve(name))))
            .as(name)
            .endsWith("------");
      }
    }
  }

  @Test
  void aDatabaseThatIsDamagedOrCutShortIsRefusedUntouched() throws IOException {
    try (TestServer server = new TestServer(data)) {
      Cup.firstWins(Play.open(server, GAME));
    }
    int archive =
        (int) number("SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'matches'") * 4_096;
    byte[] whole = Files.readAllBytes(DataFolder.databaseIn(data));
    byte[] damaged = whole.clone();
    Arrays.fill(damaged, archive, archive + 4_096, (byte) 0);
    assertRefusedUntouched(damaged, "is damaged");
    assertRefusedUntouched(Arrays.copyOf(whole, whole.length / 2), "malformed");
    assertRefusedUntouched(new byte[0], "is empty");
  }

  @Test
  void anotherProgramsDatabaseIsRefusedUntouched() throws IOException {
    Database.in(data).useHandle(handle -> handle.execute("CREATE TABLE recipes (name TEXT)"));
    assertRefusedUntouched(Files.readAllBytes(DataFolder.databaseIn(data)), "is not Parlor's");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          checksum = 5            | a build whose database format differs from this one's
          description = 'recipes' | Run the build that wrote it
          version = '0.5'         | Run the build that wrote it
          success = 0             | an upgrade that failed (V1__store.sql)
          """)
  void aRestoredBackupOfAnotherBuildIsRefusedUntouched(
      String change, String cause, @TempDir Path backups) throws IOException {
    new TestServer(data).close();
    Path backup = backups.resolve("monday");
    DatabaseCopy.take(data, backup, () -> false);
    Database.in(backup)
        .useHandle(handle -> handle.execute("UPDATE flyway_schema_history SET " + change));
    assertRefusedUntouched(Files.readAllBytes(DataFolder.databaseIn(backup)), cause);
  }

  @Test
  void aReaderOfAStoppedServerSeesWhatItWritesOnceStartedAndLeavesNothingBehind() {
    new TestServer(data).close();
    String[] before = data.toFile().list();
    try (ArchiveReader reader = new ArchiveReader(new StoreLocation(data, Optional.empty()))) {
      assertThat(reader.count()).isZero();
      try (TestServer server = new TestServer(data)) {
        Cup.firstWins(Play.open(server, GAME));
      }
      assertThat(reader.count()).isOne();
    }
    assertThat(data.toFile().list()).containsExactlyInAnyOrder(before);
  }

  @Test
  void aFolderAndItsDatabaseMayBeLinks() throws IOException {
    Path real = Files.createDirectory(data.resolve("50% of a?b #1 &c=d"));
    Path link = Files.createSymbolicLink(data.resolve("link"), real);
    new TestServer(link).close();
    Path elsewhere = Files.move(DataFolder.databaseIn(real), data.resolve("elsewhere.db"));
    Files.createSymbolicLink(DataFolder.databaseIn(real), elsewhere);
    try (TestServer server = new TestServer(link)) {
      Cup.firstWins(Play.open(server, GAME));
      assertThat(DatabaseCopy.take(link, link.resolve("backup"), () -> false)).isOne();
    }
  }

  @Test
  void aLinkToAVolumeThatIsNotMountedIsNamed() throws IOException {
    Path link = Files.createSymbolicLink(data.resolve("link"), data.resolve("unmounted"));
    assertThatThrownBy(() -> new TestServer(link))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining("a broken link");
  }

  private void assertRefusedUntouched(byte[] database, String cause) throws IOException {
    Files.write(DataFolder.databaseIn(data), database);
    assertThatThrownBy(() -> new TestServer(data))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
    assertThat(DataFolder.databaseIn(data)).hasBinaryContent(database);
  }
}
