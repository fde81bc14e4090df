package parlor.process.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a program and all that it has started have used so far, as Linux tells it. Elsewhere it is
 * nothing.
 *
 * @param delays by thread, how many nanoseconds it was ready to run and had no core
 * @param memoryBytes what no file holds
 * @param threads not counting the sandbox's own
 * @param readingPipe whether one of them waits to read a pipe
 */
public record ProcessUsage(
    long cpuMillis, Map<String, Long> delays, long memoryBytes, int threads, boolean readingPipe) {
  public static final ProcessUsage NONE = new ProcessUsage(0, Map.of(), 0, 0, false);

  private static final int MILLIS_PER_TICK = 10;

  /** In {@code stat}, after the name: its own user and system time, then its ended children's. */
  private static final int FIRST_CPU_FIELD = 11;

  private static final Pattern MEMORY = Pattern.compile("(?:RssAnon|VmSwap|VmPTE):\\s*(\\d+) kB");

  static ProcessUsage of(long root) {
    long ticks = 0;
    long kibibytes = 0;
    int threads = 0;
    boolean readingPipe = false;
    Map<String, Long> delays = new HashMap<>();
    Queue<String> members = new ArrayDeque<>(List.of(Long.toString(root)));
    for (String member = members.poll(); member != null; member = members.poll()) {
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
      threads += stat.contains(" (bwrap) ") ? 0 : tasks.length;
      long own = 0;
      for (String id : tasks) {
        Path task = folder.resolve("task").resolve(id);
        // The first thread shows no memory once it has ended, though others may go on.
        own = own > 0 ? own : kibibytes(read(task.resolve("status")));
        words(task.resolve("schedstat"))
            .skip(1)
            .findFirst()
            .ifPresent(delay -> delays.put(id, Long.valueOf(delay)));
        words(task.resolve("children")).forEach(members::add);
        readingPipe |= read(task.resolve("wchan")).contains("pipe_read");
      }
      kibibytes += own;
    }
    return new ProcessUsage(ticks * MILLIS_PER_TICK, delays, kibibytes << 10, threads, readingPipe);
  }

  private static long kibibytes(String status) {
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

  /** How long its threads have waited for a core since then, added up. */
  public long delayNanosSince(ProcessUsage earlier) {
    return delays.entrySet().stream()
        .mapToLong(
            thread ->
                Math.max(0, thread.getValue() - earlier.delays.getOrDefault(thread.getKey(), 0L)))
        .sum();
  }
}
