package parlor.net;

import static java.util.Objects.requireNonNull;

import io.undertow.UndertowOptions;
import io.undertow.connector.ByteBufferPool;
import io.undertow.server.DefaultByteBufferPool;
import io.undertow.server.HttpHandler;
import io.undertow.server.handlers.HttpContinueReadHandler;
import io.undertow.server.protocol.http.HttpOpenListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.xnio.ChannelListeners;
import org.xnio.IoUtils;
import org.xnio.OptionMap;
import org.xnio.Options;
import org.xnio.StreamConnection;
import org.xnio.Xnio;
import org.xnio.XnioIoThread;
import org.xnio.XnioWorker;
import org.xnio.channels.AcceptingChannel;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.net.http.HttpPeer;
import parlor.net.http.Router;
import parlor.net.http.Routes;
import parlor.net.http.Site;
import parlor.net.limits.ConnectionBudget;
import parlor.net.limits.ConnectionLimits;
import parlor.net.socket.IoLoop;
import parlor.net.socket.KeepAlive;
import parlor.net.socket.SocketConnection;

/** The two ports, and the I/O threads that serve both. */
public final class Network implements AutoCloseable {

  private static final int BACKLOG = 4_096;
  private static final int BUFFER_BYTES = 16 * 1024;
  private static final int POOLED_BUFFERS = 256;
  private static final int BUFFERS_PER_THREAD = 4;
  private static final OptionMap HTTP_OPTIONS =
      OptionMap.builder()
          .set(UndertowOptions.MAX_HEADER_SIZE, Router.MAX_HEADER_BYTES)
          // We bound bodies. Undertow's own limit sends no 413, and prints past the log.
          .set(UndertowOptions.MAX_ENTITY_SIZE, -1L)
          // curl sends a query's accents as they were typed, and browsers its | and { }.
          .set(UndertowOptions.ALLOW_UNESCAPED_CHARACTERS_IN_URL, true)
          // RequestTarget decodes, and names what is wrong.
          .set(UndertowOptions.DECODE_URL, false)
          .getMap();

  /**
   * Port 0 picks a free one.
   *
   * @param requestTimeout for a request's headers, and again for its body
   * @param writeTimeout a socket that accepts nothing for this long is closed
   */
  public record Settings(
      InetAddress host,
      int httpPort,
      int telnetPort,
      Duration requestTimeout,
      Duration writeTimeout,
      Site.Settings site,
      ConnectionLimits.Settings limits) {}

  private final Settings settings;
  private final Time time;
  private final Routes routes = new Routes();
  private final Site site;
  private final ConnectionLimits limits;
  private final XnioWorker worker;
  private BiConsumer<SocketConnection, Boolean> onTelnet = (socket, hasRoom) -> socket.abort();
  private @Nullable AcceptingChannel<StreamConnection> http;
  private @Nullable AcceptingChannel<StreamConnection> telnet;

  public Network(Settings settings, Time time) {
    this.settings = settings;
    this.time = time;
    site = new Site(settings.site(), settings.host());
    limits = new ConnectionLimits(settings.limits());
    worker =
        Xnio.getInstance()
            .createWorkerBuilder()
            .setWorkerName("io")
            .setWorkerIoThreads(Runtime.getRuntime().availableProcessors())
            .setCoreWorkerPoolSize(1)
            .setMaxWorkerPoolSize(1)
            .setDaemon(true)
            .build();
  }

  /** Loads XNIO. */
  public static void preload() {
    Xnio.getInstance();
  }

  public Routes routes() {
    return routes;
  }

  public Site site() {
    return site;
  }

  /**
   * Runs short tasks on the I/O threads: on the caller's own if it is one, since waking another
   * thread costs more than a move does. Once the network is closed it drops what comes.
   */
  public Executor nearestLoop() {
    return task -> {
      XnioIoThread own = XnioIoThread.currentThread();
      new IoLoop(own == null ? worker.getIoThread() : own).execute(task);
    };
  }

