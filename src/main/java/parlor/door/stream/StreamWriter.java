package parlor.door.stream;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.door.stream.frame.Frames;
import parlor.net.socket.Connection;
import parlor.net.socket.Sink;
import parlor.net.socket.Source;

/**
 * One connection of a session. It queues nothing: it is a place in the session's ring, which it
 * reads as the socket drains. For the connection's loop.
 */
final class StreamWriter implements Source {
  static final int WIDGETS_PER_FLUSH = 1_000;
  private static final byte[] PING = ": ping\n\n".getBytes(US_ASCII);

  private final StreamSession session;
  private final Connection connection;
  private final Consumer<StreamSession> onLost;
  private byte @Nullable [] hello;
  private long sentId;
  private @Nullable DueWidgets widgets;
  private boolean pingDue;
  private boolean flushDue;
  private boolean pulled;
  private boolean overflowed;

  /** It sends no more, and must not touch the session, which may be on another loop by now. */
  private boolean released;

  private boolean saidOverflow;

  /** It sends the hello, if there is one, then the frames after {@code sentId}. */
  StreamWriter(
      StreamSession session,
      Connection connection,
      byte @Nullable [] hello,
      long sentId,
      Consumer<StreamSession> onLost) {
    this.session = session;
    this.connection = connection;
    this.hello = hello;
    this.sentId = sentId;
    this.onLost = onLost;
  }

  /** Whether one more frame would not push an unsent one out of the ring. It tries the socket. */
  boolean makeRoom() {
    if (!hasRoom()) {
      connection.flush();
    }
    return hasRoom();
  }

  private boolean hasRoom() {
    return session.ring.holdsAllAfter(sentId - 1);
  }

  /** Its next frame is its last, and counts all that are unsent by the time the socket takes it. */
  void overflow() {
    overflowed = true;
    connection.ranInto(Limit.BACKLOG);
    connection.end();
  }

  /** Ends the stream, and lets go of the session. */
  void release() {
    released = true;
    widgets = null;
    connection.end();
  }

  /** Asks for one {@link #flush}; false if that was asked for already. */
  boolean wantFlush() {
    boolean first = !flushDue;
    flushDue = true;
    return first;
  }

  void flush() {
    flushDue = false;
    connection.flush();
  }

  /** Whether the socket has room, or has taken something since the last call. */
  boolean isReading() {
    boolean reading = pulled || !connection.isBackedUp();
    pulled = false;
    return reading;
  }

  void ping() {
    pingDue = true;
    connection.flush();
  }

  /** Makes widgets due, and says whether none was before. */
  boolean addWidgets(WidgetCells cells) {
    if (widgets == null) {
      widgets = new DueWidgets();
    }
    boolean first = widgets.isEmpty();
    widgets.addAll(cells);
    return first;
  }

  /** Lets the next batch of widgets go; false if none is due. */
  boolean allowWidgets(boolean wallRests) {
    if (widgets == null || widgets.isEmpty()) {
      widgets = null;
      return false;
    }
    boolean waits = wallRests && session.subscriptions.topics().contains(Topics.ALL_PUBLIC);
    widgets.allow(waits ? 0 : WIDGETS_PER_FLUSH);
    return true;
  }

  @Override
  public boolean next(Sink sink) {
    if (released || saidOverflow) {
      return false;
    }
    pulled = true;
    if (hello != null) {
      sink.put(hello);
      hello = null;
    } else if (overflowed) {
      sink.put(Frames.overflow(session.ring.lastId() - sentId));
      saidOverflow = true;
    } else if (sentId < session.ring.lastId()) {
      session.write(sink, ++sentId);
    } else if (pingDue) {
      sink.put(PING);
      pingDue = false;
    } else {
      return widgets != null && widgets.writeNext(sink, session.subscriptions);
    }
    return true;
  }

  @Override
  public void closed() {
    if (!released) {
      onLost.accept(session);
    }
  }
}
