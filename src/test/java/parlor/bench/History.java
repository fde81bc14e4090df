package parlor.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import parlor.store.sqlite.DataFolder;

/** Makes a data folder with many finished matches: a few are played, and the rest are copies. */
final class History {
  private History() {}

  static Path of(int finished, Setup setup, Loop loop) throws IOException, SQLException {
    Path folder = setup.newFolder();
    try (Parlor parlor = Parlor.start(setup, folder);
        Matches matches = new LineMatches(loop, parlor, LineMatches.Game.TIC_TAC_TOE, 50)) {
      matches.paced(2_000, Duration.ofSeconds(1));
    }
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + DataFolder.databaseIn(folder));
        Statement sql = database.createStatement()) {
      sql.executeUpdate(
          Setup.resource("history.sql").replace("${finished}", Integer.toString(finished)));
    }
    return folder;
  }
}
