package parlor.door.line.wire;

import parlor.base.Code;

/** The error codes of the line protocol. */
public enum ErrorCode {
  BAD_REQUEST,
  UNKNOWN_COMMAND,
  HELLO_REQUIRED,
  VERSION_MISMATCH,
  AUTH_FAILED,
  SESSION_EXPIRED,
  IN_MATCH,
  UNKNOWN_GAME,
  LOBBY_FULL,
  NOT_FOUND,
  UNKNOWN_SUBJECT,
  UNKNOWN_ACTION,
  NOT_YOUR_TURN,
  INVALID_MOVE,
  INVALID_PLACEMENT,
  STALE,
  GAME_UNAVAILABLE,
  UNAVAILABLE;

  static ErrorCode of(Code code) {
    return switch (code) {
      case BAD_REQUEST, TOO_LARGE, CONFLICT -> BAD_REQUEST;
      case UNAUTHORIZED, FORBIDDEN -> AUTH_FAILED;
      case NOT_FOUND -> NOT_FOUND;
      case UNKNOWN_ACTION -> UNKNOWN_ACTION;
      case NOT_YOUR_TURN -> NOT_YOUR_TURN;
      case INVALID_MOVE -> INVALID_MOVE;
      case INVALID_PLACEMENT -> INVALID_PLACEMENT;
      case STALE -> STALE;
      case MATCH_OVER -> UNKNOWN_SUBJECT;
      case GAME_UNAVAILABLE -> GAME_UNAVAILABLE;
      case UNAVAILABLE, RATE_LIMITED, AT_CAPACITY -> UNAVAILABLE;
    };
  }

  /** Whether the connection closes after it. */
  public boolean isFatal() {
    return this == VERSION_MISMATCH;
  }
}
