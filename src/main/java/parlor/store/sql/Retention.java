package parlor.store.sql;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import parlor.base.Time;

/** Deletes the unrated matches that have been kept long enough, a few in each commit. */
public final class Retention implements Runnable {
  public static final Duration INTERVAL = Duration.ofMinutes(1);

  /** Few enough that the moves in the same commit hardly wait. */
  private static final int BATCH = 50;

  /** A tournament's match stays until its result has been counted. */
  private static final String DUE =
      "(SELECT id FROM matches WHERE NOT rated AND ended_at < ? AND "
          + SqlArchive.NOT_REPLAYED
          + " AND (NOT scored OR finished <= (SELECT counted FROM arena)) ORDER BY ended_at, id LIMIT "
          + BATCH
          + ")";

  private final StoreWriter writer;
  private final Duration keep;
  private final Time time;
  private final AtomicBoolean running = new AtomicBoolean();

  public Retention(StoreWriter writer, Duration keep, Time time) {
    this.writer = writer;
    this.keep = keep;
    this.time = time;
  }

  @Override
  public void run() {
    if (running.compareAndSet(false, true)) {
      deleteBatch();
    }
  }

  private void deleteBatch() {
    long before = time.date() - keep.toMillis();
    AtomicInteger deleted = new AtomicInteger();
    writer
        .write(
            sql -> {
              sql.run("DELETE FROM match_players WHERE match_id IN " + DUE, before);
              deleted.set(sql.run("DELETE FROM matches WHERE id IN " + DUE, before));
            })
        .whenComplete(
            (done, failure) -> {
              if (failure == null && deleted.get() == BATCH) {
                deleteBatch();
              } else {
                running.set(false);
              }
            });
  }
}
