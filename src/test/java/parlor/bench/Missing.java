package parlor.bench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Something that a workload needs is not installed. The other workloads still run. */
final class Missing extends RuntimeException {
  private static final long serialVersionUID = 1;

  Missing(String what, String remedy) {
    super(what + " is missing. To get it: " + remedy);
  }

  static Path unless(Path file, String what, String remedy) {
    if (Files.notExists(file)) {
      throw new Missing(what, remedy);
    }
    return file;
  }

  static String node() {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, "node"))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new Missing("Node", "apt-get install nodejs npm"))
        .toString();
  }

  /** A file that is not the project's own, and so is kept beside it. */
  static Path sharedFile(String name) {
    Path file = Path.of("..", "shared", name);
    return unless(file, file.getFileName().toString(), "put it at " + file);
  }
}
