package parlor.net.limits;

import java.time.Duration;
import java.util.Optional;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;

/** How much one connection may ask for in a minute. For the connection's loop. */
public final class RequestBudget {
  static final int REQUESTS = 60_000;
  public static final int REFUSED_MOVES = 6_000;

  private static final long PERIOD_MILLIS = 60_000;

  /**
   * What a request came to. Moves that are played are not counted: the opponent sets their pace.
   */
  public enum Kind {
    REQUEST,
    REFUSED_MOVE,
    FAILED_LOGIN
  }

  private final Time time;
  private final int maxFailedLogins;
  private long periodEnds;
  private int requests;
  private int refusedMoves;
  private int failedLogins;

  public RequestBudget(Time time, int maxFailedLogins) {
    this.time = time;
    this.maxFailedLogins = maxFailedLogins;
  }

  public void count(Kind kind) {
    if (time.now() >= periodEnds) {
      periodEnds = time.now() + PERIOD_MILLIS;
      requests = 0;
      refusedMoves = 0;
      failedLogins = 0;
    }
    requests++;
    refusedMoves += kind == Kind.REFUSED_MOVE ? 1 : 0;
    failedLogins += kind == Kind.FAILED_LOGIN ? 1 : 0;
  }

  /** The refusal that holds for the rest of the minute, once more was counted than is allowed. */
  public Optional<Refusal> exceeded() {
    if (failedLogins > maxFailedLogins) {
      return refusal(Limit.FAILED_LOGINS, maxFailedLogins + " failed logins");
    }
    if (refusedMoves > REFUSED_MOVES) {
      return refusal(Limit.REFUSED_MOVES, REFUSED_MOVES + " refused moves");
    }
    return requests > REQUESTS ? refusal(Limit.REQUESTS, REQUESTS + " requests") : Optional.empty();
  }

  private Optional<Refusal> refusal(Limit limit, String allowed) {
    Duration left = Duration.ofMillis(periodEnds - time.now());
    return left.isNegative() || left.isZero()
        ? Optional.empty()
        : Optional.of(limit.reached("A connection may have " + allowed + " a minute.", left));
  }
}
