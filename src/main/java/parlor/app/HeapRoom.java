package parlor.app;

import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.app.GcMonitor.Usage;
import parlor.base.Heap;
import parlor.base.Time;
import parlor.base.concurrent.Failures;

/**
 * Whether the heap has room for more. Counts cannot say so, since a match grows as it is played. It
 * goes by what the JVM's own collections leave, and asks for none, since that would stop all play.
 */
final class HeapRoom {
  private static final Logger LOG = LoggerFactory.getLogger(HeapRoom.class);

  /** With more than this of the old generation alive, nothing new is created. */
  private static final double NEARLY_FULL = 0.7;

  /**
   * Above this G1 marks without a break, and then frees each region that is 15% dead. So what stays
   * above it is nearly full.
   */
  private static final double HIGH = 0.85;

  /** Enough for a marking, and the eight mixed collections that may follow it. */
  static final int HIGH_COLLECTIONS = 16;

  /** With more than this of the heap alive, the next start might not fit. */
  private static final double OVERFULL = 0.8;

  /** Even a full collection may leave so much garbage, to move less (MarkSweepDeadRatio). */
  private static final double DEAD_SPACE = 0.05;

  /** How far below the limit shedding aims, and the rise that calls for more of it at once. */
  private static final double MARGIN = 0.05;

  /**
   * How long a finding holds. A server that refuses work may never collect again, so only new work
   * can show whether there is room.
   */
  static final Duration VALIDITY = Duration.ofMinutes(1);

  static final Duration POLL_INTERVAL = Duration.ofMillis(100);
  static final Duration RETRY_AFTER = Duration.ofSeconds(15);

  private final Time time;
  private volatile long refusesUntil = Long.MIN_VALUE;
  private volatile LongConsumer onOverfull = bytes -> {};
  private boolean hasWarned;
  private int highInARow;
  private long nextShed = Long.MIN_VALUE;
  private double aliveAtShed;

  HeapRoom(Time time, Supplier<List<Usage>> newCollections) {
    this.time = time;
    Failures.prepare();
    time.every(POLL_INTERVAL, () -> newCollections.get().forEach(this::collected));
  }

  boolean isEnough() {
    return time.now() >= refusesUntil;
  }

  /** The listener hears how many bytes too many are alive. */
  void onOverfull(LongConsumer listener) {
    onOverfull = listener;
  }

  private void collected(Usage usage) {
    if (usage.oldShare() <= HIGH) {
      highInARow = 0;
    } else {
      highInARow = usage.isFull() ? HIGH_COLLECTIONS : Math.min(highInARow + 1, HIGH_COLLECTIONS);
    }
    if (usage.oldShare() <= NEARLY_FULL) {
      admit();
    } else if (usage.isFull() || highInARow == HIGH_COLLECTIONS) {
      refuse();
    }
    // An abort cannot be taken back, so no estimate will do.
    if (usage.isFull()) {
      shedIfOverfull(usage.heapShare() - DEAD_SPACE);
    }
  }

  private void admit() {
    refusesUntil = Long.MIN_VALUE;
    if (hasWarned) {
      hasWarned = false;
      LOG.info("The heap has room again");
    }
  }

  private void refuse() {
    boolean wasEnough = isEnough();
    refusesUntil = time.now() + VALIDITY.toMillis();
    if (wasEnough) {
      hasWarned = true;
      LOG.warn("The heap is nearly full, so nothing new is created. Give Java more with -Xmx");
    }
  }

  /** Aborted matches stay in memory for a while, which is no reason to abort more. */
  private void shedIfOverfull(double alive) {
    if (alive > OVERFULL && (time.now() >= nextShed || alive > aliveAtShed + MARGIN)) {
      nextShed = time.now() + VALIDITY.toMillis();
      aliveAtShed = alive;
      onOverfull.accept((long) ((alive - OVERFULL + MARGIN) * Heap.BYTES));
    }
  }
}
