package parlor.door.bot.stream;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.base.Time;
import parlor.base.concurrent.Failures;
import parlor.lobby.Challenges;
import parlor.net.socket.Connection;
import parlor.net.socket.Outbox;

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

  /** What is not ready yet, and all that has come after it. */
  private final Queue<CompletableFuture<Consumer<Outbox>>> waiting = new ArrayDeque<>(2);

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
    write(completedFuture(burst));
  }

  /** For any thread: the same for lines that are still being made. Later ones wait for them. */
  void write(CompletableFuture<Consumer<Outbox>> burst) {
    connection
        .loop()
        .execute(
            () -> {
              if (waiting.size() >= MAX_ACCOUNT_BACKLOG) {
                connection.ranInto(Limit.BACKLOG);
                connection.abort();
                return;
              }
              waiting.add(burst);
              if (burst.isDone()) {
                sendReady();
              } else {
                connection.countUntil(burst);
                burst.whenCompleteAsync((made, failure) -> sendReady(), connection.loop());
              }
            });
  }

  private void sendReady() {
    Outbox out = requireNonNull(outbox);
    while (!waiting.isEmpty() && waiting.element().isDone()) {
      waiting.remove().exceptionally(BotStream::ending).join().accept(out);
    }
    out.flush();
  }

  /** A stream must have no gap. */
  private static Consumer<Outbox> ending(Throwable failure) {
    Failures.report("A bot's stream failed", failure);
    return Outbox::finish;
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
