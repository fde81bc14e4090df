package parlor.net.http;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.xnio.XnioExecutor;
import parlor.net.limits.ConnectionBudget;

/**
 * What a connection waits for, and until when. Each request moves it, so its timer is left to ring
 * early rather than set anew. For the connection's loop.
 */
final class Deadline {
  private final ConnectionBudget budget;
  private XnioExecutor.@Nullable Key timer;
  private @Nullable Runnable onDue;
  private long ringsAt;
  private long dueAt;
  private boolean ended;

  Deadline(ConnectionBudget budget) {
    this.budget = budget;
  }

  /** In place of what was due before. */
  void set(Duration wait, Runnable task) {
    if (ended) {
      return;
    }
    onDue = task;
    dueAt = now() + wait.toMillis();
    if (timer == null || dueAt < ringsAt) {
      wind();
    }
  }

  void clear() {
    onDue = null;
  }

  /** Nothing is due ever again, and no timer keeps the connection in memory. */
  void end() {
    ended = true;
    clear();
    stop();
  }

  private void wind() {
    stop();
    ringsAt = dueAt;
    timer = budget.after(Duration.ofMillis(Math.max(1, dueAt - now())), this::ring);
  }

  private void stop() {
    if (timer != null) {
      timer.remove();
      timer = null;
    }
  }

  private void ring() {
    timer = null;
    Runnable task = onDue;
    if (task != null && now() < dueAt) {
      wind();
    } else if (task != null) {
      clear();
      task.run();
    }
  }

  private static long now() {
    return System.nanoTime() / 1_000_000;
  }
}
