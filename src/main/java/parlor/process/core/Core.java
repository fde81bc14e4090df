package parlor.process.core;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.Threads;

/**
 * One core, on which one job runs at a time. A job's process is held to it, so that its threads
 * take time from nobody else. For any thread.
 */
public final class Core {

  private static final long STOP_WAIT_MILLIS = 2_000;

  /** It runs on the core's thread, which is interrupted when the server stops. */
  public interface Job {
    /** Gives what follows on the same thread, once the core counts as free again. */
    Runnable run() throws InterruptedException;
  }

  /** What goes before a command to hold it to this core. Empty where nothing can. */
  private final List<String> confinement;

  private final JobQueue queue = new JobQueue(System::nanoTime);
  private final AtomicInteger users = new AtomicInteger();
  private final AtomicInteger jobs = new AtomicInteger();
  private final Set<CoreProcess> processes = ConcurrentHashMap.newKeySet();
  private final GroupSignals signals = new GroupSignals();
  private final Thread thread = Threads.named("bot-core").newThread(this::work);

  Core(List<String> confinement) {
    this.confinement = confinement;
    thread.start();
  }

  int load() {
    return users.get() + jobs.get();
  }

  void enter() {
    users.incrementAndGet();
  }

  public void leave() {
    users.decrementAndGet();
  }

  /** Whether a new job would have to wait. */
  public boolean isBusy() {
    return jobs.get() > 0;
  }

  /** It passes the jobs that came up to so much earlier. */
  public void execute(Duration headStart, Job job) {
    queue.add(headStart, counted(job));
  }

  /** It passes all that nobody sits waiting for. */
  public void executeForPerson(Job job) {
    queue.addForPerson(counted(job));
  }

  private Job counted(Job job) {
    jobs.incrementAndGet();
    return () -> {
      try {
        return job.run();
      } finally {
        jobs.decrementAndGet();
      }
    };
  }

  /** Runs a short task on the core's thread, before any job that waits. */
  public void tidy(Runnable task) {
    queue.addChore(() -> task);
  }

  private void work() {
    try {
      while (true) {
        Job job = queue.take();
        try {
          job.run().run();
        } catch (RuntimeException failure) {
          Failures.report("A job for a bot failed", failure);
        }
      }
    } catch (InterruptedException stopped) {
      List<CoreProcess> left = List.copyOf(processes);
      left.forEach(CoreProcess::kill);
      left.forEach(CoreProcess::awaitEnd);
      signals.close();
    }
  }

  /** For a job. The process runs at once. */
  public CoreProcess start(Launch launch) throws IOException {
    List<String> command = new ArrayList<>(confinement);
    command.addAll(launch.command());
    CoreProcess process =
        new CoreProcess(launch, command, confinement.isEmpty() ? null : signals, processes::remove);
    processes.add(process);
    return process;
  }

  void stop() {
    thread.interrupt();
  }

  void awaitStop() {
    try {
      thread.join(STOP_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
