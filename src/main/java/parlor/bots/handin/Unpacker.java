package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Code;
import parlor.base.Hashes;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * Copies files that a stranger made into one folder, within limits. It writes nothing but plain
 * files, and nothing outside. What is wrong with them is a {@link Refusal}. For one use.
 */
final class Unpacker {
  /** The reader needs further libraries for the others. */
  private static final Set<ZipMethod> METHODS =
      EnumSet.of(
          ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED, ZipMethod.BZIP2);

  private final Path target;
  private final long maxBytes;
  private final int maxFiles;
  private final SortedMap<String, String> hashes = new TreeMap<>();
  private final Set<Path> folders = new HashSet<>();
  private long bytes;

  Unpacker(Path target, long maxBytes, int maxFiles) throws IOException {
    this.target = Files.createDirectories(target);
    this.maxBytes = maxBytes;
    this.maxFiles = maxFiles;
    share(target);
  }

  /** The same for the same files, however they were packed. */
  String digest() {
    return Hashes.sha256(Json.bytes(hashes));
  }

  void addFolder(Path folder) throws IOException {
    Path root = folder.toRealPath();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            return nameOf(inner).isEmpty()
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Optional<String> name = nameOf(file);
            if (name.isPresent()) {
              requirePlain(name.get(), attributes.isRegularFile());
              addFile(name.get(), file);
            }
            return FileVisitResult.CONTINUE;
          }

          private Optional<String> nameOf(Path file) {
            return FileNames.kept(root.relativize(file).toString());
          }
        });
  }

  void addFile(String name, Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      add(name, content);
    }
  }

  void addZip(Path file) throws IOException {
    if (Files.size(file) > maxBytes) {
      throw tooLarge();
    }
    // The reader would hold every entry in memory before any could be counted.
    if (StringUtils.countMatches(Files.readString(file, ISO_8859_1), "PK\1\2") > 10L * maxFiles) {
      throw tooMany();
    }
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        String name = FileNames.kept(FileNames.of(entry)).orElse("");
        if (!name.isEmpty() && !name.endsWith("/")) {
          addEntry(name, zip, entry);
        }
      }
    } catch (FileSystemException ours) {
      throw ours;
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | IndexOutOfBoundsException damaged) {
      throw damaged();
    }
  }

  private void addEntry(String name, ZipFile zip, ZipArchiveEntry entry) throws IOException {
    requirePlain(name, !entry.isUnixSymlink());
    if (!zip.canReadEntryData(entry)
        || !METHODS.contains(ZipMethod.getMethodByCode(entry.getMethod()))) {
      throw refusal("The zip has a password, or is packed in an unusual way. Make a plain one.");
    }
    // The reader does not compare checksums.
    try (CheckedInputStream content =
        new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      add(name, content);
      if (content.getChecksum().getValue() != entry.getCrc()) {
        throw damaged();
      }
    }
  }

  /** What a build has left. Links are dropped. */
  void addTar(InputStream stream) throws IOException {
    TarArchiveInputStream tar = new TarArchiveInputStream(stream, UTF_8.name());
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      if (entry.getLinkFlag() == TarConstants.LF_NORMAL) {
        add(FileNames.checked(entry.getName()), tar);
      }
    }
  }

  private static void requirePlain(String name, boolean isPlain) {
    if (!isPlain) {
      throw refusal(Spelling.quote(name) + " is a link or a device. Hand in the file itself.");
    }
  }

  private void add(String name, InputStream content) throws IOException {
    Path file = placeOf(name);
    List<Path> upwards = Stream.iterate(file, up -> !up.equals(target), Path::getParent).toList();
    upwards.stream().skip(1).forEach(folders::add);
    if (hashes.size() == maxFiles || folders.size() > maxFiles) {
      throw tooMany();
    }
    if (Files.exists(file) || upwards.stream().anyMatch(Files::isRegularFile)) {
      throw refusal("The name " + Spelling.quote(name) + " is there twice.");
    }
    Files.createDirectories(file.getParent());
    MessageDigest digest = Hashes.newSha256();
    InputStream bounded =
        BoundedInputStream.builder()
            .setInputStream(content)
            .setMaxCount(maxBytes - bytes + 1)
            .get();
    bytes += Files.copy(new DigestInputStream(bounded, digest), file);
    if (bytes > maxBytes) {
      throw tooLarge();
    }
    upwards.forEach(Unpacker::share);
    hashes.put(name, HexFormat.of().formatHex(digest.digest()));
  }

  private Path placeOf(String name) {
    try {
      return target.resolve(name);
    } catch (InvalidPathException beyondThisLocale) {
      return target.resolve(name.replaceAll("[^\\w./$-]", "_"));
    }
  }

  /** The sandbox may run as another user. The folder around all bots keeps everyone else out. */
  private static void share(Path file) {
    file.toFile().setReadable(true, false);
    file.toFile().setExecutable(true, false);
  }

  private Refusal tooLarge() {
    return new Refusal(
        Code.TOO_LARGE,
        "It is too big: a bot may take " + maxBytes + " bytes, packed or unpacked.");
  }

  private Refusal tooMany() {
    return new Refusal(
        Code.TOO_LARGE,
        "It is too big: a bot may have " + maxFiles + " files, and as many folders.");
  }

  private static Refusal damaged() {
    return refusal("It is no zip, or is damaged or cut off.");
  }

  private static Refusal refusal(String why) {
    return new Refusal(Code.BAD_REQUEST, why);
  }
}
