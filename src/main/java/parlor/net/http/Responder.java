package parlor.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.undertow.connector.PooledByteBuffer;
import io.undertow.server.AbstractServerConnection;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.DateUtils;
import io.undertow.util.HeaderMap;
import io.undertow.util.HeaderValues;
import io.undertow.util.Headers;
import io.undertow.util.HttpString;
import io.undertow.util.Methods;
import io.undertow.util.StatusCodes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.net.limits.ConnectionBudget;
import parlor.net.limits.RequestBudget;
import parlor.net.socket.Outbox;
import parlor.net.socket.SocketConnection;

/** Sends one request's reply, on the request's I/O thread. */
record Responder(
    HttpServerExchange exchange,
    HttpPeer peer,
    ErrorFormat errors,
    Time time,
    Duration writeTimeout) {
  private static final byte[] NO_BODY = new byte[0];

  /** A socket takes so much at once, unless its client has left earlier replies unread. */
  private static final int SHORT_BODY_BYTES = 16 * 1024;

  /** The wait that is asked for at a limit which only a change lifts, and not time. */
  private static final Duration UNKNOWN_WAIT = Duration.ofMinutes(1);

  void deliver(Reply reply) {
    if (reply instanceof Reply.Whole whole) {
      send(
          whole.status() == StatusCodes.OK && wantsNoneThatExists()
              ? notModified(whole.headers())
              : whole);
    } else if (reply instanceof Reply.Batched batched && wantsNoneThatExists()) {
      send(notModified(batched.headers()));
    } else if (reply instanceof Reply.Batched batched) {
      send(batched);
    } else if (reply instanceof Reply.Upgraded upgraded) {
      upgrade(upgraded);
    } else if (reply instanceof Reply.Streamed stream) {
      stream(stream);
    }
  }

  /** {@code If-None-Match: *} holds for all that can be read, with or without a tag. */
  private boolean wantsNoneThatExists() {
    return "*".equals(exchange.getRequestHeaders().getFirst(Headers.IF_NONE_MATCH))
        && (isHead() || exchange.getRequestMethod().equals(Methods.GET));
  }

  private static Reply.Whole notModified(Map<String, String> headers) {
    Map<String, String> kept = new HashMap<>(headers);
    kept.keySet().removeIf(name -> name.startsWith("Content-"));
    return new Reply.Whole(StatusCodes.NOT_MODIFIED, kept, NO_BODY);
  }

  void refuse(Refusal refusal) {
    send(worded(refusal));
  }

  void refuseAndClose(Refusal refusal) {
    sendAndClose(worded(refusal));
  }

  /** With no regard for what the client still sends, of which a bounded part is dropped. */
  private void sendAndClose(Reply.Whole reply) {
    addHeaders(reply.headers()).put(Headers.CONTENT_LENGTH, reply.body().length);
    takeOverToEnd(reply.status(), isHead() ? NO_BODY : reply.body());
  }

  private void takeOverToEnd(int status, byte[] body) {
    exchange.getResponseHeaders().put(Headers.CONNECTION, "close");
    takeOver(
        status,
        false,
        connection -> {
          Outbox outbox = new Outbox(connection, 1, null, () -> {});
          outbox.add(body);
          outbox.finish();
        });
  }

  private boolean isHead() {
    return exchange.getRequestMethod().equals(Methods.HEAD);
  }

  private Reply.Whole worded(Refusal refusal) {
    refusal.limit().ifPresent(peer.budget()::ranInto);
    Reply.Whole reply = errors.refused(refusal);
    if (reply.status() == 429 || reply.status() == 503) {
      Duration wait = refusal.retryAfter().isZero() ? UNKNOWN_WAIT : refusal.retryAfter();
      long seconds = Math.max(1, wait.plusMillis(999).toSeconds());
      return reply.with("Retry-After", Long.toString(seconds));
    }
    return reply;
  }

  void send(Reply.Whole reply) {
    if (isTooLate()) {
      return;
    }
    byte[] body = reply.body();
    // A request that has changed something must not be refused after all.
    boolean isLong =
        body.length > SHORT_BODY_BYTES && exchange.getRequestMethod().equals(Methods.GET);
    if (isLong && !reserve(body, body.length)) {
      return;
    }
    if (leavesBodyUnread()) {
      sendAndClose(reply);
      return;
    }
    begin(reply.status(), reply.headers());
    if (body.length > 0) {
      exchange.setResponseContentLength(body.length);
    }
    if (isLong) {
      sendLong(body, null);
      return;
    }
    if (body.length == 0 || isHead()) {
      exchange.endExchange();
    } else {
      exchange.getResponseSender().send(ByteBuffer.wrap(body));
    }
    peer.awaitSent(exchange, isHead() ? 0 : body.length, writeTimeout);
  }

  private void send(Reply.Batched reply) {
    if (isTooLate()) {
      return;
    }
    if (isHead()) {
      headOfUnknownLength(reply.headers());
    } else if (reserve(reply.source(), reply.sourceBytes())
        && reserve(reply.first(), reply.first().length + (long) Batches.BYTES)) {
      begin(StatusCodes.OK, reply.headers());
      sendLong(reply.first(), reply.rest());
    }
  }

  private boolean isTooLate() {
    return exchange.isResponseStarted() || !exchange.getConnection().isOpen();
  }

  /**
   * Whether Undertow, to keep the connection, would wait for a body that nobody wants: one of any
   * size, or one that counts against no client.
   */
  private boolean leavesBodyUnread() {
    long declared = exchange.getRequestContentLength();
    return !exchange.isRequestComplete()
        && (declared < 0
            || declared > Router.MAX_BODY_BYTES
            || peer.budget().address().equals(ConnectionBudget.NOBODY));
  }

  /** Whether there is room for what a reply keeps in memory. If not, the client has been told. */
  private boolean reserve(Object kept, long bytes) {
    Optional<Refusal> noRoom = peer.budget().reserve(kept, bytes);
    noRoom.ifPresent(this::refuse);
    return noRoom.isEmpty();
  }

  private void begin(int status, Map<String, String> headers) {
    count(status);
    exchange.setStatusCode(status);
    addHeaders(headers);
  }

  private void sendLong(byte[] first, @Nullable Batches rest) {
    peer.limitSendBuffer();
    new LongBody(exchange, peer, writeTimeout, rest).send(first);
  }

  /** Undertow would call the length 0. */
  private void headOfUnknownLength(Map<String, String> headers) {
    addHeaders(headers);
    takeOverToEnd(StatusCodes.OK, NO_BODY);
  }

  /** A post that succeeds is a move, or else a creation, which has a limit of its own. */
  private void count(int status) {
    boolean isPost = exchange.getRequestMethod().equals(Methods.POST);
    if (status == StatusCodes.UNAUTHORIZED) {
      peer.requests().count(RequestBudget.Kind.FAILED_LOGIN);
    } else if (isPost && status == StatusCodes.CONFLICT) {
      peer.requests().count(RequestBudget.Kind.REFUSED_MOVE);
    } else if (!isPost || status >= StatusCodes.BAD_REQUEST) {
      peer.requests().count(RequestBudget.Kind.REQUEST);
    }
  }

  private HeaderMap addHeaders(Map<String, String> headers) {
    HeaderMap all = exchange.getResponseHeaders();
    headers.forEach((name, value) -> all.put(HttpString.tryFromString(name), value));
    return all;
  }

  private void stream(Reply.Streamed stream) {
    if (isHead()) {
      headOfUnknownLength(stream.headers());
      return;
    }
    boolean chunked = exchange.isHttp11();
    HeaderMap headers = addHeaders(stream.headers());
    if (chunked) {
      headers.put(Headers.TRANSFER_ENCODING, "chunked");
    } else {
      headers.put(Headers.CONNECTION, "close");
    }
    takeOver(StatusCodes.OK, chunked, stream.opened());
  }

  private void upgrade(Reply.Upgraded upgraded) {
    addHeaders(upgraded.headers());
    takeOver(StatusCodes.SWITCHING_PROTOCOLS, false, upgraded.opened());
  }

  /** Takes the socket from Undertow, whose own streaming has no bound and no eye on the client. */
  private void takeOver(int status, boolean chunked, Consumer<? super SocketConnection> opened) {
    DateUtils.addDateHeaderIfRequired(exchange);
    StringBuilder head =
        new StringBuilder("HTTP/1.1 " + status + " " + StatusCodes.getReason(status) + "\r\n");
    for (HeaderValues header : exchange.getResponseHeaders()) {
      head.append(header.getHeaderName()).append(": ").append(header.getFirst()).append("\r\n");
    }
    byte[] bytes = head.append("\r\n").toString().getBytes(ISO_8859_1);
    // Undertow is still inside its read of this connection, and must be out of it first.
    exchange
        .getIoThread()
        .execute(
            () -> {
              SocketConnection connection =
                  new SocketConnection(
                      peer.takeBack(), peer.budget(), bytes, chunked, time, writeTimeout);
              opened.accept(connection);
              passOnWhatWasRead(connection);
            });
  }

  private void passOnWhatWasRead(SocketConnection connection) {
    AbstractServerConnection http = (AbstractServerConnection) exchange.getConnection();
    try (PooledByteBuffer early = http.getExtraBytes()) {
      if (early != null) {
        http.setExtraBytes(null);
        connection.received(early.getBuffer());
      }
    }
  }
}
