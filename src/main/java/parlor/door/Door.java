package parlor.door;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/** One protocol, as the server and its operator see it. For any thread. */
public interface Door {
  /** How many clients it serves, by the name under which the metrics show them. */
  default Map<String, IntSupplier> sessions() {
    return Map.of();
  }

  /** Closes the connections of the player with this name, and says how many there were. */
  default int disconnect(String player) {
    return 0;
  }

  /** How much of each kind it keeps that this address has made. */
  default Map<String, Integer> madeBy(String address) {
    return Map.of();
  }

  /** Removes all that {@link #madeBy} counts. */
  default void removeMadeBy(String address) {}

  /** A name has been hidden, or shows again. */
  default void namesChanged() {}

  /** Says goodbye to clients. The connections are dropped once the future is done, or in 1 s. */
  default CompletableFuture<?> stop() {
    return completedFuture(true);
  }
}
