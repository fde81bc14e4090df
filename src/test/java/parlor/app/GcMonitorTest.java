package parlor.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.app.GcMonitor.Usage;
import parlor.base.Heap;

/** Each collector runs in a JVM of its own. */
class GcMonitorTest {
  @ParameterizedTest
  @ValueSource(strings = {"G1", "Serial", "Parallel"})
  void itTellsAFullCollectionFromOneThatLeavesGarbage(String collector) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+Use" + collector + "GC",
                "-Xms128m",
                "-Xmx128m",
                "-cp",
                System.getProperty("java.class.path"),
                Probe.class.getName(),
                collector)
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  static final class Probe {
    private static final int PIECE_BYTES = 8 * 1024;

    /** Too little for G1 to start marking. */
    private static final double SHARE = 0.3;

    private static final List<byte[]> KEPT = new ArrayList<>();

    private Probe() {}

    private static Usage afterFullCollection(GcMonitor monitor) {
      System.gc();
      List<Usage> collections = monitor.poll();
      Usage last = collections.get(collections.size() - 1);
      assertThat(last.isFull()).isTrue();
      // The assertions allocate, so a young collection may have followed.
      assertThat(monitor.poll()).noneMatch(Usage::isFull);
      return last;
    }

    /** By the count: a weak reference that a young collection promotes is never cleared by one. */
    private static void allocateUntilCollected() {
      for (long before = collections(); collections() == before; KEPT.clear()) {
        KEPT.add(new byte[PIECE_BYTES]);
      }
    }

    private static long collections() {
      return ManagementFactory.getGarbageCollectorMXBeans().stream()
          .mapToLong(GarbageCollectorMXBean::getCollectionCount)
          .sum();
    }

    public static void main(String[] args) {
      boolean isG1 = args[0].equals("G1");
      GcMonitor monitor = new GcMonitor();
      while ((long) KEPT.size() * PIECE_BYTES < SHARE * Heap.BYTES) {
        KEPT.add(new byte[PIECE_BYTES]);
      }
      Usage alive = afterFullCollection(monitor);
      assertThat(alive.heapShare()).isBetween(SHARE, SHARE + 0.1);
      assertThat(alive.oldShare()).isGreaterThan(isG1 ? SHARE : 1.4 * SHARE);

      KEPT.clear();
      allocateUntilCollected();
      assertThat(monitor.poll())
          .hasSize(isG1 ? 1 : 0)
          .allMatch(dead -> !dead.isFull() && dead.oldShare() > SHARE);

      assertThat(afterFullCollection(monitor).heapShare()).isLessThan(0.1);
    }
  }
}
