package parlor.app;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Heap;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.SystemTime;

/**
 * Whether the heap has room for more. Counts cannot say so, since a match grows as it is played.
 * Only a collection tells garbage from what is kept, so one is asked for when the heap looks full.
 */
final class HeapRoom implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HeapRoom.class);

  /** Below this G1 clears garbage by itself, with no long pause. */
  private static final double LOOKS_FULL = 0.85;

  private static final double IS_FULL = 0.7;

  /** With more than this alive, the next start might not fit, and there is no time to wait. */
  private static final double OVERFULL = 0.8;

  /** While it is short of room, such a rise since the last collection calls for another. */
  private static final double RISE = 0.05;

  private static final Duration LOOK_INTERVAL = Duration.ofMillis(100);
  static final Duration RECOVERY_INTERVAL = Duration.ofSeconds(15);

  /** Only the pool of old objects takes a threshold. */
  private final List<MemoryPoolMXBean> oldObjects =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  /** The heap fills in real time, whichever clock the games run on. */
  private final SystemTime time = new SystemTime();

  private volatile boolean enough = true;
  private volatile LongConsumer onOverfull = bytes -> {};
  private double lastShare;
  private long nextCollection;

  HeapRoom() {
    Failures.prepare();
    time.after(LOOK_INTERVAL, this::look);
  }

  boolean isEnough() {
    return enough;
  }

  /** The listener hears how many bytes too many are alive. */
  void onOverfull(LongConsumer listener) {
    onOverfull = listener;
  }

  private void look() {
    time.after(LOOK_INTERVAL, this::look);
    if (enough
        ? share() > LOOKS_FULL
        : time.now() >= nextCollection || share() > Math.max(LOOKS_FULL, lastShare + RISE)) {
      collect();
    }
  }

  private void collect() {
    boolean isAllAlive = FullCollection.run();
    lastShare = share();
    nextCollection = time.now() + RECOVERY_INTERVAL.toMillis();
    boolean now = lastShare <= IS_FULL;
    if (enough && !now) {
      LOG.warn("The heap is nearly full, so nothing new is created. Give Java more with -Xmx");
    } else if (now && !enough) {
      LOG.info("The heap has room again");
    }
    enough = now;
    if (isAllAlive && lastShare > OVERFULL) {
      onOverfull.accept((long) ((lastShare - OVERFULL + RISE) * Heap.BYTES));
    }
  }

  private double share() {
    return oldObjects.stream()
        .map(MemoryPoolMXBean::getUsage)
        .mapToDouble(HeapRoom::share)
        .max()
        .orElse(0);
  }

  private static double share(MemoryUsage usage) {
    return (double) usage.getUsed() / usage.getMax();
  }

  @Override
  public void close() {
    time.close();
  }
}
