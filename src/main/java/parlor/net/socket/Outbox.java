package parlor.net.socket;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.net.limits.BufferKind;

/**
 * A connection's bounded queue of frames. It fills only while the socket refuses bytes, and a
 * client that falls too far behind is cut off. For the connection's loop.
 */
public final class Outbox implements Source {
  /** Beside the bound on frames, since one frame can be large. */
  static final int MAX_BYTES = 1 << 20;

  /** One frame, or a run of frames that are made only when the socket is ready for them. */
  private static final class Item {
    final Iterator<byte[]> frames;
    final int bytes;
    final @Nullable Object key;

    Item(Iterator<byte[]> frames, int bytes, @Nullable Object key) {
      this.frames = frames;
      this.bytes = bytes;
      this.key = key;
    }
  }

  private final Connection connection;
  private final int maxFrames;
  private final Runnable onClosed;
  private final Deque<Item> items = new ArrayDeque<>(2);
  private byte @Nullable [] tooSlow;
  private int bytes;
  private boolean finished;

  /**
   * Attaches itself to the connection.
   *
   * @param tooSlow the last frame for a client that is cut off, if the protocol has one
   */
  public Outbox(
      Connection connection, int maxFrames, byte @Nullable [] tooSlow, Runnable onClosed) {
    this.connection = connection;
    this.maxFrames = maxFrames;
    this.tooSlow = tooSlow;
    this.onClosed = onClosed;
    connection.attach(this);
  }

  /** For a connection that changes its language. */
  public void setTooSlow(byte[] lastFrame) {
    tooSlow = lastFrame;
  }

  /** Queues a frame, which is shared and never changed. Nothing is sent before {@link #flush}. */
  public void add(byte[] frame) {
    add(new Item(List.of(frame).iterator(), frame.length, null));
  }

  /** Queues a frame in place of an unsent one with this key, so that others cannot fill it. */
  public void replace(Object key, byte[] frame) {
    for (Iterator<Item> queued = items.iterator(); queued.hasNext(); ) {
      Item item = queued.next();
      if (key.equals(item.key)) {
        bytes -= item.bytes;
        queued.remove();
      }
    }
    add(new Item(List.of(frame).iterator(), frame.length, key));
  }

  /** Queues a replay, which takes the room of one frame and is pulled as the socket drains. */
  public void addAll(Iterator<byte[]> frames) {
    add(new Item(frames, 0, null));
  }

  /** Hands a task to the loop once what is queued now has gone to the socket. */
  public void whenSent(Runnable task) {
    addAll(
        Stream.of(task)
            .<byte[]>mapMulti((reached, noFrames) -> connection.loop().execute(reached))
            .iterator());
  }

  private void add(Item item) {
    if (isFull()) {
      connection.flush();
    }
    if (finished) {
      return;
    }
    if (isFull()) {
      connection.ranInto(Limit.BACKLOG);
      items.clear();
      bytes = 0;
      if (tooSlow != null) {
        add(tooSlow);
      }
      finish();
    } else {
      items.add(item);
      bytes += item.bytes;
    }
  }

  private boolean isFull() {
    return items.size() >= maxFrames || bytes >= MAX_BYTES;
  }

  public void flush() {
    connection.flush();
    connection.holds(BufferKind.FRAMES, bytes);
  }

  /** Sends what is queued, then closes. Later frames are dropped. */
  public void finish() {
    finished = true;
    connection.end();
  }

  /** Whether frames are being dropped: it was finished, cut off or closed. */
  public boolean isFinished() {
    return finished;
  }

  /** Whether every frame has been handed to the connection. */
  public boolean isEmpty() {
    return items.isEmpty();
  }

  @Override
  public boolean next(Sink sink) {
    for (Item item = items.peek(); item != null; item = items.peek()) {
      boolean hasFrame = item.frames.hasNext();
      if (hasFrame) {
        sink.put(item.frames.next());
      }
      if (!item.frames.hasNext()) {
        items.remove();
        bytes -= item.bytes;
      }
      if (hasFrame) {
        return true;
      }
    }
    connection.holds(BufferKind.FRAMES, 0);
    return false;
  }

  @Override
  public void closed() {
    finished = true;
    items.clear();
    onClosed.run();
  }
}
