package parlor.process;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import parlor.base.Tokens;
import parlor.base.concurrent.Threads;

/** A program that takes its {@link ProcessTree} with it, and does not outlive us. Thread-safe. */
public final class SupervisedProcess {
  private static final long FIRST_LOOK_MILLIS = 20;
  private static final long SLOWEST_LOOK_MILLIS = 1_000;
  private static final Duration KILL_WAIT = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(5);

  private final ProcessTree tree = new ProcessTree("STARTED_BY_PARLOR_" + Tokens.random());
  private final Duration grace;
  private final Process process;
  private boolean ended;

  /** At the end its processes are asked to exit, and killed after the grace. */
  public SupervisedProcess(ProcessBuilder command, Duration grace) throws IOException {
    this.grace = grace;
    command.environment().put(tree.mark(), "1");
    Reaper.watch(tree);
    try {
      process = command.start();
    } catch (IOException e) {
      Reaper.forget(tree);
      throw e;
    }
    tree.pipes().addAll(ProcessTree.pipesTo(process.toHandle()));
    tree.note(Set.of(process.toHandle()));
    Reaper.update(tree);
    Threads.named("supervisor").newThread(this::supervise).start();
  }

  public Process process() {
    return process;
  }

  /** A child that lived on would hold the pipes open, and with them the threads that read them. */
  private void supervise() {
    try {
      long pause = FIRST_LOOK_MILLIS;
      while (!process.waitFor(pause, TimeUnit.MILLISECONDS)) {
        if (tree.note(process.descendants().toList())) {
          Reaper.update(tree);
        }
        pause = Math.min(2 * pause, SLOWEST_LOOK_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    end();
  }

  /** Returns once the program and all that it started are gone. */
  public synchronized void end() {
    if (ended) {
      return;
    }
    ended = true;
    if (!grace.isZero()) {
      Set<ProcessHandle> members = tree.members();
      tree.note(members);
      members.forEach(ProcessHandle::destroy);
      awaitExit(members, grace);
    }
    awaitExit(tree.kill(), KILL_WAIT);
    Reaper.forget(tree);
  }

  private static void awaitExit(Set<ProcessHandle> members, Duration limit) {
    for (long polls = limit.dividedBy(POLL); polls > 0; polls--) {
      // One that has ended counts as alive until its parent collects it, but it has no command.
      if (members.stream().allMatch(member -> member.info().command().isEmpty())) {
        return;
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }
}
