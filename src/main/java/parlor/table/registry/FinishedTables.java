package parlor.table.registry;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import parlor.base.Heap;
import parlor.base.Time;
import parlor.match.Match;
import parlor.table.Table;
import parlor.table.message.TableSignal;

/** Closes tables a while after they are done. For any thread. */
final class FinishedTables {
  static final Duration TIME = Duration.ofSeconds(30);

  /**
   * With more log entries than this between them, the oldest close early. That bounds their memory,
   * and the pauses of the collector, which copies all that lives on.
   */
  static final int MAX_ENTRIES = 10_000;

  /** So many always get their full time, however long their matches were. */
  static final int MIN_TABLES = 100;

  /** Unless their logs take more than this. */
  private static final long MAX_BYTES = Heap.BYTES / 16;

  private record Done(Table table, int entries, long bytes, long closesAt) {}

  private final Time time;
  private final Queue<Done> tables = new ArrayDeque<>();
  private int entries;
  private long bytes;

  FinishedTables(Time time) {
    this.time = time;
  }

  synchronized void add(Table table) {
    Match match = table.snapshot().match();
    tables.add(new Done(table, match.logLength(), match.logBytes(), time.now() + TIME.toMillis()));
    entries += match.logLength();
    bytes += match.logBytes();
    if (tables.size() == 1) {
      time.after(TIME, this::closeDue);
    }
    while (bytes > MAX_BYTES || (entries > MAX_ENTRIES && tables.size() > MIN_TABLES)) {
      closeOldest();
    }
  }

  private synchronized void closeDue() {
    for (Done next = tables.peek(); next != null; next = tables.peek()) {
      long wait = next.closesAt() - time.now();
      if (wait > 0) {
        time.after(Duration.ofMillis(wait), this::closeDue);
        return;
      }
      closeOldest();
    }
  }

  private void closeOldest() {
    Done oldest = tables.remove();
    entries -= oldest.entries();
    bytes -= oldest.bytes();
    oldest.table().signal(new TableSignal.Close(oldest.table().id()));
  }
}
