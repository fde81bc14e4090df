package parlor.store.sql;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import parlor.base.Time;

/** Deletes the unrated matches that have been kept long enough, a few in each commit. */
public final class Retention implements Runnable {
  public static final Duration INTERVAL = Duration.ofMinutes(1);

  /** Few enough that the moves in the same commit hardly wait. */
  private static final int BATCH = 50;

  /** A tournament's match stays until its result has been counted. */
  private static final String DUE =
      "SELECT id FROM matches WHERE NOT rated AND ended_at < ? AND "
          + SqlArchive.NOT_REPLAYED
          + " AND (NOT scored OR finished <= (SELECT counted FROM arena)) ORDER BY ended_at, id LIMIT "
          + BATCH;

  private final StoreWriter writer;
  private final StoreReaders readers;
  private final Duration keep;
  private final Time time;
  private final AtomicBoolean running = new AtomicBoolean();

  public Retention(StoreWriter writer, StoreReaders readers, Duration keep, Time time) {
    this.writer = writer;
    this.readers = readers;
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
    readers
        .read(handle -> handle.select(DUE, before).mapTo(Long.class).list())
        .thenCompose(due -> due.isEmpty() ? completedFuture(0) : delete(due))
        .whenComplete(
            (found, failure) -> {
              if (failure == null && found == BATCH) {
                deleteBatch();
              } else {
                running.set(false);
              }
            });
  }

  private CompletableFuture<Integer> delete(List<Long> due) {
    SqlDialect dialect = readers.dialect();
    Object ids = dialect.list(due.stream().mapToLong(Long::longValue).toArray());
    return writer
        .write(sql -> SqlArchive.delete(sql, dialect, "id" + dialect.inList(), ids))
        .thenApply(done -> due.size());
  }
}
