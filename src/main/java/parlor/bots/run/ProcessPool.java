package parlor.bots.run;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import parlor.base.Time;
import parlor.process.core.Core;
import parlor.process.core.Launch;
import parlor.table.message.SeatId;

/**
 * The bots' processes on one core. When they hold too much, the one that has waited longest is
 * ended, and starts anew at its next question. For that core's thread.
 */
final class ProcessPool {
  private static final int MAX_PROCESSES = 64;

  /** What a process is taken to hold before it has been measured. */
  private static final long LEAST_BYTES = 32 << 20;

  /** A process, and how far it knows the match of its seat. */
  static final class Held {
    final FilterProcess process;
    long rewoundAt;
    int heardUpTo;

    private Held(FilterProcess process) {
      this.process = process;
    }
  }

  private final Core core;
  private final BotRunner.Settings settings;
  private final long maxBytes;
  private final Time time;

  /** The least recently asked comes first. */
  private final Map<SeatId, Held> seated = new LinkedHashMap<>(16, 0.75f, true);

  private final Deque<FilterProcess> spare = new ArrayDeque<>();

  ProcessPool(Core core, BotRunner.Settings settings, long maxBytes, Time time) {
    this.core = core;
    this.settings = settings;
    this.maxBytes = maxBytes;
    this.time = time;
  }

  /** A match that was restarted gets a new one. */
  Held of(SeatId seat, long rewoundAt, Launch launch) throws IOException {
    Held held = seated.get(seat);
    if (held != null && held.rewoundAt == rewoundAt) {
      return held;
    }
    release(seat, false);
    FilterProcess process =
        spare.stream().filter(other -> other.launch().equals(launch)).findFirst().orElse(null);
    if (process == null) {
      makeRoom();
      process = new FilterProcess(launch, core, settings, time);
    }
    spare.remove(process);
    held = new Held(process);
    held.rewoundAt = rewoundAt;
    seated.put(seat, held);
    return held;
  }

  /** For after an answer too, since a process may have grown. The last one asked is never ended. */
  void makeRoom() {
    while (isFull() && !spare.isEmpty()) {
      spare.remove().kill();
    }
    while (isFull() && seated.size() > 1) {
      release(seated.keySet().iterator().next(), false);
    }
  }

  private boolean isFull() {
    return seated.size() + spare.size() >= MAX_PROCESSES
        || Stream.concat(spare.stream(), seated.values().stream().map(held -> held.process))
                .mapToLong(process -> Math.max(LEAST_BYTES, process.memoryBytes()))
                .sum()
            > maxBytes;
  }

  /** Ends a seat's process, unless it is {@code sound} and processes are to be used again. */
  void release(SeatId seat, boolean sound) {
    Held held = seated.remove(seat);
    if (held != null && sound && settings.reuse()) {
      spare.add(held.process);
    } else if (held != null) {
      held.process.kill();
    }
  }

  /** Once the core has stopped, and has killed them. */
  void closePipes() {
    spare.forEach(FilterProcess::closePipes);
    seated.values().forEach(held -> held.process.closePipes());
  }
}
