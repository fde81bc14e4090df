package parlor.app;

import static java.util.Objects.requireNonNull;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import parlor.base.Heap;

/** Reads what the JVM's own collections leave in the heap. For one thread. */
final class GcMonitor {
  /**
   * The usage at the end of one collection.
   *
   * @param isFull whether it traced the whole heap. Any other leaves dead objects in the figures
   * @param oldShare the part of the old generation's maximum that is used
   * @param heapShare the same for the whole heap
   */
  record Usage(boolean isFull, double oldShare, double heapShare) {}

  private static final Set<String> FULL =
      Set.of("G1 Old Generation", "MarkSweepCompact", "PS MarkSweep");

  /**
   * Those that free old objects a part at a time; G1 counts its mixed collections as young.
   * Serial's and Parallel's young collections are left out, since they never free one.
   */
  private static final String INCREMENTAL = "G1 Young Generation|.* Cycles";

  private final List<GarbageCollectorMXBean> collectors =
      ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).stream()
          .filter(bean -> FULL.contains(bean.getName()) || bean.getName().matches(INCREMENTAL))
          .toList();
  private final List<MemoryPoolMXBean> pools =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .toList();
  private final Map<String, Long> counts = new HashMap<>();

  /** The last collection of each kind since the previous call, oldest first. */
  List<Usage> poll() {
    record Ended(long millis, Usage usage) {}
    List<Ended> ended = new ArrayList<>();
    for (GarbageCollectorMXBean collector : collectors) {
      String name = collector.getName();
      if (collector.getCollectionCount() > counts.getOrDefault(name, 0L)) {
        GcInfo last = collector.getLastGcInfo();
        if (last != null) {
          counts.put(name, last.getId());
          ended.add(new Ended(last.getEndTime(), usage(FULL.contains(name), last)));
        }
      }
    }
    return ended.stream()
        .sorted(Comparator.comparingLong(Ended::millis))
        .map(Ended::usage)
        .toList();
  }

  /** Not the pools' own collection usage, which G1 does not update while it frees nothing old. */
  private Usage usage(boolean isFull, GcInfo collection) {
    double oldShare = 0;
    long used = 0;
    for (MemoryPoolMXBean pool : pools) {
      MemoryUsage after = requireNonNull(collection.getMemoryUsageAfterGc().get(pool.getName()));
      used += after.getUsed();
      // Eden and the survivor spaces take no threshold.
      if (pool.isUsageThresholdSupported() && after.getMax() > 0) {
        oldShare = Math.max(oldShare, (double) after.getUsed() / after.getMax());
      }
    }
    return new Usage(isFull, oldShare, (double) used / Heap.BYTES);
  }
}
