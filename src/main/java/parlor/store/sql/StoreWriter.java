package parlor.store.sql;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.Threads;

/**
 * The one thread that writes. It commits whatever has queued, so one commit serves all who wait.
 * Futures complete on this thread, in the order of their writes.
 */
public final class StoreWriter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StoreWriter.class);
  private static final int MAX_WAITING = 200_000;
  private static final int MAX_BATCH = 2_048;
  private static final int ENOUGH_BATCH = 64;
  private static final long GATHER_NANOS_PER_JOB = 500_000;
  private static final long MAX_GATHER_NANOS = 2_000_000;
  private static final long PROBE_MILLIS = 250;

  /** Larger than a move, so that a disk with a few bytes to spare does not pass for healthy. */
  private static final int PROBE_BYTES = 64 * 1024;

  /** Statements that succeed or fail together. They may be run again after a rollback. */
  public interface Work {
    void run(Statements sql) throws SQLException;

    /** Called on the writer's thread once they are durable. */
    default void committed() {}
  }

  private record Job(Work work, CompletableFuture<Void> done) {}

  private final Statements sql;
  private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>(MAX_WAITING);
  private final Thread thread = Threads.named("store-writer").newThread(this::run);
  private final Consumer<Boolean> onHealth;
  private volatile boolean healthy = true;
  private volatile boolean closing;
  private volatile LongConsumer onCommit = nanos -> {};

  public StoreWriter(Connection connection, Consumer<Boolean> onHealth) {
    sql = new Statements(connection);
    this.onHealth = onHealth;
    thread.start();
  }

  public CompletableFuture<Void> write(Work work) {
    Job job = new Job(work, new CompletableFuture<>());
    return !closing && jobs.offer(job) ? job.done() : failedFuture(unavailable());
  }

  public void onCommit(LongConsumer listener) {
    onCommit = listener;
  }

  public boolean isHealthy() {
    return healthy;
  }

  private void run() {
    List<Job> batch = new ArrayList<>();
    try (sql) {
      while (!closing || !jobs.isEmpty()) {
        Job first = healthy ? jobs.take() : jobs.poll(PROBE_MILLIS, TimeUnit.MILLISECONDS);
        batch.add(first == null ? new Job(StoreWriter::probe, new CompletableFuture<>()) : first);
        jobs.drainTo(batch, MAX_BATCH);
        commit(batch);
        gather(batch.size());
        batch.clear();
      }
    } catch (SQLException e) {
      LOG.error("The store did not close cleanly", e);
    } catch (Throwable failure) {
      // What was in hand may or may not be committed, and only a new start can tell.
      Failures.exit("The store's writer failed", failure);
    }
  }

  /**
   * A commit costs as much CPU as dozens of its rows, so when writers are many, more are let queue.
   * A lone writer never waits, and nor does a queue that is long already.
   */
  private void gather(int lastBatch) {
    if (jobs.size() < ENOUGH_BATCH) {
      LockSupport.parkNanos(Math.min(MAX_GATHER_NANOS, (lastBatch - 1) * GATHER_NANOS_PER_JOB));
    }
  }

  private static void probe(Statements sql) throws SQLException {
    byte[] padding = new byte[PROBE_BYTES];
    ThreadLocalRandom.current().nextBytes(padding);
    sql.run("UPDATE probe SET padding = ?", (Object) padding);
  }

  private void commit(List<Job> batch) {
    long began = System.nanoTime();
    try {
      sql.run("BEGIN IMMEDIATE");
      for (Job job : batch) {
        job.work().run(sql);
      }
      sql.run("COMMIT");
    } catch (SQLException | RuntimeException failure) {
      rollBack();
      failed(batch, failure);
      return;
    }
    onCommit.accept(System.nanoTime() - began);
    if (!healthy) {
      LOG.info("The store can write again, and play goes on");
      setHealthy(true);
    }
    for (Job job : batch) {
      job.work().committed();
      job.done().complete(null);
    }
  }

  private void failed(List<Job> batch, Exception failure) {
    if (isOutage(failure)) {
      if (healthy) {
        LOG.error("The store cannot write, so play stands still: {}", failure.getMessage());
        setHealthy(false);
      }
    } else if (batch.size() > 1) {
      // One job's bad row must fail no other job.
      batch.forEach(job -> commit(List.of(job)));
      return;
    } else {
      LOG.error("The store refused a write: {}", failure.toString());
    }
    batch.forEach(job -> job.done().completeExceptionally(unavailable()));
  }

  private static boolean isOutage(Exception failure) {
    return failure instanceof SQLException cause
        && cause.getErrorCode() != SQLiteErrorCode.SQLITE_CONSTRAINT.code
        && cause.getErrorCode() != SQLiteErrorCode.SQLITE_TOOBIG.code;
  }

  private void rollBack() {
    try {
      sql.run("ROLLBACK");
    } catch (SQLException e) {
      LOG.debug("SQLite had rolled back by itself", e);
    }
  }

  private void setHealthy(boolean now) {
    healthy = now;
    onHealth.accept(now);
  }

  private static Refusal unavailable() {
    return new Refusal(
        Code.UNAVAILABLE,
        "The server cannot store anything just now, so this did nothing. Try again.");
  }

  /** Commits what is waiting, and refuses what comes later. */
  @Override
  public void close() {
    closing = true;
    jobs.offer(new Job(statements -> {}, new CompletableFuture<>()));
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
