package parlor.store.sqlite;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import parlor.base.files.FileTrees;

/**
 * The folder beside its target in which a backup is made. It holds the copy and a lock, by which a
 * later backup tells whether its maker still lives.
 */
final class PartialBackup implements AutoCloseable {
  private static final String MARK = ".partial-";
  private static final String LOCK = "backup-lock";
  private static final String COPY = "copy";

  private final Path target;
  private final Path parent;
  private final Path folder;
  private final FileChannel lock;

  /** Deletes first what killed backups have left there, whatever their targets were. */
  PartialBackup(Path target) throws IOException {
    this.target = target;
    parent = Folders.make(requireNonNull(target.toAbsolutePath().getParent()));
    partialsIn(parent).forEach(PartialBackup::deleteIfAbandoned);
    folder = Files.createTempDirectory(parent, target.getFileName() + MARK);
    try {
      lock = FileChannel.open(folder.resolve(LOCK), CREATE_NEW, WRITE);
    } catch (IOException e) {
      FileTrees.delete(folder);
      throw e;
    }
    try {
      lock.lock();
    } catch (IOException e) {
      // Where there are no locks, no other backup gets this one either, so none deletes the folder.
    }
  }

  private static List<Path> partialsIn(Path parent) {
    try (Stream<Path> files = Files.list(parent)) {
      return files
          .filter(file -> file.getFileName().toString().contains(MARK))
          .filter(file -> Files.isDirectory(file, NOFOLLOW_LINKS))
          .toList();
    } catch (IOException e) {
      // A drop folder takes files and lists none.
      return List.of();
    }
  }

  private static void deleteIfAbandoned(Path folder) {
    // The copy is begun only under the lock. Before that, its maker may be about to take it.
    if (Files.exists(folder.resolve(COPY)) || Folders.isOld(folder)) {
      try {
        if (isUnlocked(folder)) {
          FileTrees.delete(folder);
        }
      } catch (IOException | UncheckedIOException e) {
        // It is no backup's, or another user's, or has just gone.
      }
    }
  }

  private static boolean isUnlocked(Path folder) throws IOException {
    try (FileChannel other = FileChannel.open(folder.resolve(LOCK), WRITE)) {
      return Folders.tryLock(other);
    }
  }

  /** Makes the folder that is to become the target. */
  Path begin() throws IOException {
    Path copy = Files.createDirectory(folder.resolve(COPY));
    FileTrees.keepPrivate(copy, "rwx------");
    return copy;
  }

  void publish() throws IOException {
    Folders.flush(folder.resolve(COPY));
    Files.move(folder.resolve(COPY), target, StandardCopyOption.ATOMIC_MOVE);
    Folders.flush(parent);
  }

  @Override
  public void close() throws IOException {
    // Some systems delete no open file. Another backup may therefore be deleting it too.
    lock.close();
    try {
      FileTrees.delete(folder);
    } catch (IOException | UncheckedIOException e) {
      if (Files.exists(folder.resolve(COPY))) {
        throw e;
      }
    }
  }
}
