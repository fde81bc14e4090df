package parlor.base.concurrent;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import parlor.base.Time;

/** Things that each fall due the same time after they were added, on one timer. For one loop. */
public final class Deadlines<T> {
  private final Duration wait;
  private final Time time;
  private final Executor loop;
  private final Consumer<T> onDue;
  private final Map<T, Long> dueAt = new LinkedHashMap<>();
  private boolean timerSet;

  public Deadlines(Duration wait, Time time, Executor loop, Consumer<T> onDue) {
    this.wait = wait;
    this.time = time;
    this.loop = loop;
    this.onDue = onDue;
  }

  public void add(T item) {
    dueAt.put(item, time.now() + wait.toMillis());
    if (!timerSet) {
      setTimer(wait);
    }
  }

  public boolean remove(T item) {
    return dueAt.remove(item) != null;
  }

  /** Those that wait, the next one first. */
  public Set<T> items() {
    return dueAt.keySet();
  }

  private void setTimer(Duration delay) {
    timerSet = true;
    time.after(delay, () -> loop.execute(this::ring));
  }

  private void ring() {
    long now = time.now();
    while (!dueAt.isEmpty()) {
      Map.Entry<T, Long> first = dueAt.entrySet().iterator().next();
      if (first.getValue() > now) {
        setTimer(Duration.ofMillis(Math.max(0, first.getValue() - time.now())));
        return;
      }
      T item = first.getKey();
      dueAt.remove(item);
      onDue.accept(item);
    }
    timerSet = false;
  }
}
