package parlor.bots.handin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaSourcesTest {
  @TempDir Path folder;

  static final class First {
    public static void main(String[] arguments) {}
  }

  static final class Second {
    public static void main(String[] arguments) {}
  }

  static final class Part {}

  private BotSources prepare(String... sources) throws IOException {
    return JavaSources.prepare(new BotSources(folder, "java", sources[0], List.of(sources), ""));
  }

  /** Gives its name from the folder, without the ending. */
  private String copy(Class<?> type, String under) throws IOException {
    String name = type.getName().replace('.', '/');
    Path file = folder.resolve(under + name + ".class");
    Files.createDirectories(file.getParent());
    try (InputStream bytes = type.getResourceAsStream("/" + name + ".class")) {
      Files.copy(bytes, file);
    }
    return name;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public class Player {}",
        "package a.b; import java.util.*; public final class Player {}",
        "// public class Old\r  public\r\nclass Player<T>{}",
        "/*\npublic class Old {\n*/\npublic record Player() {}",
        "class Board {\npublic class Cell {} char c = '{', q = '\"'; String s = \"\\\"{\"; }\npublic class Player {}",
        "class Board { String s = \"\"\"\n}\npublic class Old\"\"\"; } public enum Player {}"
      })
  void aFileIsNamedAfterItsPublicClass(String source) throws IOException {
    Zips.folder(folder, "src/ann.java", source);
    assertThat(prepare("src/ann.java").main()).isEqualTo("src/Player.java");
    assertThat(folder.resolve("src/Player.java")).hasContent(source);
  }

  @Test
  void eachOfSeveralIsRenamedButNoneOverwritten() throws IOException {
    Zips.folder(
        folder,
        "main.java",
        "public class Player {}",
        "Board (1).java",
        "public class Board {}",
        "old.java",
        "public class Board { int old; }",
        "parts.java",
        "class Parts { public class Inner {} }");
    assertThat(prepare("main.java", "Board (1).java", "old.java", "parts.java").sources())
        .containsExactly("Player.java", "Board.java", "old.java", "parts.java");
    assertThat(folder.resolve("Board.java")).hasContent("public class Board {}");
  }

  @Test
  void aByteOrderMarkIsDropped() throws IOException {
    Zips.folder(folder, "A.java", "\ufeffclass A {} // é");
    prepare("A.java");
    assertThat(Files.readString(folder.resolve("A.java"))).isEqualTo("class A {} // é");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/* ", "\\\"", "\"a", "public ", "final "})
  void aLongFileOfOneTokenIsReadToItsEnd(String token) throws IOException {
    Zips.folder(folder, "A.java", "\"" + token.repeat(200_000));
    Zips.folder(folder, "B.java", "public " + token.repeat(200_000));
    assertThat(prepare("A.java", "B.java").sources()).containsExactly("A.java", "B.java");
  }

  @Test
  void theMainFilesClassStartsItOrElseOneThatCan() throws IOException {
    String part = copy(Part.class, "");
    copy(First.class, "");
    String second = copy(Second.class, "");
    assertThat(JavaSources.mainClass(folder, second + ".java")).isEqualTo(Second.class.getName());
    assertThat(JavaSources.mainClass(folder, part + ".java")).isEqualTo(First.class.getName());
  }

  @Test
  void aClassThatAnEditorLeftInItsOwnFolderStartsNothing() throws IOException {
    String first = copy(First.class, "bin/");
    assertThatThrownBy(() -> JavaSources.mainClass(folder, first + ".java"))
        .hasMessageContaining("public static void main");
  }
}
