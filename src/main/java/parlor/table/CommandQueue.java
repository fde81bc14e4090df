package parlor.table;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.game.Viewer;
import parlor.table.message.Receipt;
import parlor.table.message.TableCommand;

/** The commands that wait for one table, oldest first. For any thread. */
final class CommandQueue {
  /** From one seat, so that none can keep another's move out. */
  static final int MAX_WAITING = 1_024;

  /** {@code arrived} is in play time: a move is timed by this, however long it then waits. */
  record Waiting(TableCommand command, long arrived, CompletableFuture<Receipt> reply) {
    private int seat() {
      return command instanceof TableCommand.OfSeat own ? own.from().seat() : Viewer.NO_SEAT;
    }

    private boolean isAct() {
      return command instanceof TableCommand.Act;
    }
  }

  private final Queue<Waiting> waiting = new ArrayDeque<>(1);

  /** False if too many wait already. */
  synchronized boolean offer(Waiting next) {
    boolean hasRoom =
        waiting.size() < MAX_WAITING
            || waiting.stream().filter(other -> other.seat() == next.seat()).count() < MAX_WAITING;
    return hasRoom && waiting.add(next);
  }

  synchronized @Nullable Waiting oldest() {
    return waiting.peek();
  }

  synchronized void removeOldest() {
    waiting.remove();
  }

  synchronized List<Waiting> removeActs() {
    List<Waiting> acts = waiting.stream().filter(Waiting::isAct).toList();
    waiting.removeIf(Waiting::isAct);
    return acts;
  }
}
