package parlor.process.core;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The cores that bots and their compilers take turns on. For any thread. */
public final class Cores implements AutoCloseable {
  private static final Path OWN_STATUS = Path.of("/proc/self/status");
  private static final Pattern ALLOWED = Pattern.compile("Cpus_allowed_list:\\s*(\\S+)");

  private final List<Core> cores;

  /** At most so many, and no more than this process may use. */
  public Cores(int wanted) {
    List<Integer> cpus = cpus();
    // Another server on this machine should not favour the same ones.
    Collections.shuffle(cpus);
    cores =
        IntStream.range(0, Math.min(wanted, Runtime.getRuntime().availableProcessors()))
            .mapToObj(at -> new Core(at < cpus.size() ? cpus.get(at) : null))
            .toList();
  }

  /** None where a process cannot be held to one, which is everywhere but on Linux. */
  private static List<Integer> cpus() {
    List<Integer> cpus = new ArrayList<>();
    if (Core.canConfine()) {
      Matcher allowed = ALLOWED.matcher(ProcessUsage.read(OWN_STATUS));
      for (String range : allowed.find() ? allowed.group(1).split(",", -1) : new String[0]) {
        String[] ends = range.split("-", -1);
        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
            .forEach(cpus::add);
      }
    }
    return cpus;
  }

  public int count() {
    return cores.size();
  }

  /** The least busy one, which counts as busier until {@link Core#leave}. */
  public synchronized Core take() {
    Core core = Collections.min(cores, Comparator.comparingInt(Core::load));
    core.enter();
    return core;
  }

  @Override
  public void close() {
    cores.forEach(Core::stop);
    cores.forEach(Core::awaitStop);
  }
}
