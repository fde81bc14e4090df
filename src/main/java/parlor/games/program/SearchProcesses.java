package parlor.games.program;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import parlor.base.Time;

/**
 * A game's search processes. One starts when none is free, so there are no more than threads that
 * take them, and all end when searches have paused for a while. Thread-safe.
 */
final class SearchProcesses implements AutoCloseable {
  static final Duration IDLE_LIMIT = Duration.ofMinutes(1);

  private final Supplier<SearchProcess> start;
  private final Deque<SearchProcess> free = new ArrayDeque<>();
  private final Set<SearchProcess> taken = new HashSet<>();
  private final Time time;
  private final Time.Timer sweeps;
  private long usedAt;
  private boolean closed;

  SearchProcesses(Supplier<SearchProcess> start, Time time, Executor executor) {
    this.start = start;
    this.time = time;
    sweeps = time.every(IDLE_LIMIT, () -> executor.execute(this::endIdle));
  }

  /** It may have yet to start. Its taker gives it back or discards it. */
  synchronized SearchProcess take() throws InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
    SearchProcess process = free.isEmpty() ? start.get() : free.pop();
    taken.add(process);
    return process;
  }

  void giveBack(SearchProcess process) {
    synchronized (this) {
      usedAt = time.now();
      if (taken.remove(process)) {
        free.push(process);
        return;
      }
    }
    process.close();
  }

  void discard(SearchProcess process) {
    synchronized (this) {
      taken.remove(process);
    }
    process.close();
  }

  private void endIdle() {
    synchronized (this) {
      if (time.now() - usedAt < IDLE_LIMIT.toMillis()) {
        return;
      }
    }
    endFree();
  }

  private void endFree() {
    List<SearchProcess> ending;
    synchronized (this) {
      ending = List.copyOf(free);
      free.clear();
    }
    ending.forEach(SearchProcess::close);
  }

  /** None of those that run now is used again. */
  void renew() {
    synchronized (this) {
      taken.clear();
    }
    endFree();
  }

  @Override
  public void close() {
    sweeps.cancel();
    synchronized (this) {
      closed = true;
      free.addAll(taken);
    }
    renew();
  }
}
