package parlor.table;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The commands that wait for one table, oldest first. For any thread. */
final class Commands {
  /** From one seat, so that none can keep another's move out. */
  static final int MAX_WAITING = 1_024;

  private final Queue<Command> waiting = new ArrayDeque<>(1);

  /** False if too many wait already. */
  synchronized boolean offer(Command command) {
    int seat = command.order().seat();
    boolean hasRoom =
        waiting.size() < MAX_WAITING
            || waiting.stream().filter(other -> other.order().seat() == seat).count() < MAX_WAITING;
    return hasRoom && waiting.add(command);
  }

  synchronized @Nullable Command oldest() {
    return waiting.peek();
  }

  synchronized void removeOldest() {
    waiting.remove();
  }

  synchronized List<Command> removeActs() {
    List<Command> acts = waiting.stream().filter(Commands::isAct).toList();
    waiting.removeIf(Commands::isAct);
    return acts;
  }

  private static boolean isAct(Command command) {
    return command.order() instanceof Command.Act;
  }
}
