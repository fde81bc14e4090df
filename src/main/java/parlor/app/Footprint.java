package parlor.app;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/**
 * Keeps a small server small. Left to itself, the JVM grows its heap towards a quarter of the
 * machine's memory just to collect less often, and keeps it. A JVM that was told how to size its
 * heap is left alone. For the JVM's notification thread.
 */
public final class Footprint {
  private static final long SMALL_HEAP = 288 << 20;
  private static final long SHRUNK_HEAP = 240 << 20;

  /** With more than this in it, a heap needs its size, and a full collection would take long. */
  private static final long LITTLE = 80 << 20;

  private static final long WORTH_A_PAUSE = 32 << 20;

  private static final Duration IDLE = Duration.ofSeconds(30);

  /** Shorter than that, since keep-alives alone fill the heap of a server with many spectators. */
  private static final Duration QUIET = Duration.ofSeconds(20);

  private static final int FREE_PERCENT_WHEN_IDLE = 30;
  private static final int FREE_PERCENT_WHEN_BUSY = 70;
  private static final String MIN_FREE = "MinHeapFreeRatio";
  private static final String MAX_FREE = "MaxHeapFreeRatio";

  private final HotSpotDiagnosticMXBean jvm =
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
  private long allowed = SMALL_HEAP;
  private long rested;
  private long lastCollectionMillis;

  private Footprint() {}

  /** Call it once, when the server has started. */
  public static void keepSmall() {
    Footprint footprint = new Footprint();
    if (Stream.of("MaxHeapSize", "InitialHeapSize", MIN_FREE, MAX_FREE)
        .allMatch(footprint::isJvmsChoice)) {
      footprint.begin();
    }
  }

  private boolean isJvmsChoice(String option) {
    VMOption.Origin origin = jvm.getVMOption(option).getOrigin();
    return origin == VMOption.Origin.ERGONOMIC || origin == VMOption.Origin.DEFAULT;
  }

  private void begin() {
    jvm.setVMOption("G1PeriodicGCInterval", Long.toString(IDLE.toMillis()));
    jvm.setVMOption(MIN_FREE, Integer.toString(FREE_PERCENT_WHEN_IDLE));
    if (heap().getUsed() < LITTLE) {
      FullCollection.run();
    }
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      ((NotificationEmitter) collector)
          .addNotificationListener((notice, unused) -> collected(notice), null, null);
    }
  }

  private void collected(Notification notice) {
    GcInfo collection =
        GarbageCollectionNotificationInfo.from((CompositeData) notice.getUserData()).getGcInfo();
    long sinceLast = collection.getStartTime() - lastCollectionMillis;
    lastCollectionMillis = collection.getStartTime();
    if (sinceLast >= QUIET.toMillis()) {
      rest();
      return;
    }
    MemoryUsage heap = heap();
    if (heap.getCommitted() > allowed && heap.getUsed() < LITTLE) {
      // A heap that shrinks too far is collected so often that it grows again at once.
      leaveFree(99 - 100 * heap.getUsed() / SHRUNK_HEAP);
      FullCollection.run();
      // What this collection could not give back, the next could not either.
      allowed = Math.max(SMALL_HEAP, heap().getCommitted());
    }
    leaveFree(FREE_PERCENT_WHEN_BUSY);
  }

  /** Only a marking or a full collection shrinks the heap, and a quiet server may get neither. */
  private void rest() {
    leaveFree(FREE_PERCENT_WHEN_IDLE);
    MemoryUsage heap = heap();
    if (heap.getCommitted() > rested + WORTH_A_PAUSE && heap.getUsed() < LITTLE) {
      FullCollection.run();
      rested = heap().getCommitted();
    }
  }

  private void leaveFree(long percent) {
    jvm.setVMOption(MAX_FREE, Long.toString(percent));
  }

  private static MemoryUsage heap() {
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
  }
}
