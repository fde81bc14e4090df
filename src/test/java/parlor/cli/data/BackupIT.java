package parlor.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.cli.Ran;
import parlor.testing.Database;
import parlor.testing.JarServer;
import parlor.testing.Signals;
import parlor.testing.TestServer;

/** Backups that are stopped halfway. */
class BackupIT {
  @TempDir Path folder;
  private Path backups;

  @BeforeEach
  void fillADatabase() throws IOException {
    backups = Files.createDirectory(folder.resolve("backups"));
    new TestServer(folder.resolve("data")).close();
    Database.in(folder.resolve("data"))
        .useHandle(
            handle ->
                handle.execute(
                    """
                    CREATE TABLE ballast AS
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000000)
                    SELECT i, zeroblob(20) FROM n
                    """));
  }

  /** A backup that has begun to copy, and stands still. */
  private Process frozenBackup() throws IOException {
    Process backup = JarServer.command(folder, "backup", "backups/monday").start();
    await()
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              try (Stream<Path> files = Files.list(backups)) {
                return files.anyMatch(partial -> Files.exists(partial.resolve("copy/parlor.db")));
              }
            });
    Signals.send("STOP", backup.pid());
    return backup;
  }

  private void backUp(String name) {
    Ran.parlor("backup", "--data", folder.resolve("data"), backups.resolve(name)).said();
  }

  @Test
  void aStopLeavesNothing() throws Exception {
    Process backup = frozenBackup();
    Signals.send("TERM", backup.pid());
    Signals.send("CONT", backup.pid());
    assertThat(backup.waitFor()).isNotZero();
    assertThat(backups).isEmptyDirectory();
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void theNextBackupClearsWhatAKillLeftButNotALiveOneNorALookalike() throws Exception {
    Process backup = frozenBackup();
    try {
      backUp("tuesday");
      assertThat(backups).isDirectoryContaining("glob:**/monday.partial-*");
    } finally {
      backup.destroyForcibly().waitFor();
    }
    Files.createDirectories(backups.resolve("mine.partial-1/copy"));
    backUp("wednesday");
    assertThat(backups.toFile().list())
        .containsExactlyInAnyOrder("tuesday", "wednesday", "mine.partial-1");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }
}
