package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.JarServer;

/** Kills the real jar while 50 matches are being played. {@code -Dkills=100} does it more often. */
class CrashIT {
  private static final int KILLS = Integer.getInteger("kills", 3);

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void nothingAcknowledgedIsLostAndNothingIsAppliedTwice(@TempDir Path folder) throws Exception {
    try (JarServer server = new JarServer(folder);
        ManyMatches matches = new ManyMatches(server.http())) {
      for (int kill = 0; kill < KILLS; kill++) {
        matches.playAWhile();
        server.kill();
        server.start();
      }
      matches.playAWhile();
      matches.stop();
      matches.checkLogs();

      assertThat(matches.refusals()).isZero();
      assertThat(folder.resolve("tmp")).isEmptyDirectory();
      // The driver's library, and its lock file.
      assertThat(folder.resolve("data/native").toFile().list()).hasSizeLessThanOrEqualTo(2);
      assertThat(server.log()).doesNotContain("ERROR");
      System.out.println(KILLS + " kills, " + matches);
    }
  }
}
