package parlor.base.concurrent;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Runs tasks one at a time and in order, on an executor that it shares. It has no thread. */
public final class Mailbox implements Executor {

  /** After this many tasks the thread is given back, so that a busy owner starves no other. */
  private static final int TASKS_PER_TURN = 32;

  private final Executor executor;

  /**
   * Not a linked queue, whose last node would outlive its task and lengthen the next collection.
   */
  private final Queue<Runnable> tasks = new ArrayDeque<>(2);

  private boolean scheduled;

  public Mailbox(Executor executor) {
    this.executor = executor;
  }

  @Override
  public void execute(Runnable task) {
    if (add(task)) {
      executor.execute(this::drain);
    }
  }

  /** Whether the mailbox was at rest. */
  private synchronized boolean add(Runnable task) {
    tasks.add(task);
    boolean wasAtRest = !scheduled;
    scheduled = true;
    return wasAtRest;
  }

  /** With no task left, the mailbox comes to rest. */
  private synchronized @Nullable Runnable next() {
    scheduled = !tasks.isEmpty();
    return tasks.poll();
  }

  private void drain() {
    for (int done = 0; done < TASKS_PER_TURN; done++) {
      Runnable task = next();
      if (task == null) {
        return;
      }
      try {
        task.run();
      } catch (Throwable failure) {
        Failures.report("A task failed", failure);
      }
    }
    executor.execute(this::drain);
  }
}
