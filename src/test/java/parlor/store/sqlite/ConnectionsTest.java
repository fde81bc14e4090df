package parlor.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.store.Store;
import parlor.testing.TestServer;

/** SQLite ignores a setting that it does not know, so each is read back. */
class ConnectionsTest {
  @TempDir Path data;

  private static String pragma(Handle handle, String name) {
    return handle.select("PRAGMA " + name).mapTo(String.class).one();
  }

  @ParameterizedTest
  @CsvSource({"POWER_LOSS, 2, 1", "PROCESS_CRASH, 1, 0"})
  void everySettingTakesEffect(Store.Sync sync, String synchronous, String fullfsync) {
    new TestServer(data).close();
    try (Handle handle = Jdbi.open(SqliteDatabase.source(data, sync == Store.Sync.POWER_LOSS))) {
      Map.of(
              "journal_mode", "wal",
              "synchronous", synchronous,
              "fullfsync", fullfsync,
              "checkpoint_fullfsync", "1",
              "busy_timeout", "250",
              "journal_size_limit", "16777216",
              "temp_store", "2")
          .forEach((name, value) -> assertThat(pragma(handle, name)).as(name).isEqualTo(value));
    }
  }

  @Test
  void aReaderThatClosesLastFlushesItsCheckpointToo() {
    new TestServer(data).close();
    try (Handle handle = Jdbi.open(DatabaseCheck.forReading(data))) {
      assertThat(pragma(handle, "checkpoint_fullfsync")).isEqualTo("1");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aUncPathMakesAUriThatSqliteOpens() throws IOException {
    assertThat(Connections.uri(URI.create("file://nas/our%20games/parlor.db")))
        .isEqualTo("file:////nas/our%20games/parlor.db");
    new TestServer(data).close();
    // Here //tmp/x is /tmp/x, so the first folder can stand in for the server.
    URI share = URI.create("file:/" + DataFolder.databaseIn(data).toUri().getRawPath());
    assertThat(share.getRawAuthority()).isNotNull();
    try (Handle handle = Jdbi.open("jdbc:sqlite:" + Connections.uri(share))) {
      assertThat(4_096 * Long.parseLong(pragma(handle, "page_count")))
          .isEqualTo(Files.size(DataFolder.databaseIn(data)));
    }
  }
}
