package parlor.net.websocket;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import parlor.base.Hashes;
import parlor.base.Time;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.socket.DuplexConnection;

/** Opens a WebSocket, by section 4.2 of RFC 6455. */
public final class WebSocketHandshake {
  private static final String KEY_HEADER = "Sec-WebSocket-Key";
  private static final String KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

  /** 16 bytes in Base64. */
  private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");

  private WebSocketHandshake() {}

  /** {@code opened} runs on the connection's loop. */
  public static Reply answer(Request request, Time time, Consumer<DuplexConnection> opened) {
    if (!isAskedBy(request)) {
      return ErrorFormat.error(
              426,
              "upgrade_required",
              "This route takes a WebSocket of version 13. A proxy must pass on Upgrade and Connection.")
          .with("Upgrade", "websocket")
          .with("Sec-WebSocket-Version", "13");
    }
    byte[] challenge = (request.header(KEY_HEADER).orElseThrow() + KEY_SUFFIX).getBytes(US_ASCII);
    String accept = Base64.getEncoder().encodeToString(Hashes.sha1(challenge));
    return new Reply.Upgraded(
        Map.of("Upgrade", "websocket", "Connection", "Upgrade", "Sec-WebSocket-Accept", accept),
        socket -> opened.accept(new WebSocketLines(socket, time)));
  }

  private static boolean isAskedBy(Request request) {
    return request.isHttp11Get()
        && request.header("Upgrade").filter("websocket"::equalsIgnoreCase).isPresent()
        && request.headers("Connection").stream()
            .flatMap(options -> Arrays.stream(options.split(",")))
            .anyMatch(option -> option.strip().equalsIgnoreCase("upgrade"))
        && request.header(KEY_HEADER).filter(KEY.asMatchPredicate()).isPresent()
        && request.header("Sec-WebSocket-Version").filter("13"::equals).isPresent();
  }
}
