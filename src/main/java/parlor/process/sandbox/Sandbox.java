package parlor.process.sandbox;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.process.Executables;
import parlor.process.Launcher;
import parlor.process.OutputTail;
import parlor.process.core.Launch;

/**
 * Runs strangers' code under bubblewrap. It sees its own files and a toolchain, has no network, and
 * writes only to a folder in memory that goes with it. For any thread.
 */
public final class Sandbox {
  /** Where the code finds its own files, which it cannot change. */
  public static final String CODE = "/code";

  public static final int MAX_THREADS = 64;
  private static final int MAX_OPEN_FILES = 256;
  private static final String NOBODY = "65534";
  private static final String WORKING_FOLDER = "/tmp/bot";
  private static final long PROBE_SECONDS = 20;

  /** What programs need of the system. The rest of /usr may hold anyone's files. */
  private static final Pattern SYSTEM =
      Pattern.compile(
          "/(usr/(local/)?)?(bin|lib|lib64)|/usr/(local/)?(libexec|include)|/usr/share"
              + "|/etc/(alternatives|ld\\.so\\.cache|java.*)");

  /**
   * What one sandbox holds.
   *
   * @param toolchain the files and folders that it sees besides the system's programs and libraries
   * @param linked the names in {@code code} that its working folder has too
   * @param diskBytes what it can write
   */
  public record Contents(
      Path code, List<String> linked, List<Path> toolchain, long memoryBytes, long diskBytes) {}

  private final String bwrap;
  private final String prlimit;
  private final Path filter;
  private final List<String> system = new ArrayList<>();

  /** There if the server is root, as whom no sandbox may run. */
  private final Optional<String> setpriv;

