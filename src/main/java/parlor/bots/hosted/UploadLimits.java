package parlor.bots.hosted;

import java.util.HashMap;
import java.util.Map;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.Time;

/**
 * Bounds the uploads that are under way, and how often each person may make one. For any thread.
 */
final class UploadLimits {
  static final int BURST = 10;
  static final int PER_MINUTE = 4;

  /** What an upload is taken to cost at least, so that this also bounds their number. */
  private static final long LEAST_BYTES = 256 << 10;

  private final RateLimit rate;
  private final Map<String, Long> bytesByOwner = new HashMap<>();

  UploadLimits(Runnable roomCheck, Time time) {
    rate =
        new RateLimit(
            new RateLimit.Rate(
                Limit.UPLOADS,
                BURST,
                PER_MINUTE,
                "You upload too often: after "
                    + BURST
                    + " in a row, it is "
                    + PER_MINUTE
                    + " a minute."),
            roomCheck,
            time);
  }

  /** Refuses, or counts one until {@link #end}. */
  synchronized void begin(String owner, long bytes) {
    if (bytesByOwner.containsKey(owner)) {
      throw Limit.UPLOADS.reached("Your last upload is still being built or tried. Wait for it.");
    }
    if (bytesByOwner.values().stream().mapToLong(Long::longValue).sum() > Heap.BYTES / 16) {
      throw Limit.UPLOADS.reached("Too many uploads are being built just now. Try again.");
    }
    rate.take(owner);
    bytesByOwner.put(owner, Math.max(LEAST_BYTES, bytes));
  }

  synchronized void end(String owner) {
    bytesByOwner.remove(owner);
  }
}
