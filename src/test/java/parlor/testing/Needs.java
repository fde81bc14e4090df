package parlor.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import parlor.process.Executables;

/** What a test needs beyond a JDK. Without it the test skips, or fails when {@code CI=true}. */
public final class Needs {
  private Needs() {}

  /** A file of the outside test data, which is kept in {@code ../shared}. */
  public static Path sharedFile(String name) {
    Path file = Path.of("..", "shared", name);
    require(Files.exists(file), file + " is not there");
    return file;
  }

  /** The path of a program on the PATH. */
  public static Path program(String name) {
    Optional<Path> found = Executables.find(name);
    require(found.isPresent(), name + " is not on the PATH");
    return found.orElseThrow();
  }

  /** Bubblewrap, where it may make its namespaces. */
  public static void sandbox() {
    try {
      Process probe =
          new ProcessBuilder(
                  program("bwrap").toString(),
                  "--unshare-all",
                  "--ro-bind",
                  "/",
                  "/",
                  "--proc",
                  "/proc",
                  "--size",
                  "4096",
                  "--tmpfs",
                  "/tmp",
                  "true")
              .start();
      require(probe.onExit().join().exitValue() == 0, "bubblewrap does not work here");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void require(boolean met, String reason) {
    if (!met && "true".equals(System.getenv("CI"))) {
      throw new AssertionError(reason);
    }
    Assumptions.assumeTrue(met, reason);
  }
}
