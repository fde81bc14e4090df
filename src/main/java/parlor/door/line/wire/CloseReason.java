package parlor.door.line.wire;

import java.util.Locale;
import parlor.base.Json;

/** Why the server closes a connection, as {@code session.error} says it. */
public enum CloseReason {
  LINE_TOO_LONG,
  LOGIN_TIMEOUT,
  TOO_SLOW,
  REPLACED,
  RATE_LIMITED,
  SERVER_FULL,
  DISCONNECTED,
  SHUTDOWN;

  public byte[] line() {
    return LineEncoder.event(
        "session.error", Json.object().put("reason", name().toLowerCase(Locale.ROOT)));
  }
}
