package parlor.games.program;

import java.io.File;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Time;
import parlor.base.concurrent.Threads;

/**
 * Tells when a program's files have changed. It looks at them by name again and again, which works
 * for an editor that saves by renaming, and in a folder that is mounted into a container.
 */
final class SourceWatcher implements AutoCloseable {
  static final Duration PERIOD = Duration.ofMillis(200);

  private static final int MAX_ENTRIES = 2_000;
  private static final Set<String> SOURCE_ENDINGS =
      Set.of("py", "js", "mjs", "cjs", "ts", "rb", "pl", "pm", "lua", "php", "sh", "java", "md");
  private static final Set<String> NO_SOURCES =
      Set.of("node_modules", "venv", "__pycache__", "target");

  private record Stamp(long modified, long size) {}

  private final List<String> command;
  private final Runnable onChange;
  private final ExecutorService thread = Threads.pool("reload", 1);
  private final Time time;
  private volatile Time.Timer timer = Time.Timer.NONE;
  private Map<File, Stamp> loaded;
  private Map<File, Stamp> seen;

  /** What the files are now counts as loaded. */
  SourceWatcher(List<String> command, Time time, Runnable onChange) {
    this.command = command;
    this.time = time;
    this.onChange = onChange;
    loaded = stamps();
    seen = loaded;
  }

  void lookLater() {
    timer = time.after(PERIOD, () -> thread.execute(this::look));
  }

  /** A change counts once two looks agree, so that no half-saved file is started. */
  private void look() {
    Map<File, Stamp> now = stamps();
    if (now.equals(seen) && !now.equals(loaded)) {
      loaded = now;
      onChange.run();
    }
    seen = now;
    lookLater();
  }

  /** The files that the command names, and the sources beside and below them, nearest first. */
  private Map<File, Stamp> stamps() {
    Map<File, Stamp> stamps = new HashMap<>();
    Set<File> roots = new LinkedHashSet<>();
    for (String word : command) {
      File file = new File(word).getAbsoluteFile();
      if (file.isFile()) {
        stamps.put(file, stampOf(file));
      }
      if (isSource(file) || (file.isDirectory() && !word.isEmpty())) {
        roots.add(file.isDirectory() ? file : file.getParentFile());
      }
    }
    if (command.contains("-m") || (roots.isEmpty() && stamps.isEmpty())) {
      // As in "python3 -m game" or "npm start".
      roots.add(new File("").getAbsoluteFile());
    }
    Deque<File> folders = new ArrayDeque<>(roots);
    int entries = 0;
    while (!folders.isEmpty() && entries < MAX_ENTRIES) {
      File[] files = folders.remove().listFiles((folder, name) -> !isSkipped(name));
      for (File file : files == null ? new File[0] : files) {
        entries++;
        if (file.isDirectory()) {
          folders.add(file);
        } else if (isSource(file)) {
          stamps.put(file, stampOf(file));
        }
      }
    }
    return stamps;
  }

  private static boolean isSkipped(String name) {
    return name.startsWith(".") || NO_SOURCES.contains(name);
  }

  private static boolean isSource(File file) {
    return SOURCE_ENDINGS.contains(StringUtils.substringAfterLast(file.getName(), "."));
  }

  private static Stamp stampOf(File file) {
    return new Stamp(file.lastModified(), file.length());
  }

  @Override
  public void close() {
    timer.cancel();
    thread.shutdownNow();
  }
}
