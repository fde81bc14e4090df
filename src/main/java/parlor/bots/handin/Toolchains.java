package parlor.bots.handin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import parlor.process.Executables;
import parlor.process.Launcher;

/**
 * Finds the machine's compilers and interpreters, and what a sandbox must show of them. For any
 * thread.
 */
final class Toolchains {
  private static final long ASK_SECONDS = 30;
  private static final String BASE = "home = ";

  /**
   * These are often a version manager's stand-in, which works only in its owner's home. Each can
   * tell where it really is.
   */
  private static final Map<String, List<String>> WHERE =
      Map.of(
          "python3", List.of("-c", "import sys; print(sys.executable)"),
          "node", List.of("-p", "process.execPath"),
          "rustc", List.of("--print", "sysroot"));

  /** The parts of an installation. The rest of its folder may be anything. */
  private static final List<String> PARTS =
      List.of("bin", "lib", "lib64", "libexec", "include", "conf/security", "pyvenv.cfg");

  private final Path neutralFolder;
  private final Map<String, Optional<Path>> found = new ConcurrentHashMap<>();

  /** A version manager obeys files in the working folder, so they are asked in this one. */
  Toolchains(Path neutralFolder) {
    this.neutralFolder = neutralFolder;
  }

  /** Its real place. It may take a moment the first time. */
  Optional<Path> find(String program) {
    return found.computeIfAbsent(program, this::locate);
  }

  private Optional<Path> locate(String program) {
    Path ownJdk = Path.of(System.getProperty("java.home"), "bin");
    if (List.of("java", "javac").contains(program)) {
      // Both must be of one release.
      return Executables.find(ownJdk.resolve("javac").toString())
          .or(() -> Executables.find("javac"))
          .map(javac -> real(javac).resolveSibling(program));
    }
    return Executables.find(program)
        .flatMap(path -> WHERE.containsKey(program) ? ask(path, program) : Optional.of(path));
  }

  private Optional<Path> ask(Path standIn, String program) {
    List<String> command = new ArrayList<>(List.of(standIn.toString()));
    command.addAll(WHERE.getOrDefault(program, List.of()));
    try {
      Process process =
          Launcher.builder(command)
              .directory(neutralFolder.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      if (!process.waitFor(ASK_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
        process.destroyForcibly();
        return Optional.empty();
      }
      Path place = Path.of(new String(process.getInputStream().readAllBytes(), UTF_8).strip());
      return Optional.of(
          Files.isDirectory(place) ? place.resolve("bin").resolve(standIn.getFileName()) : place);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** Where it is named, where it is, and the Python from which a virtual environment was made. */
  static List<Path> neededBy(Path program) {
    return Stream.concat(Stream.of(program, real(program)), basePython(program).stream())
        .flatMap(Toolchains::installationOf)
        .distinct()
        .toList();
  }

  /** The environment's own may be a copy of it, or lead to it through a linked folder. */
  private static Optional<Path> basePython(Path program) {
    Path settings = requireNonNull(program.getParent()).resolveSibling("pyvenv.cfg");
    try {
      return Files.readAllLines(settings).stream()
          .filter(line -> line.startsWith(BASE))
          .map(line -> Path.of(line.substring(BASE.length()), "python3"))
          .filter(Files::exists)
          .findFirst();
    } catch (IOException noEnvironment) {
      return Optional.empty();
    }
  }

  private static Stream<Path> installationOf(Path program) {
    Path bin = requireNonNull(program.getParent());
    Path home = Path.of(System.getProperty("user.home"));
    return !bin.endsWith("bin") || home.equals(bin.getParent())
        ? Stream.of(program)
        : PARTS.stream().map(bin::resolveSibling).filter(Files::exists);
  }

  private static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
