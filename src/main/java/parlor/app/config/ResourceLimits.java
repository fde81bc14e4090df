package parlor.app.config;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.AddressQuota;
import parlor.base.Heap;
import parlor.net.limits.ConnectionLimits;

/** The limits on totals, shrunk to what this process's heap and file limit can carry. */
public final class ResourceLimits {
  private static final Logger LOG = LoggerFactory.getLogger(ResourceLimits.class);
  private static final int CONNECTION_KIB = 16;
  private static final int MATCH_KIB = 24;
  private static final int HEAP_PER_HELD_BYTE = 8;

  /** For the jar, the database, game programs, and the connections that are being turned away. */
  private static final int OTHER_FILES = 128 + ConnectionLimits.MAX_SPARES;

  private static final int FEWEST_CONNECTIONS = 16;

  /** Ten each for a class of 200, and under half of the work that may wait in a queue. */
  private static final int CONNECTIONS_PER_ADDRESS = 2_000;

  private static final int FILES_FOR_A_CLASS = 4_096;

  private static final String AUTO = "auto";

  private ResourceLimits() {}

  static int connections(Config config) {
    long room = Math.max(FEWEST_CONNECTIONS, files() - OTHER_FILES);
    return (int) Math.min(room, total(config, "limits.connections", CONNECTION_KIB));
  }

  static int connectionsPerAddress(Config config) {
    return perAddress(
        config, "limits.connections-per-address", CONNECTIONS_PER_ADDRESS, connections(config));
  }

  /** What the operator has set, or else the usual number, but no more than half of the total. */
  static int perAddress(Config config, String key, int usual, int total) {
    return config.value(
        key,
        AUTO,
        "a whole number from 1, or " + AUTO,
        text -> {
          int number =
              text.equals(AUTO)
                  ? Math.min(usual, AddressQuota.share(total))
                  : Config.wholeNumber(text);
          Config.require(number >= 1);
          return number;
        });
  }

  public static void warnOfFewFiles(ConnectionLimits.Settings limits) {
    if (files() < FILES_FOR_A_CLASS) {
      LOG.warn(
          "The limit of {} open files leaves {} connections, and {} for one address. A class behind one router needs {} files: raise ulimit -n, or LimitNOFILE",
          files(),
          limits.connections(),
          limits.connectionsPerAddress(),
          FILES_FOR_A_CLASS);
    }
  }

  private static long files() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getMaxFileDescriptorCount()
        : Long.MAX_VALUE;
  }

  static int liveMatches(Config config) {
    return total(config, "limits.live-matches", MATCH_KIB);
  }

  static long heldBytes() {
    return Heap.BYTES / HEAP_PER_HELD_BYTE;
  }

  private static int total(Config config, String key, int kibibytesEach) {
    return Heap.fit(config.number(key, 50_000, 1, Integer.MAX_VALUE), kibibytesEach);
  }
}
