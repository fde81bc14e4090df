package parlor.store.sqlite;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Work on files that must hold on whatever is mounted. */
final class Folders {
  private static final Duration OLD = Duration.ofMinutes(1);

  private Folders() {}

  /** Some releases of Java refuse to make a folder that is there as a link. */
  static Path make(Path folder) throws IOException {
    return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
  }

  /** Fails with the system's own reason, which {@link Files#isWritable} keeps to itself. */
  static void require(Path file, AccessMode access) throws IOException {
    file.getFileSystem().provider().checkAccess(file, access);
  }

  /** Whether nobody else held the lock. It lasts until the file is closed or the process dies. */
  static boolean tryLock(FileChannel file) throws IOException {
    try {
      return file.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /** A new name is on the disk only once its folder is. */
  static void flush(Path folder) {
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (IOException e) {
      // Windows and some mounts cannot flush a folder.
    }
  }

  /** Whether it is too old to belong to a process that has made it and is about to use it. */
  static boolean isOld(Path file) {
    return file.toFile().lastModified() < System.currentTimeMillis() - OLD.toMillis();
  }
}
