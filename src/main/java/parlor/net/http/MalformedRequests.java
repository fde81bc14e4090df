package parlor.net.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.undertow.util.DateUtils;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.xnio.conduits.AbstractStreamSinkConduit;
import org.xnio.conduits.StreamSinkConduit;

/**
 * Gives a body to the 400 for a request that Undertow cannot parse. No handler hears of such a
 * request, so the reply is replaced on its way to the socket. For the connection's loop.
 */
final class MalformedRequests extends AbstractStreamSinkConduit<StreamSinkConduit> {
  private static final ByteBuffer BARE = US_ASCII.encode(head("", 0));
  private static final String BODY =
      new String(
          ErrorFormat.error(
                  400,
                  "bad_request",
                  "This is not valid HTTP. In a URL, write a percent sign as %25 and a space as"
                      + " %20. The headers may take "
                      + Router.MAX_HEADER_BYTES
                      + " bytes. This port has no TLS.")
              .body(),
          US_ASCII);

  private @Nullable ByteBuffer explained;

  MalformedRequests(StreamSinkConduit socket) {
    super(socket);
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    if (!bytes.equals(BARE)) {
      return super.write(bytes);
    }
    if (explained == null) {
      String headers =
          "Content-Type: application/json\r\nDate: "
              + DateUtils.toDateString(Date.from(Instant.now()))
              + "\r\n";
      explained = US_ASCII.encode(head(headers, BODY.length()) + BODY);
    }
    super.write(explained);
    int taken = explained.hasRemaining() ? 0 : bytes.remaining();
    bytes.position(bytes.position() + taken);
    return taken;
  }

  private static String head(String headers, int length) {
    return "HTTP/1.1 400 Bad Request\r\n"
        + headers
        + "Content-Length: "
        + length
        + "\r\nConnection: close\r\n\r\n";
  }
}
