package parlor.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.cli.Ran;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.store.sqlite.DatabaseCopy;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

class BackupTest {
  @TempDir Path folder;

  private static TestTable open(TestServer server) {
    return Play.open(server, Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE));
  }

  @Test
  void aBackupTakenDuringPlayRestoresAndEveryMatchInItIsRight() throws IOException {
    Path backup = folder.resolve("backups/a day? #1 100%");
    AtomicInteger finished = new AtomicInteger();
    int finishedBefore;
    try (TestServer server = new TestServer(folder.resolve("data"))) {
      Play.moves(open(server), 4, 0);
      AtomicBoolean playing = new AtomicBoolean(true);
      CompletableFuture<Void> play =
          CompletableFuture.runAsync(
              () -> {
                while (playing.get()) {
                  Cup.firstWins(open(server));
                  finished.incrementAndGet();
                }
              });
      finishedBefore = await().until(finished::get, count -> count >= 20);
      Ran ran = Ran.parlor("backup", "--data", server.data(), backup);
      playing.set(false);
      play.join();
      assertThat(ran.said()).startsWith("Backed up to " + backup);
    }
    assertThat(backup.getParent().toFile().list()).hasSize(1);
    assertThat(backup.toFile().list()).containsExactly("parlor.db");
    assertThat(Files.getPosixFilePermissions(backup))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    String verdict = Ran.parlor("verify", "--data", backup).said();
    assertThat(verdict).hasLineCount(1).contains("matches are right");
    assertThat(Integer.parseInt(verdict.split(" ", 2)[0]))
        .isBetween(finishedBefore, finished.get());
    try (TestServer restored = new TestServer(backup)) {
      TestTable table = restored.table(1);
      Play.moves(table, 3, 1, 5);
      assertThat(Play.outcome(table).winner()).isZero();
    }
  }

  @Test
  void theManualsCommandsWork() throws IOException {
    new TestServer(folder.resolve("data")).close();
    List<String> commands =
        Files.readAllLines(Path.of("docs", "operating.md")).stream()
            .filter(line -> line.startsWith("java -jar parlor.jar "))
            .toList();
    assertThat(commands).hasSize(3);
    for (String command : commands) {
      Ran.parlor(
              Stream.of(command.replaceFirst(" > .*", "").split(" ", -1))
                  .skip(3)
                  .map(word -> word.matches("data|backups/.*") ? folder.resolve(word) : word)
                  .toArray())
          .said();
    }
  }

  @Test
  void nothingIsOverwrittenAndAFailureLeavesNothingBehind() throws IOException {
    Path data = folder.resolve("data");
    assertThat(Ran.parlor("backup", "--data", data, folder.resolve("b")).cause())
        .contains("There is no Parlor database");
    new TestServer(data).close();
    assertThat(Ran.parlor("backup", "--data", data, data).cause()).contains("exists already");
    byte[] database = Files.readAllBytes(data.resolve("parlor.db"));
    try (Handle sql = Jdbi.open("jdbc:sqlite:" + data.resolve("parlor.db"))) {
      int page =
          sql.select("SELECT rootpage FROM sqlite_schema WHERE name = 'ratings'")
              .mapTo(int.class)
              .one();
      Arrays.fill(database, (page - 1) * 4_096, page * 4_096, (byte) 0x55);
    }
    Files.write(data.resolve("parlor.db"), database);
    assertThat(Ran.parlor("backup", "--data", data, folder.resolve("b")).cause())
        .contains("No backup was made", "malformed");
    assertThat(folder.toFile().list()).containsExactly("data");
  }

  @Test
  void aFullDiskIsNamedThoughSqliteHasEndedTheTransaction() {
    DatabaseCopy.Filler<Handle> tooMuch =
        copy -> {
          copy.select("PRAGMA max_page_count = 1").mapTo(int.class).one();
          copy.execute("INSERT INTO documents VALUES ('a', 'b', zeroblob(1000000))");
        };
    assertThatThrownBy(() -> DatabaseCopy.make(folder.resolve("full"), () -> false, tooMuch))
        .hasMessageContaining("disk is full");
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("full"));
  }
}
