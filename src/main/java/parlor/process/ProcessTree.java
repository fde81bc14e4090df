package parlor.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program and all that it has started. A process whose parent has died is nobody's descendant, so
 * members are noted while they can be. On Linux the rest are known by what they inherited: a mark
 * in their environment, or one of the program's pipes. Thread-safe.
 */
final class ProcessTree {
  /** Bounds the race with a member that keeps starting others. */
  private static final int MAX_KILL_ROUNDS = 20;

  private final String mark;
  private final Set<String> pipes = ConcurrentHashMap.newKeySet();
  private final Set<ProcessHandle> noted = ConcurrentHashMap.newKeySet();

  /** The mark is the name of a variable that only this program is given. */
  ProcessTree(String mark) {
    this.mark = mark;
  }

  String mark() {
    return mark;
  }

  Set<String> pipes() {
    return pipes;
  }

  Set<ProcessHandle> noted() {
    return noted;
  }

  /** Whether any is new. A handle knows when its process began, so a reused id does no harm. */
  boolean note(Collection<ProcessHandle> members) {
    noted.removeIf(other -> !other.isAlive());
    return noted.addAll(members);
  }

  Set<ProcessHandle> members() {
    return Stream.concat(noted.stream(), ProcessHandle.allProcesses().filter(this::hasInherited))
        .filter(ProcessHandle::isAlive)
        .distinct()
        .flatMap(member -> Stream.concat(Stream.of(member), member.descendants()))
        .collect(Collectors.toSet());
  }

  /** Gives those that it killed. */
  Set<ProcessHandle> kill() {
    Set<ProcessHandle> killed = new HashSet<>();
    for (int round = 0; round < MAX_KILL_ROUNDS; round++) {
      Set<ProcessHandle> members = members();
      if (!killed.addAll(members)) {
        break;
      }
      members.forEach(ProcessHandle::destroyForcibly);
    }
    return killed;
  }

  private boolean hasInherited(ProcessHandle process) {
    try {
      return Files.readString(procOf(process).resolve("environ"), ISO_8859_1).contains(mark + "=")
          || standardFilesOf(process).stream().anyMatch(pipes::contains);
    } catch (IOException e) {
      // It has ended or is another user's, or this is not Linux.
      return false;
    }
  }

  /** The pipes between this process and one that it has just started, as Linux names them. */
  static List<String> pipesTo(ProcessHandle child) {
    ProcessHandle self = ProcessHandle.current();
    // The child may have turned to a pipe that strangers share, such as a container's log.
    List<String> shared = standardFilesOf(self);
    List<String> its = standardFilesOf(child);
    try (Stream<Path> own = Files.list(procOf(self).resolve("fd"))) {
      return own.flatMap(ProcessTree::opened)
          .filter(file -> file.startsWith("pipe:") && its.contains(file) && !shared.contains(file))
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static List<String> standardFilesOf(ProcessHandle process) {
    return Stream.of("fd/0", "fd/1", "fd/2")
        .map(procOf(process)::resolve)
        .flatMap(ProcessTree::opened)
        .toList();
  }

  private static Stream<String> opened(Path descriptor) {
    try {
      return Stream.of(Files.readSymbolicLink(descriptor).toString());
    } catch (IOException e) {
      return Stream.empty();
    }
  }

  private static Path procOf(ProcessHandle process) {
    return Path.of("/proc", Long.toString(process.pid()));
  }
}
