package parlor.process.core;

import java.util.concurrent.TimeUnit;
import parlor.base.Time;

/**
 * Times the spans in which a process may run, and watches its memory meanwhile. Time in which the
 * rest of the machine kept it from its core is not charged, nor time in which the server stood
 * still. For the core's thread.
 */
public final class Stopwatch {
  /** How long a caller waits between two calls of {@link #look}. */
  public static final long LOOK_MILLIS = 10;

  private static final long SAMPLE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /**
   * A longer gap between two looks was a pause of the server's, in which an answer may have waited.
   */
  private static final long MAX_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS + 5);

  /** However busy the machine is, a span ends within so many times its limit. */
  private static final int MAX_STRETCH = 4;

  private final CoreProcess process;
  private final Time time;
  private ProcessUsage usage = ProcessUsage.NONE;
  private long unsampledNanos;
  private long lookedAt;
  private long began;
  private long cpuMillis;
  private long delayNanos;
  private long pausedNanos;
  private long readingSince;

  public Stopwatch(CoreProcess process, Time time) {
    this.process = process;
    this.time = time;
  }

  public void begin() {
    began = time.now();
    readingSince = began;
    lookedAt = System.nanoTime();
    cpuMillis = 0;
    delayNanos = 0;
    pausedNanos = 0;
  }

  /** Takes a sample if one is due, which for a quick program is once in many spans. */
  public void look() {
    long now = System.nanoTime();
    unsampledNanos += now - lookedAt;
    pausedNanos += Math.max(0, now - lookedAt - MAX_GAP_NANOS);
    lookedAt = now;
    if (unsampledNanos >= SAMPLE_NANOS) {
      sample();
    }
  }

  private void sample() {
    ProcessUsage before = usage;
    usage = process.usage();
    unsampledNanos = 0;
    long used = Math.max(0, usage.cpuMillis() - before.cpuMillis());
    cpuMillis += used;
    delayNanos += usage.delayNanosSince(before);
    if (used > 0 || !usage.readingPipe()) {
      readingSince = time.now();
    }
    // A program with many threads must gain no time by being slow to measure.
    lookedAt = System.nanoTime();
  }

  /**
   * Its own threads wait for each other too, so it is never charged less than the CPU that it used.
   */
  public long chargedMillis() {
    long passed = time.now() - began;
    long watched = Math.max(0, passed - TimeUnit.NANOSECONDS.toMillis(pausedNanos));
    long own = Math.max(watched / MAX_STRETCH, watched - TimeUnit.NANOSECONDS.toMillis(delayNanos));
    return Math.max(own, Math.min(passed, cpuMillis));
  }

  public boolean isPast(long limitMillis) {
    if (chargedMillis() <= limitMillis) {
      return false;
    }
    sample();
    return chargedMillis() > limitMillis;
  }

  /** For how long it has done nothing but wait to read a pipe. */
  public long readingMillis() {
    return usage.readingPipe() ? time.now() - readingSince : 0;
  }

  /** As of the last sample. */
  public ProcessUsage usage() {
    return usage;
  }
}
