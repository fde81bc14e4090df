package parlor.door.stream;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.account.DeviceId;
import parlor.base.Tokens;
import parlor.door.stream.frame.FrameRing;
import parlor.net.socket.Sink;

/** One client's place in the stream, which outlives its connections. For the hub that has it. */
final class StreamSession {
  final String id = "s" + Tokens.random();
  final Subscriptions subscriptions = new Subscriptions();
  final FrameRing ring;

  /** The devices whose tokens it has shown. It ends when any of those stops. */
  final List<DeviceId> devices = new ArrayList<>(0);

  private final byte[] idPrefix = ("id: " + id + ":").getBytes(US_ASCII);

  /** Where its orders go. This alone is under the {@link Broadcaster}'s lock. */
  Hub home;

  /** {@code null} while it has no connection. */
  @Nullable StreamWriter writer;

  /** It takes no more requests, though one that overflowed still counts what it misses. */
  boolean closed;

  /** Its hub's count of bursts, which spares it a second copy of one that comes by two topics. */
  long lastBurst;

  /** Of its last connection. For any thread. */
  volatile String address;

  StreamSession(Hub home, int ringSize, String address) {
    this.address = address;
    this.home = home;
    ring = new FrameRing(ringSize);
  }

  void write(Sink sink, long frameId) {
    ring.get(frameId).write(sink, idPrefix, frameId);
  }
}
