package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Refusal;

class UnpackerTest {
  private static final int MAX_BYTES = 10_000;
  private static final int MAX_FILES = 5;

  // Offsets in an entry of a zip's directory.
  private static final int FLAGS = 8;
  private static final int METHOD = 10;
  private static final int CHECKSUM = 16;
  private static final int SIZE = 24;

  @TempDir Path folder;
  private Path target;
  private Unpacker unpacker;

  @BeforeEach
  void open() throws IOException {
    target = folder.resolve("a/b/target");
    unpacker = new Unpacker(target, MAX_BYTES, MAX_FILES);
  }

  private void unzip(byte[] zip) throws IOException {
    unpacker.addZip(Files.write(folder.resolve("bot.zip"), zip));
  }

  private void assertRefused(byte[] zip, String cause) throws IOException {
    assertThatThrownBy(() -> unzip(zip)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
    assertThat(BotSources.filesIn(folder))
        .allMatch(name -> name.equals("bot.zip") || name.startsWith("a/b/target/"));
  }

  private static byte[] changed(byte[] zip, int field, int value) {
    int at = new String(zip, ISO_8859_1).indexOf("PK\1\2") + field;
    zip[at] = (byte) value;
    zip[at + 1] = (byte) (value >> 8);
    return zip;
  }

  private static void needUnicodeNames() {
    assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")), "Java has no UTF-8 locale");
  }

  @Test
  void whatMacOsAddsIsDropped() throws IOException {
    unzip(
        Zips.mac(
            "bot/",
            "",
            "bot/bot.py",
            "pass",
            "bot/.DS_Store",
            "x",
            "bot/Icon\r",
            "",
            "bot/._bot.py",
            "x",
            "__MACOSX/bot/._bot.py",
            "x",
            "bot/.git/" + "long/".repeat(60) + "name",
            "x"));
    assertThat(BotSources.filesIn(target)).containsExactly("bot/bot.py");
    assertThat(target.resolve("bot/bot.py")).hasContent("pass");
  }

  @Test
  void backslashesMakeFoldersAndWhatWindowsAddsIsDropped() throws IOException {
    unzip(
        Zips.windows(
            "bot\\",
            "",
            "bot\\bot.py",
            "pass",
            "bot/data\\book.txt",
            "3",
            "bot\\Thumbs.db",
            "x",
            "bot\\Desktop.ini",
            "x"));
    assertThat(BotSources.filesIn(target)).containsExactly("bot/bot.py", "bot/data/book.txt");
  }

  @Test
  void accentsAreSpelledAsTheBotsCodeSpellsThem() throws IOException {
    needUnicodeNames();
    unzip(Zips.mac("ero\u0308ffnung.txt", "1"));
    unzip(Zips.windows("zäge.txt", "2", "züge.txt", "3"));
    assertThat(BotSources.filesIn(target)).containsExactly("eröffnung.txt", "zäge.txt", "züge.txt");
  }

  @Test
  void theSameFilesHaveOneDigestHoweverTheyCome() throws IOException {
    unzip(Zips.windows("data\\book.txt", "3", ".\\bot.py", "pass"));
    Path own =
        Zips.folder(
            folder.resolve("own"), "bot.py", "pass", "data/book.txt", "3", ".git/HEAD", "x");
    Unpacker same = new Unpacker(folder.resolve("same"), MAX_BYTES, MAX_FILES);
    same.addFolder(own);
    Unpacker other = new Unpacker(folder.resolve("other"), MAX_BYTES, MAX_FILES);
    other.addFolder(Zips.folder(own, "data/book.txt", "4"));
    assertThat(unpacker.digest()).isEqualTo(same.digest()).isNotEqualTo(other.digest());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "venv/lib",
        ".venv",
        "__pycache__",
        "target/debug",
        "cmake-build-debug",
        "build/CMakeFiles"
      })
  void whatToolsLeaveInAFolderCountsForNothing(String litter) throws IOException {
    Path own =
        Zips.folder(
            folder.resolve("own"), "bot.c", "x", litter + "/big.c", "x".repeat(2 * MAX_BYTES));
    Files.createSymbolicLink(own.resolve(litter).resolve("link"), own);
    unpacker.addFolder(own);
    assertThat(BotSources.filesIn(target)).containsExactly("bot.c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../x.py",
        "..\\x.py",
        "a/../../x.py",
        "./../x.py",
        ".git/../../x.py",
        "C:\\x.py",
        "c:x.py"
      })
  void aNameOutsideTheFolderIsRefused(String name) throws IOException {
    assertRefused(Zips.mac("bot.py", "pass", name, "x"), "lies outside the bot's folder");
  }

