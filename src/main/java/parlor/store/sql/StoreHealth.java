package parlor.store.sql;

import java.time.Duration;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Time;
import parlor.base.files.FailureCauses;

/** Whether commits work, and so whether players' clocks may run. For any thread. */
final class StoreHealth {
  private static final Logger LOG = LoggerFactory.getLogger(StoreHealth.class);
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(250);

  /** A database that is cut off is silent for a long while before a commit fails. */
  private static final Duration STALL = Duration.ofSeconds(1);

  private final Consumer<Boolean> clocks;
  private volatile boolean healthy = true;
  private boolean running = true;
  private boolean committing;
  private long commitBegan;
  private String lastCause = "";

  StoreHealth(Time time, Consumer<Boolean> clocks) {
    this.clocks = clocks;
    time.every(LOOK_INTERVAL, this::lookForStall);
  }

  boolean isHealthy() {
    return healthy;
  }

  synchronized void commitBegins() {
    committing = true;
    commitBegan = System.nanoTime();
  }

  /** Gives how many nanoseconds it took. */
  synchronized long committed() {
    committing = false;
    if (!healthy) {
      LOG.info("The store can write again, and play goes on");
      healthy = true;
      lastCause = "";
    }
    runClocks(true);
    return System.nanoTime() - commitBegan;
  }

  /** The database is well, but would not take a row. */
  synchronized void refused() {
    committing = false;
    runClocks(healthy);
  }

  synchronized void failed(Exception failure) {
    committing = false;
    String cause = FailureCauses.of(failure);
    if (healthy) {
      LOG.error("The store cannot write, so play stands still: {}", cause);
    } else if (!cause.equals(lastCause)) {
      LOG.warn("The store still cannot write: {}", cause);
    }
    lastCause = cause;
    runClocks(false);
    healthy = false;
  }

  private synchronized void lookForStall() {
    if (committing && System.nanoTime() - commitBegan > STALL.toNanos()) {
      runClocks(false);
    }
  }

  private void runClocks(boolean run) {
    if (running != run) {
      running = run;
      clocks.accept(run);
    }
  }
}
