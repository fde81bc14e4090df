package parlor.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.game.Viewer;

/**
 * A request that waits for its table.
 *
 * @param match the id of the match that it is meant for
 * @param arrived in play time: a move is timed by this, however long it then waits
 */
record Command(long match, long arrived, Order order, CompletableFuture<Receipt> reply) {
  /** What is asked for. {@code quoted} is the id of the question that the sender had before it. */
  sealed interface Order {
    /** The sender's, if they have one. */
    default int seat() {
      return Viewer.NO_SEAT;
    }
  }

  record Act(int seat, ObjectNode action, @Nullable Long quoted) implements Order {}

  record Forfeit(int seat) implements Order {}

  record Undo(int seat, @Nullable Long quoted) implements Order {}

  record Seed(int seat, String seed) implements Order {}

  record Sit(String inviteHash, Player player) implements Order {}

  record Abort() implements Order {}
}
