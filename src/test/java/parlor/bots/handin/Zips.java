package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Makes hand-ins. Their files are given as a name and a text in turn. */
final class Zips {
  private Zips() {}

  /** As Finder's: made on Unix, in UTF-8 with no flag, and with sizes after the data. */
  static byte[] mac(String... files) throws IOException {
    return zip("UTF-8", entry -> entry.setUnixMode(0100644), files);
  }

  /** As Explorer's in western Europe. */
  static byte[] windows(String... files) throws IOException {
    return zip("IBM850", entry -> {}, files);
  }

  static byte[] zip(String encoding, Consumer<ZipArchiveEntry> change, String... files)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      zip.setEncoding(encoding);
      zip.setUseLanguageEncodingFlag(false);
      for (int at = 0; at < files.length; at += 2) {
        String name = files[at];
        ZipArchiveEntry entry =
            new ZipArchiveEntry("unused") {
              // The library would straighten backslashes.
              @Override
              public String getName() {
                return name;
              }
            };
        change.accept(entry);
        zip.putArchiveEntry(entry);
        zip.write(files[at + 1].getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static Path folder(Path folder, String... files) throws IOException {
    for (int at = 0; at < files.length; at += 2) {
      Path file = folder.resolve(files[at]);
      Files.createDirectories(file.getParent());
      Files.writeString(file, files[at + 1]);
    }
    return folder;
  }
}
