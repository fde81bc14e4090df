package parlor.net.http;

import io.undertow.io.IoCallback;
import io.undertow.io.Sender;
import io.undertow.server.HttpServerExchange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.xnio.IoUtils;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.net.socket.IoLoop;

/**
 * Sends a body for which room is reserved, so that only a client that stops reading loses its end.
 * For the connection's loop.
 */
final class LongBody implements IoCallback {
  /** The JDK copies all that it is offered at each write, however little the socket takes. */
  private static final int SLICE_BYTES = 64 * 1024;

  private static final Duration RETRY = Duration.ofMillis(100);

  private final HttpServerExchange exchange;
  private final HttpPeer peer;
  private final Duration writeTimeout;
  private final @Nullable Batches rest;
  private ByteBuffer unsent = ByteBuffer.allocate(0);

  LongBody(
      HttpServerExchange exchange, HttpPeer peer, Duration writeTimeout, @Nullable Batches rest) {
    this.exchange = exchange;
    this.peer = peer;
    this.writeTimeout = writeTimeout;
    this.rest = rest;
  }

  /** Sends these bytes, and then the rest. */
  void send(byte[] bytes) {
    unsent = ByteBuffer.wrap(bytes);
    sendSlice();
  }

  private void sendSlice() {
    int length = Math.min(SLICE_BYTES, unsent.remaining());
    ByteBuffer slice = unsent.slice(unsent.position(), length);
    unsent.position(unsent.position() + length);
    peer.awaitSent(exchange, 0, writeTimeout);
    exchange.getResponseSender().send(slice, this);
  }

  @Override
  public void onComplete(HttpServerExchange unused, Sender sender) {
    if (unsent.hasRemaining()) {
      sendSlice();
    } else if (rest != null && rest.hasMore()) {
      peer.awaitNothing();
      fetch(rest);
    } else {
      sender.close(IoCallback.END_EXCHANGE);
    }
  }

  private void fetch(Batches batches) {
    batches
        .next()
        .whenCompleteAsync(
            (batch, failure) -> {
              if (!exchange.getConnection().isOpen()) {
                return;
              }
              if (failure == null) {
                send(batch);
              } else if (Refusal.of(failure).limit().orElse(null) == Limit.WAITING_WORK) {
                // It is too late to refuse.
                peer.budget().after(RETRY, () -> fetch(batches));
              } else {
                IoUtils.safeClose(exchange.getConnection());
              }
            },
            new IoLoop(exchange.getIoThread()));
  }

  @Override
  public void onException(HttpServerExchange unused, Sender sender, IOException failure) {
    IoUtils.safeClose(exchange.getConnection());
  }
}