  public ConnectionLimits limits() {
    return limits;
  }

  /** Sets who is handed each new telnet connection, on its loop, and whether it may stay. */
  public void onTelnet(BiConsumer<SocketConnection, Boolean> acceptor) {
    onTelnet = acceptor;
  }

  public void listen() {
    ByteBufferPool buffers =
        new DefaultByteBufferPool(true, BUFFER_BYTES, POOLED_BUFFERS, BUFFERS_PER_THREAD);
    HttpHandler router =
        new HttpContinueReadHandler(new Router(routes, site, time, settings.writeTimeout()));
    http =
        bind("--http-port", settings.httpPort(), socket -> acceptedHttp(socket, buffers, router));
    site.listening(httpPort());
    telnet = bind("--telnet-port", settings.telnetPort(), this::acceptedTelnet);
    http.resumeAccepts();
    telnet.resumeAccepts();
  }

  private AcceptingChannel<StreamConnection> bind(
      String flag, int port, Consumer<StreamConnection> acceptor) {
    OptionMap options =
        OptionMap.builder()
            .set(Options.REUSE_ADDRESSES, true)
            .set(Options.TCP_NODELAY, true)
            .set(Options.KEEP_ALIVE, true)
            // Telnet's Synch sends one byte of a command as urgent data, which must stay in its
            // place.
            .set(Options.TCP_OOB_INLINE, true)
            .set(Options.BACKLOG, BACKLOG)
            .getMap();
    try {
      return worker.createStreamConnectionServer(
          new InetSocketAddress(settings.host(), port),
          ChannelListeners.openListenerAdapter(acceptor::accept),
          options);
    } catch (IOException e) {
      throw new StartFailure(
          "Cannot listen on %s port %d: %s. Check --host and %s."
              .formatted(settings.host().getHostAddress(), port, e.getMessage(), flag),
          e);
    }
  }

  private void acceptedHttp(StreamConnection socket, ByteBufferPool buffers, HttpHandler router) {
    InetAddress peer = peerOf(socket);
    ConnectionBudget budget =
        new ConnectionBudget(
            limits, socket, new IoLoop(socket.getIoThread()), site.isTrusted(peer) ? null : peer);
    // One for each connection, since it lists those that it has served until they close.
    HttpOpenListener undertow = new HttpOpenListener(buffers, HTTP_OPTIONS);
    undertow.setRootHandler(router);
    undertow.handleEvent(HttpPeer.lend(socket, budget, time, settings.requestTimeout()));
  }

  private void acceptedTelnet(StreamConnection socket) {
    ConnectionBudget budget =
        new ConnectionBudget(limits, socket, new IoLoop(socket.getIoThread()), peerOf(socket));
    Optional<Limit> limit = budget.admit(peerOf(socket)).flatMap(Refusal::limit);
    limit.ifPresent(budget::ranInto);
    if (limit.equals(Optional.of(Limit.BLOCKED))) {
      IoUtils.safeClose(socket);
      return;
    }
    try {
      KeepAlive.hasten(socket);
    } catch (IOException e) {
      IoUtils.safeClose(socket);
      return;
    }
    onTelnet.accept(
        new SocketConnection(socket, budget, new byte[0], false, time, settings.writeTimeout()),
        limit.isEmpty());
  }

  private static InetAddress peerOf(StreamConnection socket) {
    return socket.getPeerAddress(InetSocketAddress.class).getAddress();
  }

  public int httpPort() {
    return requireNonNull(http).getLocalAddress(InetSocketAddress.class).getPort();
  }

  public int telnetPort() {
    return requireNonNull(telnet).getLocalAddress(InetSocketAddress.class).getPort();
  }

  /** Drops every connection. What the loops were handed before this is done first. */
  @Override
  public void close() {
    IoUtils.safeClose(telnet);
    IoUtils.safeClose(http);
    worker.shutdown();
    try {
      worker.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
