package parlor.net.limits;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** The memory that slow clients keep in use, in all and for each address. For any thread. */
final class BufferBudget {
  private static final int MODEST_BYTES = 64 * 1024;

  private record Reservation(long bytes, int replies) {}

  /** What one address holds. */
  private static final class Share {
    final IdentityHashMap<Object, Reservation> reserved = new IdentityHashMap<>(2);
    long bytes;
  }

  private final long limit;
  private final Map<String, Share> shares = new HashMap<>();
  private long bytes;

  BufferBudget(long limit) {
    this.limit = limit;
  }

  long limitPerAddress() {
    return limit / 2;
  }

  /** Counts more bytes, or fewer, and says whether the address may hold what it now does. */
  synchronized boolean hold(String address, long more) {
    Share share = shares.computeIfAbsent(address, unused -> new Share());
    share.bytes += more;
    bytes += more;
    if (share.bytes == 0) {
      shares.remove(address);
    }
    // The last quarter is kept for addresses that hold little, so that a few greedy ones harm no
    // other.
    long open = share.bytes <= MODEST_BYTES ? limit : limit - limit / 4;
    return more <= 0 || (bytes <= open && share.bytes <= limitPerAddress());
  }

  /**
   * Counts an object that a reply keeps in memory, if there is room. One that several replies to
   * the address share, such as a file of the page, counts once.
   */
  synchronized boolean reserve(String address, Object kept, long size) {
    Share share = shares.get(address);
    if ((share == null || !share.reserved.containsKey(kept)) && !hold(address, size)) {
      hold(address, -size);
      return false;
    }
    requireNonNull(shares.get(address))
        .reserved
        .merge(
            kept,
            new Reservation(size, 1),
            (old, one) -> new Reservation(old.bytes(), old.replies() + 1));
    return true;
  }

  synchronized void release(String address, Object kept) {
    IdentityHashMap<Object, Reservation> reserved = requireNonNull(shares.get(address)).reserved;
    Reservation old = requireNonNull(reserved.remove(kept));
    if (old.replies() > 1) {
      reserved.put(kept, new Reservation(old.bytes(), old.replies() - 1));
    } else {
      hold(address, -old.bytes());
    }
  }
}
