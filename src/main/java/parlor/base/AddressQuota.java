package parlor.base;

import java.util.HashMap;
import java.util.Map;

/**
 * Counts a total by the address that asked for each, of which none gets over half. For any thread.
 */
public final class AddressQuota {
  /** For what the server makes by itself, or has no address for. It counts in the total alone. */
  public static final String NO_ADDRESS = "";

  private final Limit limit;
  private final int total;
  private final String things;
  private final Map<String, Integer> byAddress = new HashMap<>();
  private int used;

  /** {@code things} names what is counted in a refusal, such as {@code identities}. */
  public AddressQuota(Limit limit, int total, String things) {
    this.limit = limit;
    this.total = total;
    this.things = things;
  }

  /** The most of a total that one address gets. */
  public static int share(int total) {
    return Math.max(1, total / 2);
  }

  public synchronized boolean isFull() {
    return used >= total;
  }

  /** Counts one more, or refuses with the limit that is reached. */
  public synchronized void take(String address) {
    if (isFull()) {
      throw limit.reached("The server holds its limit of " + total + " " + things + ".");
    }
    if (!address.equals(NO_ADDRESS) && byAddress.getOrDefault(address, 0) >= share(total)) {
      throw limit.reached(
          "Your address has " + share(total) + " " + things + ", half of what the server holds.");
    }
    restore(address);
  }

  /** Counts one that was accepted earlier, whatever the limit is now. */
  public synchronized void restore(String address) {
    byAddress.merge(address, 1, Integer::sum);
    used++;
  }

  public synchronized void release(String address) {
    byAddress.computeIfPresent(address, (unused, count) -> count == 1 ? null : count - 1);
    used--;
  }
}
