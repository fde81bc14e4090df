package parlor.door.bot;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.base.Time;
import parlor.door.net.Connection;
import parlor.door.net.Outbox;
import parlor.lobby.Challenges;

/**
 * One NDJSON stream to a bot. It belongs to its connection's loop, and what any thread may call
 * says so.
 */
final class BotStream {
  /** A reader that falls this many commits or notices behind is cut off. */
  static final int MAX_BACKLOG = 256;

  /** With room for a full inbox, so that challengers cannot cut a slow reader off. */
  static final int MAX_ACCOUNT_BACKLOG = MAX_BACKLOG + Challenges.MAX_RECEIVED;

  private static final byte[] KEEP_ALIVE = {'\n'};

  private final Connection connection;
  private final Time time;
  private final Duration keepAlive;
  private @Nullable Outbox outbox;
  private Time.Timer timer = Time.Timer.NONE;

  BotStream(Connection connection, Time time, Duration keepAlive) {
    this.connection = connection;
    this.time = time;
    this.keepAlive = keepAlive;
  }

  /** Sends the headers. A client takes them as a promise, so the stream is listed before this. */
  void open(int backlog, Runnable onClosed) {
    keepAliveLater();
    outbox =
        new Outbox(
            connection,
            backlog,
            null,
            () -> {
              timer.cancel();
              onClosed.run();
            });
  }

  /** For any thread: adds to the outbox, and sends all of it with one flush. */
  void write(Consumer<Outbox> burst) {
    connection
        .loop()
        .execute(
            () -> {
              burst.accept(requireNonNull(outbox));
              outbox.flush();
            });
  }

  /** For any thread: closes it to make room for a newer one. */
  void evict() {
    connection.ranInto(Limit.STREAMS);
    connection.loop().execute(connection::abort);
  }

  private void keepAliveLater() {
    timer = time.after(keepAlive, () -> write(this::keepAlive));
  }

  private void keepAlive(Outbox out) {
    if (!out.isFinished()) {
      keepAliveLater();
      if (out.isEmpty()) {
        out.add(KEEP_ALIVE);
      }
    }
  }
}
