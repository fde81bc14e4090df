package parlor.games.program;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import parlor.base.Threads;
import parlor.base.Tokens;

/** A program that takes its {@link Family} with it, and does not outlive us. Thread-safe. */
public final class Supervised {
  private static final long FIRST_LOOK_MILLIS = 20;
  private static final long SLOWEST_LOOK_MILLIS = 1_000;
  private static final Duration KILL_WAIT = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(5);

  private final Family family = new Family("STARTED_BY_PARLOR_" + Tokens.random());
  private final Duration grace;
  private final Process process;
  private boolean ended;

  /** At the end its processes are asked to exit, and killed after the grace. */
  public Supervised(ProcessBuilder command, Duration grace) throws IOException {
    this.grace = grace;
    command.environment().put(family.mark(), "1");
    Reaper.watch(family);
    try {
      process = command.start();
    } catch (IOException e) {
      Reaper.forget(family);
      throw e;
    }
    family.pipes().addAll(Family.pipesTo(process.toHandle()));
    family.note(Set.of(process.toHandle()));
    Reaper.update(family);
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
        if (family.note(process.descendants().toList())) {
          Reaper.update(family);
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
      Set<ProcessHandle> members = family.members();
      family.note(members);
      members.forEach(ProcessHandle::destroy);
      awaitExit(members, grace);
    }
    awaitExit(family.kill(), KILL_WAIT);
    Reaper.forget(family);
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
