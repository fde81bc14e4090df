package parlor.net.socket;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** Where a {@link Source} writes. The bytes are copied at once. */
public interface Sink {
  Sink put(byte[] bytes);

  /** In decimal, for a number that is not negative. */
  default Sink put(long number) {
    return put(Long.toString(number).getBytes(US_ASCII));
  }
}
