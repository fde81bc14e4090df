package parlor.table.clock;

import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import parlor.base.Time;

/**
 * The time that players are charged. It stands still while the server cannot commit, and skips what
 * the process slept through. For any thread.
 */
public final class PlayTime implements Time {
  private static final Duration BEAT = Duration.ofMillis(250);

  /** Time counts for this long after a beat. If the next is later, the process was not running. */
  private static final long MAX_GAP_MILLIS = 2 * BEAT.toMillis();

  /** A shorter sleep costs nobody a connection. */
  private static final long MIN_SLEEP_MILLIS = 5_000;

  private final Time real;
  private final List<Consumer<Duration>> listeners = new CopyOnWriteArrayList<>();
  private final List<Runnable> stopListeners = new CopyOnWriteArrayList<>();
  private long played;
  private long beatAt;
  private long beatDate;
  private volatile boolean stopped;
  private long stoppedDate;

  public PlayTime(Time real) {
    this.real = real;
    beatAt = real.now();
    beatDate = real.date();
    real.every(BEAT, this::beat);
  }

  /** Adds who is told, with its length, that an outage has ended. */
  public void afterOutage(Consumer<Duration> listener) {
    listeners.add(listener);
  }

  /** Adds who is told that time has begun to stand still. */
  public void onStop(Runnable listener) {
    stopListeners.add(listener);
  }

  boolean isRunning() {
    return !stopped;
  }

  @Override
  public synchronized long now() {
    return stopped ? played : played + Math.min(real.now() - beatAt, MAX_GAP_MILLIS);
  }

  @Override
  public long date() {
    return real.date();
  }

  public void setRunning(boolean running) {
    if (running) {
      resume();
    } else {
      stop();
    }
  }

  private void stop() {
    synchronized (this) {
      if (stopped) {
        return;
      }
      played = now();
      stopped = true;
      stoppedDate = real.date();
    }
    stopListeners.forEach(Runnable::run);
  }

  private void resume() {
    long outage;
    synchronized (this) {
      if (!stopped) {
        return;
      }
      stopped = false;
      beatAt = real.now();
      outage = real.date() - stoppedDate;
    }
    tell(outage);
  }

  private void beat() {
    long gap;
    synchronized (this) {
      // Only the date shows a machine's suspension: the other clock sleeps with it.
      gap = real.date() - beatDate;
      played = now();
      beatAt = real.now();
      beatDate = real.date();
    }
    if (gap >= MIN_SLEEP_MILLIS) {
      tell(gap);
    }
  }

  private void tell(long outageMillis) {
    listeners.forEach(listener -> listener.accept(Duration.ofMillis(outageMillis)));
  }

  @Override
  public Timer after(Duration delay, Runnable task) {
    Countdown countdown = new Countdown(now() + delay.toMillis(), task);
    countdown.timer = real.after(delay, countdown);
    return countdown;
  }

  /** A timer that sets itself again for as long as time stood still. */
  private final class Countdown implements Timer, Runnable {
    private final long due;
    private final Runnable task;
    private volatile Timer timer = Timer.NONE;
    private volatile boolean cancelled;

    Countdown(long due, Runnable task) {
      this.due = due;
      this.task = task;
    }

    @Override
    public void run() {
      if (cancelled) {
        return;
      }
      long left = due - now();
      if (left <= 0) {
        task.run();
      } else {
        timer = real.after(Duration.ofMillis(Math.max(left, 10)), this);
      }
    }

    @Override
    public void cancel() {
      cancelled = true;
      timer.cancel();
    }
  }
}
