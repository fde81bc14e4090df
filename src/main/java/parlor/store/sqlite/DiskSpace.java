package parlor.store.sqlite;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Time;

/** Whether the disk has room for new matches. It is measured now and then, off the game's path. */
final class DiskSpace {
  private static final Logger LOG = LoggerFactory.getLogger(DiskSpace.class);

  private final DataFolder folder;
  private final long minFreeBytes;
  private volatile boolean enough = true;

  DiskSpace(DataFolder folder, long minFreeBytes, Time time) {
    this.folder = folder;
    this.minFreeBytes = minFreeBytes;
    measure();
    time.every(Duration.ofSeconds(5), this::measure);
  }

  boolean isEnough() {
    return enough;
  }

  private void measure() {
    long free = folder.freeBytes();
    if (enough && free < minFreeBytes) {
      LOG.warn(
          "Only {} MiB of disk are free, less than store.min-free: no match starts", free >> 20);
    } else if (!enough && free >= minFreeBytes) {
      LOG.info("The disk has room again, and matches can start");
    }
    enough = free >= minFreeBytes;
  }
}