  @Test
  void anAbsoluteNameIsRefused() throws IOException {
    String name = folder.resolve("x.py").toString();
    assertRefused(Zips.mac(name, "x"), "lies outside");
    assertRefused(Zips.windows(name.replace('/', '\\'), "x"), "lies outside");
  }

  @Test
  void aNameThatNoFileShouldHaveIsRefused() throws IOException {
    assertRefused(
        Zips.mac("a\033[2J.py", "x"), "\"a?[2J.py\" is too long, or has a control character");
    assertRefused(Zips.mac("a".repeat(256), "x"), "too long");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/b", "a//b", "a\\b", "a", "a/b/c"})
  void aNameThatIsTakenIsRefused(String second) throws IOException {
    assertRefused(Zips.mac("a/b", "first", second, "second"), "is there twice");
    assertThat(target.resolve("a/b")).hasContent("first");
  }

  @Test
  void aLinkIsRefusedInAZipAndInAFolder() throws IOException {
    assertRefused(
        Zips.zip("UTF-8", entry -> entry.setUnixMode(0120777), "up", "..", "up/x.py", "x"),
        "\"up\" is a link");
    Path own = Files.createDirectory(folder.resolve("own"));
    Files.createSymbolicLink(own.resolve("bot.py"), folder.resolve("bot.zip"));
    assertThatThrownBy(() -> unpacker.addFolder(own)).hasMessageContaining("\"bot.py\" is a link");
    assertThat(target).isEmptyDirectory();
  }

  @Test
  void aZipOverTheLimitIsNotOpened() throws IOException {
    assertRefused(new byte[MAX_BYTES + 1], "may take 10000 bytes");
  }

  @Test
  void unpackingStopsAtTheLimitWhateverSizeTheZipClaims() throws IOException {
    assertRefused(
        changed(Zips.mac("bot.py", "#".repeat(100 * MAX_BYTES)), SIZE, 1), "may take 10000 bytes");
    assertThat(target.resolve("bot.py")).hasSize(MAX_BYTES + 1);
  }

  @Test
  void theLimitIsForAllFilesTogether() throws IOException {
    String half = "#".repeat(MAX_BYTES / 2);
    unzip(Zips.mac("a", half, "b", half));
    assertRefused(Zips.mac("c", "#"), "may take 10000 bytes");
  }

  @ParameterizedTest
  @ValueSource(ints = {MAX_FILES + 1, 10 * MAX_FILES + 1})
  void tooManyFilesAreRefused(int count) throws IOException {
    String[] files =
        IntStream.range(0, count)
            .boxed()
            .flatMap(at -> Stream.of("f" + at, ""))
            .toArray(String[]::new);
    assertRefused(Zips.mac(files), "may have 5 files");
  }

  @Test
  void tooManyFoldersAreRefused() throws IOException {
    assertRefused(Zips.mac("a/a/a/f", "", "b/b/b/f", ""), "as many folders");
  }

  @Test
  void aPasswordIsNamedAsTheCause() throws IOException {
    assertRefused(changed(Zips.mac("bot.py", "pass"), FLAGS, 1), "has a password");
  }

  /** LZMA, Zstandard, XZ, AES, and one that nobody knows. */
  @ParameterizedTest
  @ValueSource(ints = {14, 93, 95, 99, 1234})
  void anUnusualMethodIsNamedAsTheCause(int method) throws IOException {
    assertRefused(changed(Zips.mac("bot.py", "pass"), METHOD, method), "packed in an unusual way");
  }

  @Test
  void aZipThatIsCutOffAnywhereIsRefused() throws IOException {
    byte[] whole = Zips.mac("bot.py", "pass");
    for (int length = 0; length < whole.length; length += 7) {
      assertRefused(Arrays.copyOf(whole, length), "damaged or cut off");
    }
  }

  @Test
  void aFileWithAWrongChecksumIsRefused() throws IOException {
    assertRefused(changed(Zips.mac("bot.py", "pass"), CHECKSUM, 0), "damaged");
  }
}
