package parlor.app;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Java 17 drops {@code System.gc()} in silence while any thread compresses, so it is asked again.
 */
final class FullCollection {
  private static final int MAX_TRIES = 1_000;

  private FullCollection() {}

  /** False if none ran, as when the JVM was told to ignore such requests. */
  static boolean run() {
    long before = count();
    for (int tries = 0; tries < MAX_TRIES && count() == before; tries++) {
      System.gc();
    }
    return count() > before;
  }

  private static long count() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> collector.getName().matches(".*(Old|MarkSweep|Cycles|Concurrent).*"))
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }
}
