package parlor.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.xnio.IoUtils;
import parlor.base.concurrent.Threads;

/** The limit of a fan-out: a process that writes each burst from its stdin to every socket. */
public final class BareLoop {
  private BareLoop() {}

  public static void main(String[] args) throws IOException {
    ServerSocketChannel listener =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4_096);
    Queue<SocketChannel> sockets = new ConcurrentLinkedQueue<>();
    Threads.named("accept").newThread(() -> accept(listener, sockets)).start();
    System.out.println(listener.socket().getLocalPort());

    DataInputStream bursts = new DataInputStream(System.in);
    ByteBuffer burst = ByteBuffer.allocateDirect(1 << 16);
    while (true) {
      burst.clear().put(bursts.readUTF().getBytes(UTF_8)).flip();
      sockets.removeIf(socket -> !write(socket, burst.rewind()));
    }
  }

  private static void accept(ServerSocketChannel listener, Queue<SocketChannel> sockets) {
    try {
      while (true) {
        SocketChannel socket = listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
        socket.configureBlocking(false);
        socket.write(US_ASCII.encode("HTTP/1.1 200 OK\r\n\r\n"));
        sockets.add(socket);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** False, and the socket is closed, if it does not take the whole burst. */
  private static boolean write(SocketChannel socket, ByteBuffer burst) {
    try {
      socket.write(burst);
    } catch (IOException gone) {
      burst.rewind();
    }
    if (burst.hasRemaining()) {
      IoUtils.safeClose(socket);
    }
    return !burst.hasRemaining();
  }
}
