package parlor.process.core;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import parlor.process.Executables;

/** The cores that bots and their compilers take turns on. For any thread. */
public final class Cores implements AutoCloseable {
  private static final Path OWN_STATUS = Path.of("/proc/self/status");
  private static final Pattern ALLOWED = Pattern.compile("Cpus_allowed_list:\\s*(\\S+)");

  private final List<Core> cores;

  /** At most so many, and no more than this process may use. */
  public Cores(int wanted) {
    List<List<String>> confinements = confinements();
    // Another server on this machine should not favour the same ones.
    Collections.shuffle(confinements);
    cores =
        IntStream.range(0, Math.min(wanted, Runtime.getRuntime().availableProcessors()))
            .mapToObj(at -> new Core(at < confinements.size() ? confinements.get(at) : List.of()))
            .toList();
  }

  /** For each CPU, the words that hold a command to it. Only Linux has any. */
  private static List<List<String>> confinements() {
    // In a session of its own a command is one group, and out of the reach of the terminal.
    Optional<String> setsid = Executables.find("setsid").map(Path::toString);
    Optional<String> taskset = Executables.find("taskset").map(Path::toString);
    Matcher allowed = ALLOWED.matcher(ProcessUsage.read(OWN_STATUS));
    List<List<String>> all = new ArrayList<>();
    if (setsid.isPresent() && taskset.isPresent() && allowed.find()) {
      for (String range : allowed.group(1).split(",", -1)) {
        String[] ends = range.split("-", -1);
        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
            .forEach(cpu -> all.add(List.of(setsid.get(), taskset.get(), "-c", "" + cpu)));
      }
    }
    return all;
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
