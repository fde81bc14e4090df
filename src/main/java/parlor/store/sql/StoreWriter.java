package parlor.store.sql;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.sql.SQLException;
import java.time.Duration;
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
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.Threads;
import parlor.base.files.FailureCauses;
import parlor.store.sql.Committer.Work;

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

  private static final Work NOTHING = sql -> {};

  private record Job(Work work, CompletableFuture<Void> done) {
    Job(Work work) {
      this(work, new CompletableFuture<>());
    }
  }

  private final Committer committer;
  private final long idleMillis;
  private final StoreHealth health;
  private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>(MAX_WAITING);
  private final Thread thread = Threads.named("store-writer").newThread(this::run);
  private volatile boolean inDoubt;
  private volatile boolean closing;
  private volatile LongConsumer onCommit = nanos -> {};

  /** {@code clocks} hears, on any thread, when players' clocks must stop and may run again. */
  public StoreWriter(Committer committer, Time time, Consumer<Boolean> clocks) {
    this.committer = committer;
    idleMillis = committer.heartbeat().map(Duration::toMillis).orElse(Long.MAX_VALUE);
    health = new StoreHealth(time, clocks);
    thread.start();
  }

  /** The future fails only if nothing was written. While that is not known, it waits. */
  public CompletableFuture<Void> write(Work work) {
    Job job = new Job(work);
    return !closing && !inDoubt && jobs.offer(job) ? job.done() : failedFuture(unavailable());
  }

  public void onCommit(LongConsumer listener) {
    onCommit = listener;
  }

  public boolean isHealthy() {
    return health.isHealthy();
  }

  private void run() {
    List<Job> batch = new ArrayList<>();
    try (committer) {
      while (!closing || !jobs.isEmpty()) {
        Job first = jobs.poll(isHealthy() ? idleMillis : PROBE_MILLIS, TimeUnit.MILLISECONDS);
        batch.add(first != null ? first : new Job(isHealthy() ? NOTHING : StoreWriter::probe));
        jobs.drainTo(batch, MAX_BATCH);
        commit(batch);
        gather(batch.size());
        batch.clear();
      }
    } catch (SQLException e) {
      LOG.warn("The store did not close cleanly: {}", FailureCauses.of(e));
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
    if (inDoubt) {
      refuse(batch);
      return;
    }
    health.commitBegins();
    try {
      committer.commit(
          sql -> {
            for (Job job : batch) {
              job.work().run(sql);
            }
          });
    } catch (Committer.UnknownOutcome lost) {
      health.failed(lost);
      findOut(batch, lost.inquiry());
      return;
    } catch (SQLException | RuntimeException failure) {
      failed(batch, failure);
      return;
    }
    onCommit.accept(health.committed());
    acknowledge(batch);
  }

  /** If the server stops first, the batch gets no answer, as in a crash. */
  private void findOut(List<Job> batch, Committer.Inquiry inquiry) {
    inDoubt = true;
    do {
      for (Job behind = jobs.poll(); behind != null; behind = jobs.poll()) {
        refuse(List.of(behind));
      }
      try {
        boolean committed = inquiry.wasCommitted();
        inDoubt = false;
        health.committed();
        if (committed) {
          acknowledge(batch);
        } else {
          refuse(batch);
        }
        return;
      } catch (SQLException away) {
        health.failed(away);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PROBE_MILLIS));
      }
    } while (!closing);
  }

  private void failed(List<Job> batch, Exception failure) {
    if (failure instanceof SQLException cause && !committer.isBadRow(cause)) {
      health.failed(failure);
    } else if (batch.size() > 1) {
      // One job's bad row must fail no other job.
      batch.forEach(job -> commit(List.of(job)));
      return;
    } else {
      health.refused();
      LOG.error("The store refused a write: {}", failure.toString());
    }
    refuse(batch);
  }

  private static void acknowledge(List<Job> batch) {
    for (Job job : batch) {
      job.work().committed();
      job.done().complete(null);
    }
  }

  private static void refuse(List<Job> batch) {
    batch.forEach(job -> job.done().completeExceptionally(unavailable()));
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
    jobs.offer(new Job(NOTHING));
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
