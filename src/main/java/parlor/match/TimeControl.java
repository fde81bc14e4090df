package parlor.match;

import java.time.Duration;

/**
 * How long a seat may think.
 *
 * @param millis the bank, the budget of each move or, when unlimited, a cap on a turn (0 for none)
 */
public record TimeControl(Kind kind, long millis, long incrementMillis) {
  public static final TimeControl NONE = new TimeControl(Kind.UNLIMITED, 0, 0);

  /** An unlimited match shows no clocks, even if its turns have a cap. */
  public enum Kind {
    UNLIMITED,
    SUDDEN_DEATH,
    FISCHER,
    PER_MOVE
  }

  public static TimeControl capped(Duration cap) {
    return new TimeControl(Kind.UNLIMITED, cap.toMillis(), 0);
  }

  public static TimeControl perMove(Duration limit) {
    return new TimeControl(Kind.PER_MOVE, limit.toMillis(), 0);
  }

  public static TimeControl suddenDeath(Duration bank) {
    return new TimeControl(Kind.SUDDEN_DEATH, bank.toMillis(), 0);
  }

  public static TimeControl fischer(Duration bank, Duration increment) {
    return new TimeControl(Kind.FISCHER, bank.toMillis(), increment.toMillis());
  }

  /** Whether a seat can lose on time. */
  public boolean isLimited() {
    return millis > 0;
  }

  /** Whether what is left of one turn carries over to the next. */
  public boolean isBanked() {
    return kind == Kind.SUDDEN_DEATH || kind == Kind.FISCHER;
  }
}
