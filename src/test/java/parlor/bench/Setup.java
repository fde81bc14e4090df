package parlor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import parlor.testing.PostgresCluster;

/**
 * What every workload is given.
 *
 * @param scratch a folder for the servers' files, deleted when the workload ends
 * @param rounds how many are measured, after one that is thrown away
 * @param jvmFlags for Parlor, when it is being profiled
 */
record Setup(Path jar, Path scratch, int rounds, Duration soak, List<String> jvmFlags) {
  /** What a server keeps for its jar, its database and its listeners. */
  private static final int RESERVED_FILES = 500;

  Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "server");
  }

  /** With its default settings, on the same disk. */
  PostgresCluster newPostgres() throws IOException {
    if (PostgresCluster.programs().isEmpty()) {
      throw new Missing("PostgreSQL", "apt-get install postgresql");
    }
    // For root, PostgreSQL runs as another user.
    Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwx--x--x"));
    return PostgresCluster.createIn(scratch);
  }

  /** How many sockets the file limit allows one process. */
  static int sockets() {
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return (int) Math.min(Integer.MAX_VALUE, system.getMaxFileDescriptorCount()) - RESERVED_FILES;
  }

  static String resource(String name) throws IOException {
    try (InputStream text = Setup.class.getResourceAsStream(name)) {
      return new String(text.readAllBytes(), UTF_8);
    }
  }
}
