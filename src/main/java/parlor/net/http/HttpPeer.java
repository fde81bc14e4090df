package parlor.net.http;

import io.undertow.server.AbstractServerConnection;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.xnio.IoUtils;
import org.xnio.Options;
import org.xnio.StreamConnection;
import org.xnio.conduits.AbstractStreamSourceConduit;
import org.xnio.conduits.StreamSourceConduit;
import parlor.base.Limit;
import parlor.base.Time;
import parlor.net.limits.BufferKind;
import parlor.net.limits.ConnectionBudget;
import parlor.net.limits.RequestBudget;

/**
 * What one HTTP connection costs between its requests and during them: the memory, the time and the
 * rate that Undertow leaves unbounded. It reads along with Undertow. For the connection's loop.
 */
public final class HttpPeer extends AbstractStreamSourceConduit<StreamSourceConduit> {
  static final int FAILED_LOGINS = 600;

  /** Parsed, a request takes about twice its bytes. */
  private static final int GROWTH = 2;

  /** A chunked one may end in trailers, and Undertow makes several objects of each short line. */
  private static final int CHUNKED_GROWTH = 32;

  /** Room for the headers and the largest body in chunks of one byte, but not endless trailers. */
  private static final int MAX_REQUEST_BYTES = 7 * Router.MAX_BODY_BYTES;

  private static final int SEND_BUFFER_BYTES = 128 * 1024;
  private static final Duration IDLE = Duration.ofMinutes(2);

  private final StreamConnection socket;
  private final ConnectionBudget budget;
  private final Time time;
  private final Duration requestTimeout;

  /** Undertow's own timer would keep a connection in memory for minutes after it has closed. */
  private final Deadline input;

  private final Deadline output;
  private @Nullable UndertowSocket lent;
  private RequestBudget requests;
  private String requestsOf = ConnectionBudget.NOBODY;
  private int received;
  private int longerBody;
  private int kept;
  private int growth = GROWTH;
  private boolean idle;
  private boolean reading = true;

  private HttpPeer(
      StreamConnection socket, ConnectionBudget budget, Time time, Duration requestTimeout) {
    super(socket.getSourceChannel().getConduit());
    this.socket = socket;
    this.budget = budget;
    this.time = time;
    this.requestTimeout = requestTimeout;
    input = new Deadline(budget);
    output = new Deadline(budget);
    requests = new RequestBudget(time, FAILED_LOGINS);
  }

  /** Gives what Undertow is to be handed in place of the socket. */
  public static StreamConnection lend(
      StreamConnection socket, ConnectionBudget budget, Time time, Duration requestTimeout) {
    HttpPeer peer = new HttpPeer(socket, budget, time, requestTimeout);
    UndertowSocket lent = new UndertowSocket(socket, peer);
    peer.lent = lent;
    peer.awaitRequest();
    socket.setCloseListener(closed -> IoUtils.safeClose(peer.letGo()));
    return lent;
  }

  private void awaitRequest() {
    idle = true;
    input.set(IDLE, () -> IoUtils.safeClose(socket));
  }

  private void awaitHeaders() {
    idle = false;
    input.set(requestTimeout, () -> cut(Limit.REQUEST_TIMEOUT));
  }

  private @Nullable UndertowSocket letGo() {
    input.end();
    output.end();
    UndertowSocket last = lent;
    lent = null;
    return last;
  }

  static HttpPeer of(HttpServerExchange exchange) {
    return (HttpPeer)
        ((AbstractServerConnection) exchange.getConnection()).getOriginalSourceConduit();
  }

  ConnectionBudget budget() {
    return budget;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    int count = super.read(into);
    if (reading && count > 0) {
      if (idle) {
        awaitHeaders();
      }
      received += count;
      if (received > MAX_REQUEST_BYTES + longerBody) {
        budget.ranInto(Limit.BODY);
        budget.closeSoon();
        reading = false;
        throw new IOException("The request is too large");
      }
      countHeld();
    }
    return count;
  }

  /** For the request that has begun, whose route may take more than the usual. */
  void allowBody(int bytes) {
    longerBody = bytes - Router.MAX_BODY_BYTES;
  }

  private void countHeld() {
    budget.holds(BufferKind.REQUEST, Math.max(GROWTH * kept, growth * received));
  }

  /** A proxy's connection serves one client after another, and each begins afresh. */
  RequestBudget requests() {
    if (!requestsOf.equals(budget.address())) {
      requestsOf = budget.address();
      requests = new RequestBudget(time, FAILED_LOGINS);
    }
    return requests;
  }

  /** The headers are in. The body has as long again, also one that Undertow only drops. */
  void began(HttpServerExchange exchange) {
    idle = false;
    // The parser keeps the room that its longest header took.
    kept = Math.max(kept, Math.min(received, Router.MAX_HEADER_BYTES));
    growth =
        exchange.getRequestHeaders().contains(Headers.TRANSFER_ENCODING) ? CHUNKED_GROWTH : GROWTH;
    countHeld();
    input.set(
        requestTimeout,
        () -> {
          if (!exchange.isRequestComplete()) {
            cut(Limit.REQUEST_TIMEOUT);
          }
        });
    exchange.addExchangeCompleteListener(
        (done, next) -> {
          output.clear();
          // The start of the next request may have been read along with this one.
          if (((AbstractServerConnection) done.getConnection()).getExtraBytes() == null) {
            awaitRequest();
          } else {
            awaitHeaders();
          }
          received = 0;
          longerBody = 0;
          growth = GROWTH;
          countHeld();
          budget.holds(BufferKind.UNSENT, 0);
          budget.release();
          next.proceed();
        });
  }

  /** Closes the connection unless its socket takes more of a reply in each span of this length. */
  void awaitSent(HttpServerExchange exchange, int unreservedBytes, Duration writeTimeout) {
    if (exchange.isResponseComplete() || !exchange.getConnection().isOpen()) {
      return;
    }
    long sent = exchange.getResponseBytesSent();
    budget.holds(BufferKind.UNSENT, unreservedBytes);
    output.set(
        writeTimeout,
        () -> {
          if (!exchange.isResponseComplete() && exchange.getResponseBytesSent() == sent) {
            cut(Limit.WRITE_TIMEOUT);
          } else {
            awaitSent(exchange, unreservedBytes, writeTimeout);
          }
        });
  }

  /** The reply waits for the server now, and not for the client. */
  void awaitNothing() {
    output.clear();
  }

  /**
   * The kernel would take megabytes, and ask for more only once a third of them is read, so that a
   * slow reader would look stalled.
   */
  void limitSendBuffer() {
    try {
      socket.setOption(Options.SEND_BUFFER, SEND_BUFFER_BYTES);
    } catch (IOException e) {
      IoUtils.safeClose(socket);
    }
  }

  /** The real socket. What comes from now on is no request, and is bounded by whoever reads it. */
  StreamConnection takeBack() {
    letGo();
    budget.holds(BufferKind.REQUEST, 0);
    UndertowSocket.restore(socket);
    return socket;
  }

  private void cut(Limit limit) {
    budget.ranInto(limit);
    IoUtils.safeClose(socket);
  }
}
