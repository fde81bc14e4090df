package parlor.table.clock;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.TimeControl;

/** The seats' clocks. Immutable, yet a running one reads less each time. */
public final class Clocks {
  private static final long STOPPED = Long.MAX_VALUE;

  private final TimeControl control;
  private final PlayTime time;
  private final long[] left;
  private final long[] since;

  private Clocks(TimeControl control, PlayTime time, long[] left, long[] since) {
    this.control = control;
    this.time = time;
    this.left = left;
    this.since = since;
  }

  /** As the log has them, with none running. */
  public static Clocks stopped(Match match, PlayTime time) {
    TimeControl control = match.plan().clock();
    long[] left = new long[match.seats().size()];
    long[] since = new long[left.length];
    Arrays.fill(since, STOPPED);
    Arrays.setAll(left, match::millisFor);
    match
        .outcome()
        .filter(outcome -> outcome.reason() == Reason.TIMEOUT)
        .ifPresent(outcome -> outcome.left().forEach(seat -> left[seat] = 0));
    return new Clocks(control, time, left, since);
  }

  /** Milliseconds left by seat, or {@code null} in a match that shows no clocks. */
  public @Nullable List<Long> shown() {
    if (control.kind() == TimeControl.Kind.UNLIMITED) {
      return null;
    }
    long now = time.now();
    return IntStream.range(0, left.length).mapToObj(seat -> leftAt(seat, now)).toList();
  }

  /** How long this seat may still think, if any clock or cap limits it. */
  public Optional<Duration> timeLeft(int seat) {
    return control.isLimited()
        ? Optional.of(Duration.ofMillis(leftAt(seat, time.now())))
        : Optional.empty();
  }

  public boolean isRunning(int seat) {
    return since[seat] != STOPPED && time.isRunning();
  }

  long leftAt(int seat, long at) {
    return at <= since[seat] ? left[seat] : Math.max(0, left[seat] - (at - since[seat]));
  }

  /** When this seat's flag falls; never, if its clock is not running. */
  long deadline(int seat) {
    return since[seat] == STOPPED || !control.isLimited()
        ? Long.MAX_VALUE
        : since[seat] + left[seat];
  }

  Clocks start(int seat, long at) {
    return since[seat] == STOPPED ? set(seat, left[seat], at) : this;
  }

  Clocks stop(int seat, long at) {
    return set(seat, leftAt(seat, at), STOPPED);
  }

  /** It goes on running, if it was. */
  Clocks setBack(int seat, long millis, long at) {
    return set(seat, millis, since[seat] == STOPPED ? STOPPED : at);
  }

  /** These clocks, but for one seat's, which goes on as it is in the others. */
  Clocks keep(int seat, Clocks others) {
    return set(seat, others.left[seat], others.since[seat]);
  }

  private Clocks set(int seat, long newLeft, long newSince) {
    Clocks copy = new Clocks(control, time, left.clone(), since.clone());
    copy.left[seat] = newLeft;
    copy.since[seat] = newSince;
    return copy;
  }
}
