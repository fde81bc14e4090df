package parlor.process.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a program and all that it has started have used so far, as Linux tells it. Elsewhere it is
 * nothing.
 *
 * @param cpuMillis in whole ticks, with that of ended threads and of children that were waited for
 * @param threads by id, not counting the sandbox's own
 * @param memoryBytes what no file holds
 * @param readingPipe whether a thread waits to read a pipe
 */
public record ProcessUsage(
    long cpuMillis,
    Set<String> processes,
    Map<String, Scheduled> threads,
    long memoryBytes,
    boolean readingPipe) {
  public static final ProcessUsage NONE = new ProcessUsage(0, Set.of(), Map.of(), 0, false);

  static final int MILLIS_PER_TICK = 10;

  /** In {@code stat}, after the name: its own user and system time, then its ended children's. */
  private static final int FIRST_CPU_FIELD = 11;

  /** Only at the start of a line, since the first holds a name that the program chooses. */
  private static final Pattern MEMORY = Pattern.compile("\n(?:RssAnon|VmSwap|VmPTE):\\s*(\\d+) kB");

  /** How many nanoseconds a thread has run, and has been ready to with no core. */
  record Scheduled(long ran, long waited) {
    private static final Scheduled NEVER = new Scheduled(0, 0);
  }

  static ProcessUsage of(long root) {
    long ticks = 0;
    long kibibytes = 0;
    boolean readingPipe = false;
    Set<String> processes = new HashSet<>();
    Map<String, Scheduled> threads = new HashMap<>();
    Queue<String> members = new ArrayDeque<>(List.of(Long.toString(root)));
    for (String member = members.poll(); member != null; member = members.poll()) {
      processes.add(member);
      Path folder = Path.of("/proc", member);
      String stat = read(folder.resolve("stat"));
      String[] tasks = folder.resolve("task").toFile().list();
      if (stat.isEmpty() || tasks == null) {
        continue;
      }
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      ticks +=
          Arrays.stream(fields, FIRST_CPU_FIELD, FIRST_CPU_FIELD + 4)
              .mapToLong(Long::parseLong)
              .sum();
      long own = 0;
      for (String id : tasks) {
        Path task = folder.resolve("task").resolve(id);
        // The first thread shows no memory once it has ended, though others may go on.
        own = own > 0 ? own : kibibytes(read(task.resolve("status")));
        List<Long> times = words(task.resolve("schedstat")).map(Long::valueOf).toList();
        if (times.size() > 1 && !stat.contains(" (bwrap) ")) {
          threads.put(id, new Scheduled(times.get(0), times.get(1)));
        }
        words(task.resolve("children")).forEach(members::add);
        readingPipe |= read(task.resolve("wchan")).contains("pipe_read");
      }
      kibibytes += own;
    }
    return new ProcessUsage(
        ticks * MILLIS_PER_TICK, processes, threads, kibibytes << 10, readingPipe);
  }

  static long kibibytes(String status) {
    return MEMORY
        .matcher(status)
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }

  private static Stream<String> words(Path file) {
    return Stream.of(read(file).strip().split(" ", -1)).filter(word -> !word.isEmpty());
  }

  /** Empty for a process that has ended meanwhile. */
  static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), ISO_8859_1);
    } catch (IOException gone) {
      return "";
    }
  }

  /** What its present threads have added to one of their times since then. */
  long since(ProcessUsage earlier, ToLongFunction<Scheduled> nanos) {
    return threads.entrySet().stream()
        .mapToLong(
            thread ->
                Math.max(
                    0,
                    nanos.applyAsLong(thread.getValue())
                        - nanos.applyAsLong(
                            earlier.threads.getOrDefault(thread.getKey(), Scheduled.NEVER))))
        .sum();
  }
}
