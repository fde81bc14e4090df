package parlor.net.socket;

import java.nio.ByteBuffer;

/** An I/O thread's one buffer, in which a connection's frames are gathered for a single write. */
final class WriteBuffer implements Sink {
  /** No more frames are gathered past this, which bounds what a stalled socket leaves us with. */
  private static final int BATCH_BYTES = 16 * 1024;

  /** Room in front for a chunk's size and its line end. */
  private static final int HEAD_ROOM = 10;

  private static final byte[] LINE_END = {'\r', '\n'};
  private static final ThreadLocal<WriteBuffer> OWN = ThreadLocal.withInitial(WriteBuffer::new);

  private ByteBuffer buffer = ByteBuffer.allocateDirect(4 * BATCH_BYTES);
  private boolean drained;
  private boolean inUse;

  /** It is the caller's until {@link #release}. */
  static WriteBuffer take() {
    WriteBuffer own = OWN.get();
    if (own.inUse) {
      throw new IllegalStateException("A source flushed a connection while it was being read");
    }
    own.inUse = true;
    return own;
  }

  void release() {
    inUse = false;
  }

  /** The source's next frames, as one HTTP chunk if asked; empty if it has none. */
  ByteBuffer gather(Source source, boolean chunked) {
    buffer.clear().position(HEAD_ROOM);
    drained = false;
    while (!drained && buffer.position() < BATCH_BYTES) {
      drained = !source.next(this);
    }
    int size = buffer.position() - HEAD_ROOM;
    int start = HEAD_ROOM;
    if (chunked && size > 0) {
      put(LINE_END);
      start -= LINE_END.length;
      buffer.put(start, LINE_END);
      for (int rest = size; rest > 0; rest >>>= 4) {
        buffer.put(--start, (byte) Character.forDigit(rest & 15, 16));
      }
    }
    return buffer.flip().position(start);
  }

  /** Whether the last gathering took all that the source had. */
  boolean drained() {
    return drained;
  }

  @Override
  public Sink put(byte[] bytes) {
    makeRoom(bytes.length);
    buffer.put(bytes);
    return this;
  }

  /** Allocates nothing, since each spectator's copy of a frame has a number of its own. */
  @Override
  public Sink put(long number) {
    int digits = 1;
    for (long rest = number / 10; rest > 0; rest /= 10) {
      digits++;
    }
    makeRoom(digits);
    int start = buffer.position();
    long rest = number;
    for (int at = start + digits - 1; at >= start; at--, rest /= 10) {
      buffer.put(at, (byte) ('0' + rest % 10));
    }
    buffer.position(start + digits);
    return this;
  }

  private void makeRoom(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocateDirect(2 * (buffer.position() + bytes)).put(buffer.flip());
    }
  }
}
