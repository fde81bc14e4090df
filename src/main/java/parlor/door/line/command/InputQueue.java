package parlor.door.line.command;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import parlor.net.socket.DuplexConnection;

/**
 * What a connection has read and not yet served. Input pauses meanwhile, so it is little more than
 * one read. For the connection's loop.
 */
final class InputQueue {
  /** So many bytes of plain words are read ahead, to learn which board each was typed to. */
  private static final int READ_AHEAD_BYTES = 1_024;

  private record Unserved(Runnable serve, BooleanSupplier isEarly) {}

  private final DuplexConnection connection;
  private final Queue<Unserved> waiting = new ArrayDeque<>(2);
  private int bytes;
  private boolean paused;

  InputQueue(DuplexConnection connection) {
    this.connection = connection;
  }

  void add(Runnable serve) {
    addWords(serve, READ_AHEAD_BYTES, () -> false);
  }

  /** While it {@code isEarly}, it and all behind it wait. */
  void addWords(Runnable serve, int length, BooleanSupplier isEarly) {
    bytes = (waiting.isEmpty() ? 0 : bytes) + length;
    waiting.add(new Unserved(serve, isEarly));
  }

  boolean hasNext() {
    return !waiting.isEmpty() && !waiting.element().isEarly().getAsBoolean();
  }

  void serveNext() {
    waiting.remove().serve().run();
  }

  int size() {
    return waiting.size();
  }

  void clear() {
    waiting.clear();
  }

  /** Pauses or resumes the connection's input, by what waits now. */
  void pace() {
    boolean wanted = !waiting.isEmpty() && bytes >= READ_AHEAD_BYTES;
    if (wanted && !paused) {
      connection.pauseInput();
    } else if (paused && !wanted) {
      connection.resumeInput();
    }
    paused = wanted;
  }
}
