package parlor.process.core;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import parlor.base.Time;

/**
 * Times the spans in which a process may run, and samples its memory meanwhile. Time in which the
 * rest of the machine kept it from its core is not charged, nor time in which the server stood
 * still. For the core's thread.
 */
public final class Stopwatch {
  /** How long a caller waits between two calls of {@link #look}. */
  public static final long LOOK_MILLIS = 10;

  /** For what the server's own threads and pipes take, which nothing measures. */
  static final long MARGIN_MILLIS = 20;

  /** However busy the machine is, a span ends within so many times its limit. */
  static final int MAX_STRETCH = 4;

  private static final long NANOS_PER_MILLI = 1_000_000;
  private static final long MAX_UNSAMPLED_NANOS = 50 * NANOS_PER_MILLI;

  /**
   * A longer gap between two looks was a pause of the server's, in which an answer may have waited.
   */
  private static final long MAX_GAP_NANOS = (LOOK_MILLIS + 5) * NANOS_PER_MILLI;

  /**
   * A span may begin with this fraction of its limit not yet sampled, which is then counted in it.
   */
  private static final int CARRIED_PARTS = 50;

  private final Supplier<ProcessUsage> sampler;
  private final boolean mayCheat;
  private final Time time;
  private final LongSupplier nanos;
  private ProcessUsage usage = ProcessUsage.NONE;
  private boolean mayHideCpu;
  private long unsampledNanos;
  private long nextSampleNanos = MAX_UNSAMPLED_NANOS;
  private long lookedAt;
  private long limitMillis;
  private long began;
  private long tickedMillis;
  private long ranNanos;
  private long waitedNanos;
  private long pausedNanos;
  private long readingSince;

  public Stopwatch(CoreProcess process, Time time) {
    this(process::usage, process.isSandboxed(), time, System::nanoTime);
  }

  Stopwatch(Supplier<ProcessUsage> sampler, boolean mayCheat, Time time, LongSupplier nanos) {
    this.sampler = sampler;
    this.mayCheat = mayCheat;
    this.time = time;
    this.nanos = nanos;
  }

  public void begin(long limit) {
    if (unsampledNanos / NANOS_PER_MILLI > limit / CARRIED_PARTS) {
      sample();
    }
    limitMillis = limit;
    began = time.now();
    readingSince = began;
    lookedAt = nanos.getAsLong();
    tickedMillis = 0;
    ranNanos = 0;
    waitedNanos = 0;
    pausedNanos = 0;
  }

  /** Takes a sample if one is due, which for a quick program is once in many spans. */
  public void look() {
    long now = nanos.getAsLong();
    unsampledNanos += now - lookedAt;
    pausedNanos += Math.max(0, now - lookedAt - MAX_GAP_NANOS);
    lookedAt = now;
    if (unsampledNanos >= nextSampleNanos) {
      sample();
    }
  }

  private void sample() {
    ProcessUsage before = usage;
    usage = sampler.get();
    unsampledNanos = 0;
    // A program that could tell when the next is due could hide from it.
    nextSampleNanos =
        ThreadLocalRandom.current().nextLong(MAX_UNSAMPLED_NANOS / 2, MAX_UNSAMPLED_NANOS);
    long ran = usage.since(before, ProcessUsage.Scheduled::ran);
    ranNanos += ran;
    waitedNanos += usage.since(before, ProcessUsage.Scheduled::waited);
    tickedMillis += usage.cpuMillis() - before.cpuMillis();
    // A child that nobody waits for takes its CPU time with it, and would pass for another program.
    mayHideCpu |= mayCheat && !usage.processes().containsAll(before.processes());
    if (ran > 0 || !usage.readingPipe()) {
      readingSince = time.now();
    }
    // A program with many threads must gain no time by being slow to measure.
    lookedAt = nanos.getAsLong();
  }

  /**
   * Its own threads wait for each other too, so it is never charged less than the CPU that it used.
   */
  public long chargedMillis() {
    long passed = time.now() - began;
    if (mayHideCpu) {
      return passed;
    }
    long watched = Math.max(0, passed - pausedNanos / NANOS_PER_MILLI);
    long own = Math.max(watched / MAX_STRETCH, watched - waitedNanos / NANOS_PER_MILLI);
    // The ticks hold threads that have ended too, but user and system time may each be one off.
    long cpu =
        Math.max(ranNanos / NANOS_PER_MILLI, tickedMillis - 2 * ProcessUsage.MILLIS_PER_TICK);
    return Math.max(own, Math.min(passed, cpu));
  }

  public boolean isOver() {
    if (chargedMillis() <= limitMillis + MARGIN_MILLIS) {
      return false;
    }
    sample();
    return chargedMillis() > limitMillis + MARGIN_MILLIS;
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
