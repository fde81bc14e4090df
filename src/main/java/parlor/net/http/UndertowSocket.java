package parlor.net.http;

import java.io.IOException;
import java.net.SocketAddress;
import org.xnio.StreamConnection;
import org.xnio.conduits.ReadReadyHandler;
import org.xnio.conduits.StreamSourceConduit;
import org.xnio.conduits.WriteReadyHandler;

/**
 * A socket as Undertow sees it. A socket never forgets a listener, so Undertow's state on the real
 * one would stay with each stream, and add half to its memory. For the connection's loop.
 */
final class UndertowSocket extends StreamConnection {
  private final StreamConnection socket;

  /** From here on the socket's readiness is told to this one's channels. */
  UndertowSocket(StreamConnection socket, StreamSourceConduit input) {
    super(socket.getIoThread());
    this.socket = socket;
    setSourceConduit(input);
    setSinkConduit(new MalformedRequests(socket.getSinkChannel().getConduit()));
  }

  /** Has a real socket's readiness told to its own channels again. */
  static void restore(StreamConnection socket) {
    socket
        .getSourceChannel()
        .getConduit()
        .setReadReadyHandler(
            new ReadReadyHandler.ChannelListenerHandler<>(socket.getSourceChannel()));
    socket
        .getSinkChannel()
        .getConduit()
        .setWriteReadyHandler(
            new WriteReadyHandler.ChannelListenerHandler<>(socket.getSinkChannel()));
  }

  @Override
  protected void closeAction() throws IOException {
    socket.close();
  }

  @Override
  protected void notifyReadClosed() {
    // Closing the real socket has told the conduit, which both share.
  }

  @Override
  protected void notifyWriteClosed() {
    // As for reading.
  }

  @Override
  public SocketAddress getPeerAddress() {
    return socket.getPeerAddress();
  }

  @Override
  public SocketAddress getLocalAddress() {
    return socket.getLocalAddress();
  }
}
