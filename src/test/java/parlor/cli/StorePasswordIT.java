package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.JarServer;
import parlor.testing.Needs;
import parlor.testing.StarterBot;

/** Commands that an operator runs with the server's own variables and file of settings. */
class StorePasswordIT {
  /** Nothing listens there, so a command that turned to it would fail. */
  private static final String URL = "postgres://ann:s3cret@127.0.0.1:1/club";

  private static final Path GAME = Path.of("docs/examples/last_straw.py").toAbsolutePath();

  @TempDir Path folder;

  private void run(String... arguments) throws Exception {
    Needs.program("python3");
    ProcessBuilder command = JarServer.command(folder, arguments);
    command
        .environment()
        .putAll(
            Map.of(
                "PARLOR_STORE_URL", URL,
                "PARLOR_STORE_PASSWORD", "s3cret",
                "PGPASSWORD", "s3cret",
                "POSTGRES_PASSWORD", "s3cret",
                "DATABASE_URL", URL,
                "INHERITED", "yes"));
    Path output = folder.resolve("output");
    int exit = command.redirectErrorStream(true).redirectOutput(output.toFile()).start().waitFor();
    assertThat(exit).as(Files.readString(output)).isZero();
    assertThat(output).content().doesNotContain("s3cret");
  }

  /** A command that notes its environment, and then runs a Python script. */
  private String noting(String name, Path script) throws IOException {
    Path file = folder.resolve(name + ".sh");
    Files.writeString(file, "env > '%s.env'; exec python3 '%s'".formatted(file, script));
    return "sh " + file;
  }

  private void assertInheritedAllButTheStore(String name) {
    assertThat(folder.resolve(name + ".sh.env"))
        .content()
        .contains("INHERITED=yes")
        .doesNotContain("s3cret");
  }

  @Test
  void aDuelLeavesTheStoreAloneAndTellsNoBotOrGameOfIt() throws Exception {
    Files.writeString(folder.resolve("p.yaml"), "store.url: " + URL + "\nstore.password: s3cret");
    run(
        "duel",
        "--config=p.yaml",
        "--game=last-straw",
        "--games=2",
        "--set=games.last-straw.command=" + noting("game", GAME),
        noting("bot", StarterBot.script(StarterBot.PYTHON).toAbsolutePath()),
        "house/random");

    assertInheritedAllButTheStore("game");
    assertInheritedAllButTheStore("bot");
  }

  @Test
  void soDoesTheCheckOfAGame() throws Exception {
    run("check-game", "--matches=2", noting("game", GAME));

    assertInheritedAllButTheStore("game");
  }
}
