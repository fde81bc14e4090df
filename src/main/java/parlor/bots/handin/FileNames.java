package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** Which names in a hand-in are kept, skipped or refused, and how they are spelled here. */
final class FileNames {
  private static final int MAX_BYTES = 255;
  private static final Charset DOS = Charset.forName("IBM437");

  /** What file managers, editors, version control and build tools leave behind. */
  private static final Pattern LITTER =
      Pattern.compile(
          "(?i)(^|/)(\\.[^/]+|__MACOSX|Icon\r|Thumbs\\.db|desktop\\.ini|__pycache__|venv"
              + "|target/(debug|release)|CMakeFiles|cmake-build-\\w+)(/|\\z)");

  private static final Pattern ESCAPES = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|\\z)");

  private FileNames() {}

  /** A zip's name with no flag for UTF-8 is in DOS's code page, unless it was made on Unix. */
  static String of(ZipArchiveEntry entry) {
    return entry.getNameSource() == ZipArchiveEntry.NameSource.NAME
            && entry.getPlatform() == ZipArchiveEntry.PLATFORM_FAT
        ? new String(entry.getRawName(), DOS)
        : entry.getName();
  }

  /** The name to keep it under. Empty for litter. */
  static Optional<String> kept(String given) {
    String name = inside(given);
    return LITTER.matcher(name).find() ? Optional.empty() : Optional.of(checked(name));
  }

  /** Refuses a name that is unfit for a file in the bot's folder. */
  static String checked(String given) {
    String name = inside(given);
    if (name.getBytes(UTF_8).length > MAX_BYTES
        || !name.codePoints().allMatch(Spelling::isPrintable)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The name " + Spelling.quote(given) + " is too long, or has a control character.");
    }
    // macOS stores an accent apart from its letter, and the code that opens the file does not.
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private static String inside(String given) {
    String name =
        given.replace('\\', '/').replaceAll("/+", "/").replaceAll("(?<![^/])\\.(/|\\z)", "");
    if (ESCAPES.matcher(name).find()) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The file " + Spelling.quote(given) + " lies outside the bot's folder.");
    }
    return name;
  }
}
