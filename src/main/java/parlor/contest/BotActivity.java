package parlor.contest;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What one bot has done at the bot API. For any thread. */
final class BotActivity {
  /** A bot that lists its games may be about to open its stream, and must not miss their start. */
  private static final long STREAM_WAIT_MILLIS = 2_000;

  private final AtomicInteger refusals = new AtomicInteger();
  private volatile long readyAt = Long.MAX_VALUE;
  private volatile @Nullable String lastRefusal;

  synchronized void listened(long now) {
    readyAt = Math.min(readyAt, now);
  }

  void polled(long now) {
    listened(now + STREAM_WAIT_MILLIS);
  }

  /** Whether it would hear of a game that began now. */
  boolean isReady(long now) {
    return now >= readyAt;
  }

  void refused(String why) {
    refusals.incrementAndGet();
    lastRefusal = why;
  }

  int refusals() {
    return refusals.get();
  }

  @Nullable String lastRefusal() {
    return lastRefusal;
  }
}
