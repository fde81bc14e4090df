package parlor.store.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/**
 * Makes the driver's sockets, which it connects itself. They close promptly under TLS too, when the
 * host has gone silent.
 */
public final class AbortableSockets extends SocketFactory {
  /**
   * Without one, TLS closes only after a write in progress, which can take a quarter of an hour.
   */
  private static final int LINGER_SECONDS = 1;

  @Override
  public Socket createSocket() throws IOException {
    Socket socket =
        new Socket() {
          /** TLS calls this as it closes, and would then read for another whole timeout. */
          @Override
          public void shutdownOutput() throws IOException {
            super.shutdownOutput();
            if (!isInputShutdown()) {
              shutdownInput();
            }
          }
        };
    socket.setSoLinger(true, LINGER_SECONDS);
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress from, int fromPort) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) {
    throw new UnsupportedOperationException();
  }
}
