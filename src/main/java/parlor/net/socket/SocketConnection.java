package parlor.net.socket;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xnio.IoUtils;
import org.xnio.Options;
import org.xnio.StreamConnection;
import parlor.base.Limit;
import parlor.base.Time;
import parlor.net.limits.BufferKind;
import parlor.net.limits.ConnectionBudget;

/**
 * A socket that we write ourselves: telnet, or an HTTP connection that a stream or a WebSocket has
 * taken over.
 */
public final class SocketConnection implements DuplexConnection {
  private static final Logger LOG = LoggerFactory.getLogger(SocketConnection.class);

  /** With the default, the kernel takes megabytes for a reader that has stalled. */
  public static final int SEND_BUFFER_BYTES = 32 * 1024;

  /** Closing with input unread resets the connection, which can destroy our last words. */
  public static final Duration LINGER = Duration.ofSeconds(2);

  public static final int MAX_DISCARDED_BYTES = 1 << 20;

  /** After this many writes in a row, the loop's other connections get their turn. */
  private static final int WRITES_PER_TURN = 4;

  private static final byte[] LAST_CHUNK = "0\r\n\r\n".getBytes(US_ASCII);
  private static final ThreadLocal<ByteBuffer> INPUT =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(8 * 1024));

  private final StreamConnection socket;
  private final ConnectionBudget budget;
  private final boolean chunked;
  private final Time time;
  private final Duration writeTimeout;
  private @Nullable Source source;
  private @Nullable Receiver receiver;
  private @Nullable ByteBuffer unsent;
  private Time.Timer timer = Time.Timer.NONE;
  private int discarded;
  private boolean backedUp;
  private boolean ending;
  private boolean ended;
  private boolean inputEnded;
  private boolean closed;

  public SocketConnection(
      StreamConnection socket,
      ConnectionBudget budget,
      byte[] head,
      boolean chunked,
      Time time,
      Duration writeTimeout) {
    this.budget = budget;
    this.socket = socket;
    this.chunked = chunked;
    this.time = time;
    this.writeTimeout = writeTimeout;
    unsent = head.length == 0 ? null : ByteBuffer.wrap(head);
    socket.getSinkChannel().setWriteListener(channel -> writable());
    socket.getSourceChannel().setReadListener(channel -> readable());
    socket.getSourceChannel().resumeReads();
    try {
      socket.setOption(Options.SEND_BUFFER, SEND_BUFFER_BYTES);
    } catch (IOException e) {
      abort();
    }
    socket.setCloseListener(gone -> abort());
  }

  /** Without a receiver, input is dropped and its end closes the connection. */
  @Override
  public void receive(Receiver newReceiver) {
    receiver = newReceiver;
  }

  @Override
  public void pauseInput() {
    if (!ending) {
      socket.getSourceChannel().suspendReads();
    }
  }

  @Override
  public void resumeInput() {
    if (!inputEnded) {
      socket.getSourceChannel().resumeReads();
    }
  }

  @Override
  public void countUntil(CompletableFuture<?> work) {
    budget.countUntil(work);
  }

  @Override
  public String address() {
    return budget.address();
  }

  @Override
  public void holds(BufferKind kind, int bytes) {
    budget.holds(kind, bytes);
  }

  @Override
  public void ranInto(Limit limit) {
    budget.ranInto(limit);
  }

  @Override
  public Executor loop() {
    return new IoLoop(socket.getIoThread());
  }

  @Override
  public void attach(Source newSource) {
    source = newSource;
    if (closed) {
      loop().execute(newSource::closed);
    }
    flush();
  }

  @Override
  public void flush() {
    if (closed || backedUp || source == null) {
      return;
    }
    WriteBuffer buffer = WriteBuffer.take();
    try {
      send(source, buffer);
    } catch (IOException e) {
      abort();
    } catch (RuntimeException e) {
      LOG.error("A stream failed", e);
      abort();
    } finally {
      buffer.release();
    }
  }

  private void send(Source from, WriteBuffer buffer) throws IOException {
    if (unsent != null && !write(unsent)) {
      return;
    }
    for (int writes = 1; !ended; writes++) {
      if (!write(buffer.gather(from, chunked))) {
        return;
      }
      if (buffer.drained()) {
        if (!ending) {
          return;
        }
        ended = true;
        if (chunked && !write(ByteBuffer.wrap(LAST_CHUNK))) {
          return;
        }
      } else if (writes == WRITES_PER_TURN) {
        awaitWritable();
        return;
      }
    }
    linger();
  }

  /** Whether the socket took all of it. If not, the rest is kept until it is writable. */
  private boolean write(ByteBuffer bytes) throws IOException {
    if (bytes.hasRemaining()) {
      socket.getSinkChannel().write(bytes);
    }
    if (!bytes.hasRemaining()) {
      unsent = null;
      holds(BufferKind.UNSENT, 0);
      return true;
    }
    unsent = bytes.isDirect() ? ByteBuffer.allocate(bytes.remaining()).put(bytes).flip() : bytes;
    holds(BufferKind.UNSENT, unsent.capacity());
    backedUp = true;
    awaitWritable();
    return false;
  }

  private void awaitWritable() {
    after(writeTimeout, this::writeTimedOut);
    socket.getSinkChannel().resumeWrites();
  }

  private void writable() {
    socket.getSinkChannel().suspendWrites();
    if (!closed) {
      timer.cancel();
      backedUp = false;
      flush();
    }
  }

  private void linger() throws IOException {
    if (inputEnded) {
      clientLeft();
      return;
    }
    socket.getSinkChannel().shutdownWrites();
    after(LINGER, this::abort);
    resumeInput();
    tellSource();
  }

  private void after(Duration wait, Runnable task) {
    timer.cancel();
    timer = time.after(wait, () -> loop().execute(task));
  }

  private void writeTimedOut() {
    ranInto(Limit.WRITE_TIMEOUT);
    abort();
  }

  private void readable() {
    ByteBuffer bytes = INPUT.get().clear();
    int count;
    try {
      count = socket.getSourceChannel().read(bytes);
    } catch (IOException e) {
      clientLeft();
      return;
    }
    if (count < 0) {
      inputEnded = true;
      socket.getSourceChannel().suspendReads();
      if (receiver == null || closed) {
        clientLeft();
      } else if (!ending) {
        receiver.endOfInput();
      }
    } else {
      received(bytes.flip());
    }
  }

  public void received(ByteBuffer bytes) {
    if (receiver != null && !ending) {
      receiver.received(bytes);
    } else {
      discarded += bytes.remaining();
      if (discarded > MAX_DISCARDED_BYTES) {
        abort();
      }
    }
  }

  @Override
  public boolean isBackedUp() {
    return backedUp;
  }

  @Override
  public void end() {
    if (!ending) {
      ending = true;
      flush();
    }
  }

  @Override
  public void abort() {
    timer.cancel();
    unsent = null;
    IoUtils.safeClose(socket);
    tellSource();
  }

  private void clientLeft() {
    inputEnded = true;
    timer.cancel();
    unsent = null;
    DeferredCloses.add(socket);
    tellSource();
  }

  private void tellSource() {
    if (!closed) {
      closed = true;
      if (source != null) {
        loop().execute(source::closed);
      }
    }
  }
}
