package parlor.simulation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Executor;

/**
 * Stands in for all of a process's threads. Each lane runs its tasks in order, the pool in any, and
 * the seed decides whose turn it is.
 */
final class Scheduler {
  /** One thread. */
  final class Lane implements Executor {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private long stalledUntil;

    @Override
    public void execute(Runnable task) {
      tasks.add(task);
    }

    /** It misses so many steps. */
    void stall(int missed) {
      stalledUntil = steps + missed;
    }
  }

  private final Random random;
  private final List<Lane> lanes = new ArrayList<>();
  private final List<Runnable> pool = new ArrayList<>();
  private long steps;

  Scheduler(Random random) {
    this.random = random;
  }

  Lane newLane() {
    Lane lane = new Lane();
    lanes.add(lane);
    return lane;
  }

  void endStalls() {
    lanes.forEach(lane -> lane.stall(0));
  }

  Executor pool() {
    return pool::add;
  }

  /** Runs one task, if any is waiting. */
  boolean step() {
    steps++;
    List<Lane> busy =
        lanes.stream().filter(lane -> !lane.tasks.isEmpty() && lane.stalledUntil < steps).toList();
    int choices = busy.size() + pool.size();
    if (choices == 0) {
      return false;
    }
    int choice = random.nextInt(choices);
    (choice < busy.size() ? busy.get(choice).tasks.remove() : pool.remove(choice - busy.size()))
        .run();
    return true;
  }
}
