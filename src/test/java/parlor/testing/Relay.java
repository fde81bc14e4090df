package parlor.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Passes TCP on to a loopback port, so that a test can cut a client that it does not control. */
public final class Relay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 0, LOOPBACK);
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final ByteArrayOutputStream answers = new ByteArrayOutputStream();

  public interface Work {
    void run() throws IOException;
  }

  public Relay(int serverPort) throws IOException {
    untilClosed(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(LOOPBACK, serverPort);
            sockets.add(client);
            sockets.add(server);
            untilClosed(() -> pass(client, server, OutputStream.nullOutputStream()));
            untilClosed(() -> pass(server, client, answers));
          }
        });
  }

  /** On a thread of its own. */
  public static void untilClosed(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // A closed socket is how each of these threads is told to end.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private static void pass(Socket from, Socket to, OutputStream copy) throws IOException {
    try (to) {
      byte[] bytes = new byte[8192];
      for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
        copy.write(bytes, 0, count);
        to.getOutputStream().write(bytes, 0, count);
      }
    }
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** All that the server has sent, on any connection. */
  public String answers() {
    return answers.toString(UTF_8);
  }

  /** Closes every connection at both ends. New ones are still taken. */
  public void cut() throws IOException {
    for (Socket socket = sockets.poll(); socket != null; socket = sockets.poll()) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
