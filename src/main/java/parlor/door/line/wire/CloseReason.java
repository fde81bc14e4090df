package parlor.door.line.wire;

import java.util.Locale;
import parlor.base.Json;

/** Why the server closes a connection, as {@code session.error} says it. */
public enum CloseReason {
  LINE_TOO_LONG("That line is too long"),
  LOGIN_TIMEOUT("You have given no name in an hour"),
  TOO_SLOW("Your terminal does not keep up"),
  REPLACED("You have come back on another connection"),
  RATE_LIMITED("That was too much in one minute"),
  SERVER_FULL("The server is full"),
  DISCONNECTED("The operator, a sign-out or a new sign-in has cut you off"),
  SHUTDOWN("The server stops");

  private final String cause;

  CloseReason(String cause) {
    this.cause = cause;
  }

  /** For a connection that speaks plain words. */
  public String inWords() {
    return cause + ", so this connection closes.";
  }

  public byte[] line() {
    return LineEncoder.event(
        "session.error", Json.object().put("reason", name().toLowerCase(Locale.ROOT)));
  }
}
