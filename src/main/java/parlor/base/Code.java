package parlor.base;

/** Why a request was refused. Each door turns these into the errors of its own protocol. */
public enum Code {
  BAD_REQUEST,
  UNAUTHORIZED,
  FORBIDDEN,
  NOT_FOUND,
  TOO_LARGE,
  /** A limit on rate or count is reached. */
  RATE_LIMITED,
  /** The request does not fit the present state. */
  CONFLICT,
  /** A bot already plays as many games as it allows. */
  AT_CAPACITY,
  UNKNOWN_ACTION,
  NOT_YOUR_TURN,
  INVALID_MOVE,
  INVALID_PLACEMENT,
  /** The answer quotes a question that is past. */
  STALE,
  /** The match has ended, or has ended for this seat. */
  MATCH_OVER,
  /** The game's rules failed; nothing happened. */
  GAME_UNAVAILABLE,
  /** The store cannot write, or the server is too busy; nothing happened. */
  UNAVAILABLE;

  /** Whether an answer that is refused so was illegal or malformed, and not only late or early. */
  public boolean isWrongMove() {
    return this == BAD_REQUEST
        || this == UNKNOWN_ACTION
        || this == INVALID_MOVE
        || this == INVALID_PLACEMENT;
  }
}
