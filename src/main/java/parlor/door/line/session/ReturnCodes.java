package parlor.door.line.session;

import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.Time;
import parlor.base.TypedCodes;
import parlor.door.line.wire.LineError;

/** The session tokens that are short enough for a person to type again. For any thread. */
public final class ReturnCodes {
  public static final int LENGTH = 12;

  /** A class shares an address, so the wait is a second at most. 60 bits still take ages. */
  private static final RateLimit.Rate MISSES =
      new RateLimit.Rate(Limit.WRONG_CODES, 60, 60, "Too many wrong codes. Try again in a second.");

  private final LineSessions sessions;
  private final RateLimit misses;

  public ReturnCodes(LineSessions sessions, Time time) {
    this.sessions = sessions;
    misses = new RateLimit(MISSES, () -> {}, time);
  }

  static String random() {
    return TypedCodes.random(LENGTH);
  }

  /** The session that a token opens. Only a short one's misses count against the address. */
  public LineSession find(String token, String address) {
    if (TypedCodes.characters(token).length() != LENGTH) {
      return sessions.find(token);
    }
    misses.check(address);
    try {
      return sessions.find(token);
    } catch (LineError unknown) {
      misses.count(address);
      throw unknown;
    }
  }
}
