package parlor.net.websocket;

import static java.util.Objects.requireNonNull;

import io.undertow.websockets.core.CloseMessage;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.base.Time;
import parlor.net.limits.BufferKind;
import parlor.net.socket.DuplexConnection;
import parlor.net.socket.Sink;
import parlor.net.socket.SocketConnection;
import parlor.net.socket.Source;

/**
 * A WebSocket that carries lines. What its source puts is one line with CR LF, and goes out as one
 * text message without it. Undertow's own channel has no bound on its queue, and its locks and
 * lists lengthen the collector's pauses: see docs/performance.md. For the connection's loop.
 */
final class WebSocketLines implements DuplexConnection {
  static final int MAX_PINGS_A_MINUTE = 300;
  private static final long MINUTE_MILLIS = 60_000;
  private static final Duration PING_INTERVAL = Duration.ofSeconds(30);

  /** A peer that answers none of this many pings is dead. */
  private static final int MAX_UNANSWERED_PINGS = 4;

  private static final int LINE_END_BYTES = 2;
  private static final byte[] PING = WebSocketFrames.encode(WebSocketFrames.PING, new byte[0], 0);

  private final DuplexConnection socket;
  private final Time time;
  private @Nullable Source source;
  private Time.Timer timer = Time.Timer.NONE;
  private byte @Nullable [] pongDue;
  private int closeCode = CloseMessage.NORMAL_CLOSURE;
  private int unansweredPings;
  private boolean pingDue;
  private boolean paused;

  /** No more lines go out: the peer has sent its Close frame, or has broken the protocol. */
  private boolean muted;

  private boolean inputEnded;
  private boolean ending;
  private boolean closeSent;

  WebSocketLines(DuplexConnection socket, Time time) {
    this.socket = socket;
    this.time = time;
  }

  @Override
  public void attach(Source newSource) {
    source = newSource;
    pingLater();
    socket.attach(new FrameWriter());
  }

  @Override
  public void receive(Receiver receiver) {
    socket.receive(new FrameReader(receiver));
  }

  private final class FrameWriter implements Source {
    @Override
    public boolean next(Sink sink) {
      if (closeSent) {
        return false;
      }
      if (pongDue != null) {
        sink.put(WebSocketFrames.encode(WebSocketFrames.PONG, pongDue, pongDue.length));
        pongDue = null;
      } else if (pingDue) {
        sink.put(PING);
        pingDue = false;
      } else if (!requireNonNull(source).next(line -> putLine(line, sink))) {
        if (ending) {
          putClose(sink);
        }
        return ending;
      }
      return true;
    }

    @Override
    public void closed() {
      timer.cancel();
      if (!closeSent) {
        closeSent = true;
        requireNonNull(source).closed();
      }
    }
  }

  /** Muted lines are still taken from the source, which may wait for that before it ends. */
  private Sink putLine(byte[] line, Sink sink) {
    if (muted) {
      return sink;
    }
    return sink.put(
        WebSocketFrames.encode(WebSocketFrames.TEXT, line, line.length - LINE_END_BYTES));
  }

  /** The socket ends once the peer has answered, or has had its time. */
  private void putClose(Sink sink) {
    byte[] code = ByteBuffer.allocate(2).putChar((char) closeCode).array();
    sink.put(WebSocketFrames.encode(WebSocketFrames.CLOSE, code, code.length));
    closeSent = true;
    loop().execute(requireNonNull(source)::closed);
    after(SocketConnection.LINGER, socket::end);
  }

  private final class FrameReader implements Receiver, WebSocketFrames.Listener {
    private final Receiver receiver;
    private final WebSocketFrames frames = new WebSocketFrames(this);
    private boolean discarding;
    private int discarded;
    private int pings;
    private long minuteEnds;

    FrameReader(Receiver receiver) {
      this.receiver = receiver;
    }

    @Override
    public void received(ByteBuffer bytes) {
      unansweredPings = 0;
      discarded += isWanted() ? 0 : bytes.remaining();
      if (discarded > SocketConnection.MAX_DISCARDED_BYTES) {
        abort();
      } else {
        frames.feed(bytes);
      }
    }

    private boolean isWanted() {
      return !discarding && !ending;
    }

    @Override
    public void data(ByteBuffer bytes) {
      if (isWanted()) {
        receiver.received(bytes);
      }
    }

    @Override
    public void tooLong() {
      if (isWanted()) {
        discarding = true;
        receiver.messageTooLong();
      }
    }

    /** Of the pings that come while the socket is full, only the latest is answered. */
    @Override
    public void pinged(byte[] payload) {
      if (time.now() >= minuteEnds) {
        minuteEnds = time.now() + MINUTE_MILLIS;
        pings = 0;
      }
      if (++pings <= MAX_PINGS_A_MINUTE) {
        pongDue = payload;
        flush();
      } else if (!ending) {
        ranInto(Limit.REQUESTS);
        failed(CloseMessage.MSG_VIOLATES_POLICY);
      }
    }

    /** It is answered once the receiver has ended the connection. */
    @Override
    public void closing(int code) {
      muted = true;
      closeCode = code;
      endOfInput();
    }

    @Override
    public void endOfInput() {
      inputEnded = true;
      if (ending) {
        socket.end();
      } else if (!discarding) {
        discarding = true;
        receiver.endOfInput();
      }
    }

    @Override
    public void failed(int code) {
      ending = true;
      closing(code);
    }
  }

  private void pingLater() {
    after(PING_INTERVAL, this::ping);
  }

  private void ping() {
    if (closeSent) {
      return;
    }
    if (paused) {
      unansweredPings = 0;
    }
    if (unansweredPings == MAX_UNANSWERED_PINGS) {
      ranInto(Limit.PING_TIMEOUT);
      abort();
      return;
    }
    pingLater();
    if (!isBackedUp()) {
      unansweredPings++;
      pingDue = true;
      flush();
    }
  }

  private void after(Duration wait, Runnable task) {
    timer.cancel();
    timer = time.after(wait, () -> loop().execute(task));
  }

  @Override
  public void end() {
    ending = true;
    if (inputEnded) {
      socket.end();
    } else {
      resumeInput();
      flush();
    }
  }

  @Override
  public void pauseInput() {
    if (!ending) {
      paused = true;
      socket.pauseInput();
    }
  }

  @Override
  public void resumeInput() {
    paused = false;
    socket.resumeInput();
  }

  @Override
  public Executor loop() {
    return socket.loop();
  }

  @Override
  public void flush() {
    socket.flush();
  }

  @Override
  public boolean isBackedUp() {
    return socket.isBackedUp();
  }

  @Override
  public void holds(BufferKind kind, int bytes) {
    socket.holds(kind, bytes);
  }

  @Override
  public void countUntil(CompletableFuture<?> work) {
    socket.countUntil(work);
  }

  @Override
  public String address() {
    return socket.address();
  }

  @Override
  public void ranInto(Limit limit) {
    socket.ranInto(limit);
  }

  @Override
  public void abort() {
    socket.abort();
  }
}
