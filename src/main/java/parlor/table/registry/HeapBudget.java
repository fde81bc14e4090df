package parlor.table.registry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.base.AddressQuota;
import parlor.base.Limit;

/**
 * The part of the heap that live matches may take, in all and for each address. It is what lets a
 * server start again on all that it has accepted. For any thread.
 *
 * @param <T> what is charged for
 */
final class HeapBudget<T> {
  /** New matches are refused from here, which leaves the rest for those that run long. */
  private static final double ADMITTED = 0.8;

  /** So much of the total stays with the matches, whatever else fills the heap. */
  private static final double NEVER_SHED = 1 / 3.0;

  private record Charge(String address, long bytes) {}

  private final long total;
  private final long share;
  private final Map<T, Charge> charges = new HashMap<>();
  private final Map<String, Long> byAddress = new HashMap<>();
  private long used;

  /** One address may have {@code share} bytes of the total. */
  HeapBudget(long total, long share) {
    this.total = total;
    this.share = share;
  }

  /** Refuses new matches that are expected to take this much, unless they fit. */
  synchronized void requireRoom(String address, long bytes) {
    if (used + bytes > ADMITTED * total) {
      throw Limit.MATCH_MEMORY.reached(
          "The server is full: its live matches take the heap that it has for them.");
    }
    if (isOver(address, ADMITTED * share - bytes)) {
      throw Limit.MATCH_MEMORY.reachedByAddress(
          "Your address's live matches take its share of the server's heap. Let some end.");
    }
  }

  private boolean isOver(String address, double bytes) {
    return !address.equals(AddressQuota.NO_ADDRESS) && byAddress.getOrDefault(address, 0L) > bytes;
  }

  synchronized void add(T match, String address, long bytes) {
    charges.put(match, new Charge(address, bytes));
    byAddress.merge(address, bytes, Long::sum);
    used += bytes;
  }

  /**
   * Charges a match anew, and gives those that must end to make room: the largest of its own
   * address if that is over its share, or else of the address that has the most.
   */
  synchronized List<T> resize(T match, long bytes) {
    Charge before = charges.get(match);
    if (before == null) {
      return List.of();
    }
    release(match);
    add(match, before.address(), bytes);
    if (bytes <= before.bytes()) {
      return List.of();
    }
    List<T> evicted = new ArrayList<>();
    while (isOver(before.address(), (double) share)) {
      evicted.add(evictLargest(before.address()));
    }
    evicted.addAll(evictDownTo(total));
    return evicted;
  }

  /** Gives the matches that must end to free so much. */
  synchronized List<T> shed(long bytes) {
    return evictDownTo(Math.max(used - bytes, (long) (NEVER_SHED * total)));
  }

  private List<T> evictDownTo(long bytes) {
    List<T> evicted = new ArrayList<>();
    while (used > bytes) {
      evicted.add(
          evictLargest(
              Collections.max(byAddress.entrySet(), Map.Entry.comparingByValue()).getKey()));
    }
    return evicted;
  }

  private T evictLargest(String address) {
    T largest =
        charges.entrySet().stream()
            .filter(charge -> charge.getValue().address().equals(address))
            .max(Comparator.comparingLong(charge -> charge.getValue().bytes()))
            .orElseThrow()
            .getKey();
    release(largest);
    return largest;
  }

  synchronized void release(T match) {
    Charge charge = charges.remove(match);
    if (charge != null) {
      byAddress.computeIfPresent(
          charge.address(),
          (unused, held) -> held == charge.bytes() ? null : held - charge.bytes());
      used -= charge.bytes();
    }
  }
}
