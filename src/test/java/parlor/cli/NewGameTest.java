package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.process.Launcher;
import parlor.testing.Manual;
import parlor.testing.Needs;

class NewGameTest {
  @TempDir Path folder;

  /** It writes to the current folder, so it needs a process of its own. */
  private String newGame(int exit, String... words) throws Exception {
    List<String> command =
        Stream.concat(Launcher.java(Main.class, "new-game").stream(), Stream.of(words)).toList();
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String said = String.join("\n", process.inputReader().lines().toList());
    assertThat(process.waitFor()).as(said).isEqualTo(exit);
    return said;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "four-up | python3 | four-up.py | Four up",
        "Ann's \"Best\" Game --language JavaScript | node | anns-best-game.mjs | Ann's \"Best\" Game",
        "keyword | python3 | keyword-game.py | Keyword",
        "lines.js | node | lines.mjs | Lines"
      })
  void writesAGameThatPassesTheChecker(String typed, String interpreter, String file, String title)
      throws Exception {
    Path program = Needs.program(interpreter);
    assertThat(newGame(0, typed.split(" ")))
        .contains("parlor check-game " + interpreter + " " + file);
    assertThat(Ran.parlor("check-game", "--matches=10", program, folder.resolve(file)).said())
        .startsWith(title + ": no fault in 10 matches");
  }

  @Test
  void itPrintsTheCommandsWithWhichTheManualBegins() throws Exception {
    List<String> commands =
        new Manual("writing-a-game.md", 0).blocks("sh begin").get(0).lines().toList();
    assertThat(newGame(0, commands.get(0).replace("parlor new-game ", "")))
        .contains(commands.subList(1, 3));
  }

  @Test
  void aFileThatIsThereStaysAsItIs() throws Exception {
    Path own = Files.writeString(folder.resolve("nim.py"), "a week's work");
    assertThat(newGame(1, "Nim")).contains("nim.py is already there");
    assertThat(own).hasContent("a week's work");
  }

  @ParameterizedTest
  @CsvSource({
    "connect4, A built-in game has the id connect4",
    "../nim, not a path",
    "?!, makes no id",
    "nim --language=cobol, must be python or javascript"
  })
  void aWrongNameOrLanguageIsRefusedWithTheCause(String typed, String cause) {
    Ran ran = Ran.parlor((Object[]) ("new-game " + typed).split(" "));
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains(cause);
  }
}
