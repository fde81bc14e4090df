package parlor.process.core;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The order in which a core takes its jobs. For any thread. */
final class JobQueue {
  /** People could otherwise keep all other matches waiting for ever. */
  private static final long MAX_PEOPLE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private record Queued(long place, Core.Job job) {}

  private final LongSupplier nanos;
  private final Queue<Core.Job> chores = new ArrayDeque<>();
  private final Queue<Core.Job> forPeople = new ArrayDeque<>();
  private final Queue<Queued> others = new PriorityQueue<>(Comparator.comparingLong(Queued::place));

  /** Since when the first of the others has been passed over. */
  private long passedOverSince;

  JobQueue(LongSupplier nanos) {
    this.nanos = nanos;
  }

  synchronized void addChore(Core.Job job) {
    chores.add(job);
    notifyAll();
  }

  synchronized void addForPerson(Core.Job job) {
    forPeople.add(job);
    notifyAll();
  }

  /** It passes those that came up to so much earlier. */
  synchronized void add(Duration headStart, Core.Job job) {
    if (others.isEmpty()) {
      passedOverSince = nanos.getAsLong();
    }
    others.add(new Queued(nanos.getAsLong() - headStart.toNanos(), job));
    notifyAll();
  }

  synchronized Core.Job take() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    while (chores.isEmpty() && forPeople.isEmpty() && others.isEmpty()) {
      wait();
    }
    if (!chores.isEmpty()) {
      return chores.remove();
    }
    if (others.isEmpty()
        || (!forPeople.isEmpty() && nanos.getAsLong() - passedOverSince < MAX_PEOPLE_NANOS)) {
      return forPeople.remove();
    }
    passedOverSince = nanos.getAsLong();
    return others.remove().job();
  }
}
