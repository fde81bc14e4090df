package parlor.base.concurrent;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;

/** Threads for slow work that clients ask for, which is refused once too much is waiting. */
public final class BoundedPool implements Executor, AutoCloseable {
  static final int MAX_WAITING = 4_096;

  private final ThreadPoolExecutor pool;

  public BoundedPool(String name, int threads) {
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MAX_WAITING),
            Threads.named(name));
  }

  /** Throws a {@link Refusal} if too much is waiting. */
  @Override
  public void execute(Runnable work) {
    try {
      pool.execute(work);
    } catch (RejectedExecutionException e) {
      throw Limit.WAITING_WORK.refusal(Code.UNAVAILABLE, "The server is too busy. Try again.");
    }
  }

  public <T> CompletableFuture<T> supply(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, this);
    } catch (Refusal tooBusy) {
      return failedFuture(tooBusy);
    }
  }

  /** Drops what waits, and gives what has begun a moment to end. */
  @Override
  public void close() {
    pool.shutdownNow();
    try {
      pool.awaitTermination(500, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
