package parlor.contest.server;

import org.jspecify.annotations.Nullable;

/** What one bot has done at the bot API. For any thread. */
public final class BotActivity {
  /** A bot that lists its games may be about to open its stream, and must not miss their start. */
  private static final long STREAM_WAIT_MILLIS = 2_000;

  private volatile long readyAt = Long.MAX_VALUE;
  private volatile @Nullable String lastRefusal;

  synchronized void listened(long now) {
    readyAt = Math.min(readyAt, now);
  }

  void polled(long now) {
    listened(now + STREAM_WAIT_MILLIS);
  }

  /** Whether it would hear of a game that began now. */
  public boolean isReady(long now) {
    return now >= readyAt;
  }

  void refused(String why) {

    lastRefusal = why;
  }

  public @Nullable String lastRefusal() {
    return lastRefusal;
  }
}
