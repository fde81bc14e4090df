package parlor.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;
import org.xnio.IoUtils;

/**
 * Loopback ports that stay free while their server is down. One that the system picks can go to any
 * client's socket meanwhile, so these lie below its range, in a block that this JVM has to itself.
 */
public final class Ports {
  private static final int FIRST = 20_000;
  private static final int LAST = 32_000;
  private static final int BLOCK = 200;

  /** On the block's first port, which tells other JVMs that it is taken. */
  private static final ServerSocket CLAIM = claimBlock();

  private static int given;

  private Ports() {}

  private static ServerSocket claimBlock() {
    for (int port = FIRST; port < LAST; port += BLOCK) {
      Optional<ServerSocket> credentials = listen(port);
      if (credentials.isPresent()) {
        return credentials.get();
      }
    }
    throw new IllegalStateException("No block of ports is free");
  }

  public static synchronized int next() {
    while (++given < BLOCK) {
      Optional<ServerSocket> free = listen(CLAIM.getLocalPort() + given);
      if (free.isPresent()) {
        IoUtils.safeClose(free.get());
        return CLAIM.getLocalPort() + given;
      }
    }
    throw new IllegalStateException("The block of ports is used up");
  }

  private static Optional<ServerSocket> listen(int port) {
    try {
      return Optional.of(new ServerSocket(port, 1, InetAddress.getLoopbackAddress()));
    } catch (IOException taken) {
      return Optional.empty();
    }
  }
}
