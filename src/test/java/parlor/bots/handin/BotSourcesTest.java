package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BotSourcesTest {
  /**
   * What a file holds, by the marks after its name: it reads stdin, has a main function, or both.
   */
  private static final Map<String, String> TEXTS =
      Map.of("", "x", "<", "stdin", "!", "void main(", "!<", "void main( System.in");

  @TempDir Path folder;

  private BotSources of(Path handIn) throws IOException {
    return BotSources.of(
        HandIn.at(handIn),
        Files.createTempDirectory(folder, "target"),
        new BotBuilder.Settings(Language.BUILT_IN, 1 << 20, 0));
  }

  private BotSources of(String name, byte[] content) throws IOException {
    return of(Files.write(folder.resolve(name), content));
  }

  private BotSources ofMarked(String files) throws IOException {
    Path own = folder.resolve("own");
    for (String marked : files.split(" ", -1)) {
      String name = marked.replaceAll("[!<]", "");
      Zips.folder(own, name, TEXTS.get(marked.substring(name.length())));
    }
    return of(own);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ann.py README.md                                 | ann.py
          bot.py< main.py board.py                         | main.py
          bot.py protocol.py<                              | bot.py
          board.py player.py<                              | player.py
          player.py< engine/bot.py                         | player.py
          play.py< src/main.py<                            | src/main.py
          player.py tests/main.py<                         | player.py
          README.md test/Main.java                         | test/Main.java
          player.js node_modules/left-pad/index.js<        | player.js
          Cargo.toml build.rs! src/main.rs!< src/board.rs  | src/main.rs
          Board.java! Player.java!<                        | Player.java
          Input.java< Player.java!                         | Player.java
          board.c player.c                                 | board.c
          train.py! player.cpp!<                           | player.cpp
          week3/final/ann.py                               | ann.py
          """)
  void theMainFileIsFound(String files, String main) throws IOException {
    assertThat(ofMarked(files).main()).isEqualTo(main);
  }

  @ParameterizedTest
  @CsvSource({
    "a.py b.py, a.py, b.py",
    "a.py< b.js<, a.py, b.js",
    "A.java B.java!< C.java!<, B.java, C.java"
  })
  void twoThatMightStartItAreNamed(String files, String one, String other) {
    assertThatThrownBy(() -> ofMarked(files))
        .hasMessageContaining(
            "whether \"" + one + "\" or \"" + other + "\" starts it. Name that file main.");
  }

  @Test
  void theCompilerGetsNoTestsAndNoNameThatReadsAsAnOption() throws IOException {
    BotSources bot =
        ofMarked(
            "-o.java src/main/java/Main.java src/main/java/module-info.java src/test/java/MainTest.java");
    assertThat(bot.fill(List.of("javac", "{sources}", "--main={main}")))
        .containsExactly(
            "javac", "./-o.java", "./src/main/java/Main.java", "--main=./src/main/java/Main.java");
  }

  @Test
  void endingsMayBeInUpperCase() throws IOException {
    BotSources bot =
        of("ANN.ZIP", Zips.windows("BOT\\MAIN.C", "x", "BOT\\BOARD.C", "x", "BOT\\BOOK.TXT", "3"));
    assertThat(bot.main()).isEqualTo("MAIN.c");
    assertThat(BotSources.filesIn(bot.root())).containsExactly("BOARD.c", "BOOK.TXT", "MAIN.c");
    assertThat(of("ANN.MJS", new byte[] {'x'}).main()).isEqualTo("bot.mjs");
  }

  @Test
  void aBotIsNamedAfterItsFileOrFolder() throws IOException {
    assertThat(HandIn.at(folder.resolve("ann.v2.zip")).name()).isEqualTo("ann.v2");
    assertThat(HandIn.at(Files.createDirectory(folder.resolve("ann.v2")).resolve(".")).name())
        .isEqualTo("ann.v2");
  }

  @Test
  void whatIsNoBotIsToldWhatOneIs() {
    String what =
        "A bot is a file that ends in .c, .cpp, .java, .js, .mjs, .py, .rs, or a folder or a zip";
    assertThatThrownBy(() -> of("bot.py.txt", new byte[1]))
        .hasMessageContainingAll("no language", what);
    assertThatThrownBy(() -> of("empty.zip", Zips.mac()))
        .hasMessageContainingAll("holds no code", what);
    assertThatThrownBy(() -> ofMarked("report.pdf")).hasMessageContainingAll("holds no code", what);
  }

  @Test
  void codeThatIsEmptyOrNoPlainTextIsRefused() {
    assertThatThrownBy(() -> of("ann.py", new byte[0])).hasMessageContaining("is empty");
    assertThatThrownBy(() -> of("ann.c", "int x;".getBytes(UTF_16)))
        .hasMessageContaining("Save it as plain text in UTF-8");
  }
}
