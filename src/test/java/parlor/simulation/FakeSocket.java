package parlor.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import parlor.net.socket.DuplexConnection;
import parlor.net.socket.Sink;
import parlor.net.socket.Source;

/** A connection with a small buffer. The client's side is used between the server's steps. */
final class FakeSocket implements DuplexConnection {
  private static final int BUFFERED_FRAMES = 6;

  private final Executor loop;
  private final Predicate<String> loses;
  private final Queue<String> toClient = new ArrayDeque<>();
  private final Queue<Runnable> toServer = new ArrayDeque<>();
  private Source source;
  private Receiver receiver;
  private boolean backedUp;
  private boolean ending;
  private boolean paused;
  private boolean closed;

  FakeSocket(Executor loop, Predicate<String> loses) {
    this.loop = loop;
    this.loses = loses;
  }

  /** The next frame that has arrived, or null. */
  String read() {
    String frame = toClient.poll();
    if (backedUp && frame != null && toClient.isEmpty()) {
      loop.execute(
          () -> {
            backedUp = false;
            flush();
          });
    }
    return frame;
  }

  /** Whether the server has closed it, and all that it sent has been read. */
  boolean isAtEnd() {
    return closed && toClient.isEmpty();
  }

  void send(String line) {
    input(() -> receiver.received(ByteBuffer.wrap((line + "\r\n").getBytes(UTF_8))));
  }

  void sendEnd() {
    input(() -> receiver.endOfInput());
  }

  /** What was on its way to the client is lost, and the server hears of it later. */
  void reset() {
    loop.execute(this::abort);
  }

  private void input(Runnable delivery) {
    toServer.add(delivery);
    loop.execute(this::deliver);
  }

  private void deliver() {
    while (!paused && !closed && !ending && !toServer.isEmpty()) {
      toServer.remove().run();
    }
  }

  @Override
  public Executor loop() {
    return loop;
  }

  @Override
  public void attach(Source newSource) {
    source = newSource;
    if (closed) {
      loop.execute(source::closed);
    }
    flush();
  }

  @Override
  public void flush() {
    while (!closed && !backedUp && source != null) {
      ByteArrayOutputStream frame = new ByteArrayOutputStream();
      Sink sink =
          new Sink() {
            @Override
            public Sink put(byte[] bytes) {
              frame.writeBytes(bytes);
              return this;
            }
          };
      if (!source.next(sink)) {
        if (ending) {
          abort();
        }
        return;
      }
      String text = frame.toString(UTF_8);
      if (!loses.test(text)) {
        toClient.add(text);
      }
      backedUp = toClient.size() >= BUFFERED_FRAMES;
    }
  }

  @Override
  public boolean isBackedUp() {
    return backedUp;
  }

  @Override
  public void end() {
    ending = true;
    flush();
  }

  @Override
  public void abort() {
    if (!closed && source != null) {
      loop.execute(source::closed);
    }
    closed = true;
  }

  @Override
  public void receive(Receiver newReceiver) {
    receiver = newReceiver;
  }

  @Override
  public void pauseInput() {
    paused = true;
  }

  @Override
  public void resumeInput() {
    paused = false;
    loop.execute(this::deliver);
  }

  @Override
  public String address() {
    return "sim";
  }
}
