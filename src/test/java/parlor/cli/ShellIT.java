package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Cup;
import parlor.testing.JarServer;
import parlor.testing.Needs;
import parlor.testing.Play;
import parlor.testing.TestServer;

/** The jar as cron or a bare container runs it: from {@code sh}, with no locale. */
@EnabledOnOs(OS.LINUX)
class ShellIT {
  @TempDir static Path home;
  private static TestServer server;

  @BeforeAll
  static void play() {
    List.of("head", "mkdir", "rmdir").forEach(Needs::program);
    server = new TestServer(home.resolve("games"));
    List<Player> players = List.of(Player.guest("Zoë"), Player.guest("Åsa"));
    Cup.firstWins(Play.open(server, Plan.of("tic-tac-toe", players, TimeControl.NONE)));
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  /** The script is a file, so that its bytes do not depend on the locale of this JVM. */
  private static Ran sh(String script) throws IOException, InterruptedException {
    String jar = String.join("' '", JarServer.command(home).command());
    Path file =
        Files.writeString(home.resolve("script"), script.replace("parlor", "'" + jar + "'"));
    Path err = home.resolve("err");
    ProcessBuilder shell =
        new ProcessBuilder("sh", file.toString())
            .directory(home.toFile())
            .redirectError(err.toFile());
    shell.environment().keySet().retainAll(List.of("PATH"));
    shell.environment().put("HOME", home.toString());
    Process process = shell.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), out, Files.readString(err));
  }

  @Test
  void namesGoInAndComeOutWhole() throws Exception {
    assertThat(sh("parlor export --data=~/games --player Zoë").said()).contains("\"m1\"");
    sh("PARLOR_DATA='~/games' parlor admin hide Åsa").said();
    assertThat(server.http().get("/api/matches/m1").text()).contains("Zoë").doesNotContain("Åsa");
    assertThat(sh("parlor admin --data games unhide Åsa").said()).contains("Åsa");
    assertThat(sh("PARLOR_LOG_FORMAT=Zoë parlor").cause()).contains("\"Zoë\"");
  }

  @Test
  void theFirstLineOfAShortOutputMayBeAllThatIsRead() throws Exception {
    assertThat(sh("parlor admin --data games status | head -n 1"))
        .isEqualTo(new Ran(0, "Running matches: 0\n", ""));
  }

  /** The name is what Java gives a uid that has no passwd entry. */
  @Test
  void aUserWithNoNameGetsAPrivateDataFolder(@TempDir Path folder) throws IOException {
    try (JarServer nameless = new JarServer(folder, java -> java.add(1, "-Duser.name=?"))) {
      assertThat(Files.getPosixFilePermissions(folder.resolve("data")))
          .as(nameless.log())
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          parlor --data Zoë                                   | not "Zoë". Run Parlor with LC_ALL=C.UTF-8
          PARLOR_GAMES_NIM_COMMAND='sh nïm' parlor            | not "nïm". Run Parlor with LC_ALL=C.UTF-8
          parlor backup --data games Zoë                      | not "Zoë". Run Parlor with LC_ALL=C.UTF-8
          parlor check-game sh nïm                            | not "nïm". Run Parlor with LC_ALL=C.UTF-8
          (mkdir é && cd é && parlor); e=$?; rmdir é; exit $e | current folder cannot be read in this locale
          parlor admin --data games hide "$(printf 'Zo\\353')" | is not UTF-8
          HOME= parlor --data=~/x                             | no home folder
          parlor export --data games >/dev/full               | closed or full
          parlor export --data games >&-                      | closed or full
          parlor admin --data games status >/dev/full         | closed or full
          """)
  void whatCannotWorkIsNamedInOneLine(String script, String cause) throws Exception {
    assertThat(sh(script).cause()).contains(cause);
  }
}
