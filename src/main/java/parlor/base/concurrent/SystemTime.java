package parlor.base.concurrent;

import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import parlor.base.Time;

/** The machine's clock, with one thread for all timers. */
public final class SystemTime implements Time, AutoCloseable {

  private final long origin = System.nanoTime();
  private final ScheduledThreadPoolExecutor timers =
      new ScheduledThreadPoolExecutor(
          1, Threads.named("timer"), new ThreadPoolExecutor.DiscardPolicy());

  public SystemTime() {
    timers.setRemoveOnCancelPolicy(true);
  }

  @Override
  public long now() {
    return (System.nanoTime() - origin) / 1_000_000;
  }

  @Override
  public long date() {
    return System.currentTimeMillis();
  }

  @Override
  public Timer after(Duration delay, Runnable task) {
    Future<?> scheduled = timers.schedule(() -> run(task), delay.toMillis(), TimeUnit.MILLISECONDS);
    return () -> scheduled.cancel(false);
  }

  private static void run(Runnable task) {
    // Made before, since a full heap has no room for it after.
    String failed = "A timer failed";
    try {
      task.run();
    } catch (Throwable failure) {
      Failures.report(failed, failure);
    }
  }

  @Override
  public void close() {
    timers.shutdownNow();
  }
}
