package parlor.net.socket;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.channels.SocketChannel;
import jdk.net.ExtendedSocketOptions;
import org.xnio.StreamConnection;

/**
 * Has the system look for a telnet peer that has vanished after one minute, not its usual two
 * hours. Telnet has no ping that every client would ignore, and XNIO no option for this.
 */
public final class KeepAlive {
  private static final int IDLE_SECONDS = 60;
  private static final int INTERVAL_SECONDS = 15;
  private static final int PROBES = 4;

  private KeepAlive() {}

  public static void hasten(StreamConnection socket) throws IOException {
    SocketChannel channel = (SocketChannel) field(field(socket, "conduit"), "socketChannel");
    if (channel.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
      channel
          .setOption(ExtendedSocketOptions.TCP_KEEPIDLE, IDLE_SECONDS)
          .setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, INTERVAL_SECONDS)
          .setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
    }
  }

  private static Object field(Object owner, String name) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("XNIO has changed its " + name, e);
    }
  }
}