  /**
   * Tries one out, and refuses with what to install if that fails. It keeps a file in the folder.
   */
  public Sandbox(Path folder) throws IOException, InterruptedException {
    if (!System.getProperty("os.name").equals("Linux")) {
      throw unavailable("it needs Linux, with bubblewrap.");
    }
    bwrap = require("bwrap", "bubblewrap");
    prlimit = require("prlimit", "util-linux");
    require("setsid", "util-linux");
    require("taskset", "util-linux");
    String processor = System.getProperty("os.arch");
    filter =
        Files.write(
            folder.resolve("seccomp"),
            SyscallFilter.forProcessor(processor)
                .orElseThrow(
                    () -> unavailable("it needs x86-64 or 64-bit Arm, not " + processor + ".")));
    boolean isRoot = Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0);
    setpriv = isRoot ? Optional.of(require("setpriv", "util-linux")) : Optional.empty();
    for (String parent : List.of("/", "/usr", "/usr/local", "/etc")) {
      for (String name : requireNonNullElse(new File(parent).list(), new String[0])) {
        addIfSystem(Path.of(parent, name));
      }
    }
    probe(Files.createDirectories(folder.resolve("empty")));
  }

  private static String require(String program, String debianPackage) {
    return Executables.find(program)
        .orElseThrow(
            () ->
                unavailable(
                    program
                        + " is not on the PATH. Install "
                        + debianPackage
                        + ", as with: sudo apt install "
                        + debianPackage))
        .toString();
  }

  private static Refusal unavailable(String why) {
    return new Refusal(
        Code.UNAVAILABLE, "Handed-in code runs only in a sandbox, and there is none: " + why);
  }

  private void addIfSystem(Path path) throws IOException {
    if (SYSTEM.matcher(path.toString()).matches()) {
      Collections.addAll(
          system,
          Files.isSymbolicLink(path) ? "--symlink" : "--ro-bind",
          (Files.isSymbolicLink(path) ? Files.readSymbolicLink(path) : path).toString(),
          path.toString());
    }
  }

  private void probe(Path empty) throws IOException, InterruptedException {
    Contents nothing = new Contents(empty, List.of(), List.of(), 64 << 20, 1 << 20);
    Process probe = Launcher.builder(launch(nothing, List.of("true")).command()).start();
    Launch.release(probe);
    OutputTail errors = new OutputTail(probe.getErrorStream());
    if (!probe.waitFor(PROBE_SECONDS, TimeUnit.SECONDS) || probe.exitValue() != 0) {
      probe.toHandle().destroyForcibly();
      throw unavailable(
          "bubblewrap fails here ("
              + String.join(" ", errors.lines())
              + "). Install bubblewrap 0.7 or later, and allow it user namespaces:"
              + " docs/hosting.md says what systemd, Docker and Ubuntu need.");
    }
  }

  /** Whether every sandbox sees this already. */
  private static boolean isSystem(Path path) {
    return path.getParent() != null
        && (SYSTEM.matcher(path.toString()).matches() || isSystem(path.getParent()));
  }

  public Launch launch(Contents contents, List<String> program) {
    Map<String, String> mounts = new LinkedHashMap<>(Map.of(CODE, contents.code().toString()));
    contents.toolchain().stream()
        .filter(path -> !isSystem(path))
        .map(Path::toString)
        .forEach(path -> mounts.put(path, path));
    // Java passes no open file to a child, and bubblewrap takes its filter as one.
    List<String> command =
        new ArrayList<>(
            List.of("/bin/sh", "-c", "read -r _ && exec \"$@\" 3<\"$0\"", filter.toString()));
    setpriv.ifPresent(found -> dropRoot(command, mounts, found));
    add(
        command,
        bwrap,
        "--unshare-all --unshare-user --die-with-parent --seccomp 3 --hostname sandbox");
    Collections.addAll(command, "--uid", NOBODY, "--gid", NOBODY);
    command.addAll(system);
    add(command, "--proc", "/proc --symlink /proc/self/fd /dev/fd --symlink /tmp /dev/shm");
    List<String> streams = List.of("stdin", "stdout", "stderr");
    streams.forEach(
        name -> add(command, "--symlink", "fd/" + streams.indexOf(name) + " /dev/" + name));
    List.of("null", "random", "urandom")
        .forEach(name -> add(command, "--dev-bind", "/dev/" + name + " /dev/" + name));
    add(
        command,
        "--size",
        contents.diskBytes()
            + " --tmpfs /tmp --dir "
            + WORKING_FOLDER
            + " --chdir "
            + WORKING_FOLDER);
    mounts.forEach((inside, outside) -> Collections.addAll(command, "--ro-bind", outside, inside));
    contents
        .linked()
        .forEach(
            name ->
                Collections.addAll(
                    command, "--symlink", CODE + "/" + name, WORKING_FOLDER + "/" + name));
    add(command, "--remount-ro", "/ --clearenv --setenv HOME /tmp --setenv LANG C.UTF-8");
    add(command, "--setenv", "PATH /usr/local/bin:/usr/bin:/bin --");
    // Java and Node reserve far more than they use, so the address space is left alone. What is in
    // use is measured from outside, and this limit only stops a sudden leap.
    add(
        command,
        prlimit,
        "--core=0 --data="
            + 2 * contents.memoryBytes()
            + " --nproc="
            + MAX_THREADS
            + " --nofile="
            + MAX_OPEN_FILES
            + " --");
    command.addAll(program);
    return new Launch(List.copyOf(command), Path.of("/"), true);
  }

  /**
   * Root's files may lie where nobody else can go. So a first bubblewrap puts those that are needed
   * in reach, and the sandbox is then built from there by a user with no rights. The first has no
   * right to signal that user, so {@code --die-with-parent} alone would leave the sandbox behind.
   */
  private void dropRoot(List<String> command, Map<String, String> mounts, String setprivProgram) {
    add(command, bwrap, "--die-with-parent --dev-bind / / --tmpfs /tmp");
    for (Map.Entry<String, String> mount : mounts.entrySet()) {
      String inReach = "/tmp/" + command.size();
      Collections.addAll(command, "--ro-bind", mount.setValue(inReach), inReach);
    }
    add(command, setprivProgram, "--reuid " + NOBODY + " --regid " + NOBODY + " --clear-groups");
  }

  /** One word as it is, and then fixed ones. */
  private static void add(List<String> command, String first, String words) {
    command.add(first);
    Collections.addAll(command, words.split(" ", -1));
  }
}
