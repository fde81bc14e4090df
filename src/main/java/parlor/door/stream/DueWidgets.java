package parlor.door.stream;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;
import parlor.net.socket.Sink;

/**
 * The tables whose widget a connection is owed, longest waiting first. A table is in it once, and
 * its widget is read only when it is sent, so it is never an old one. For the connection's loop.
 */
final class DueWidgets {
  private final Queue<WallWidgets.Cell> cells = new ArrayDeque<>();
  private final BitSet slots = new BitSet();
  private int allowed;

  /** A stalled reader is owed them all already, and then costs no work for each. */
  void addAll(WidgetCells more) {
    if (more.areAllIn(slots)) {
      return;
    }
    for (WallWidgets.Cell cell : more) {
      if (!slots.get(cell.slot())) {
        slots.set(cell.slot());
        cells.add(cell);
      }
    }
  }

  boolean isEmpty() {
    return cells.isEmpty();
  }

  /** So many may be sent from now on. */
  void allow(int count) {
    allowed = count;
  }

  /** Writes the next widget that is still wanted, if one may go. */
  boolean writeNext(Sink sink, Subscriptions subscriptions) {
    while (allowed > 0 && !cells.isEmpty()) {
      WallWidgets.Cell cell = cells.remove();
      slots.clear(cell.slot());
      WallWidgets.Widget widget = cell.widget();
      if (widget != null && subscriptions.followsAny(widget.topics())) {
        sink.put(widget.frame());
        allowed--;
        return true;
      }
    }
    return false;
  }
}
