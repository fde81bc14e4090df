package parlor.table;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Script;
import parlor.match.Series;
import parlor.table.clock.Timekeeper;
import parlor.table.message.Receipt;
import parlor.table.message.SeatId;

/** The steps that a table takes by itself, and when each is due. For the table's mailbox. */
final class DueSteps {
  static final Duration INVITE_WAIT = Duration.ofHours(1);

  private final TableContext context;
  private final Stepper stepper;
  private final DrawPolicy drawPolicy;
  private final Timekeeper timekeeper;

  /** The seats that are to be taken out, each with what waits for that. */
  private final Map<Integer, CompletableFuture<Receipt>> disconnected = new TreeMap<>();

  private long waitingSince;

  /** Why the table must stop, once it must. */
  private @Nullable String halted;

  DueSteps(TableContext context, Stepper stepper, DrawPolicy drawPolicy, Timekeeper timekeeper) {
    this.context = context;
    this.stepper = stepper;
    this.drawPolicy = drawPolicy;
    this.timekeeper = timekeeper;
    waitingSince = context.time().now();
    drawPolicy.beginWaiting();
  }

  /** The most urgent step that is due by this time, if any. */
  @Nullable Function<Draft, CompletableFuture<Draft>> at(Match match, long time) {
    if (match.isOver()) {
      return null;
    }
    if (halted != null) {
      return draft -> stepper.abort(draft, halted);
    }
    if (!match.isStarted()) {
      return time < waitEnds(match) ? null : afterWait(match);
    }
    if (stepper.mustRestart()) {
      return stepper::restart;
    }
    List<Integer> flagged = timekeeper.flaggedAt(time);
    if (!flagged.isEmpty()) {
      return draft -> stepper.leave(draft, flagged, Reason.TIMEOUT);
    }
    if (!disconnected.isEmpty()) {
      return draft -> stepper.leave(draft, List.copyOf(disconnected.keySet()), Reason.DISCONNECT);
    }
    Input.Act opening = Script.openingAct(match).orElse(null);
    if (opening != null) {
      return draft -> stepper.decide(draft, opening, null);
    }
    if (drawPolicy.mayDraw(match)) {
      return stepper::draw;
    }
    return time >= waitEnds(match) ? draft -> stepper.abort(draft, null) : null;
  }

  private @Nullable Function<Draft, CompletableFuture<Draft>> afterWait(Match match) {
    if (!match.plan().isFull()) {
      return draft -> stepper.abort(draft, null);
    }
    if (context.startPolicy().whyNoStart().isEmpty()) {
      return stepper::start;
    }
    // The series pauses once more.
    waitingSince = context.time().now();
    return null;
  }

  /** When a pause ends, invites expire, or a match with no clock counts as abandoned. */
  private long waitEnds(Match match) {
    if (!match.isStarted()) {
      return waitingSince + (match.plan().isFull() ? Series.PAUSE : INVITE_WAIT).toMillis();
    }
    return match.plan().clock().isLimited()
        ? Long.MAX_VALUE
        : waitingSince + context.abandonAfter().toMillis();
  }

  /** When time alone may next make a step due. */
  long nextTime(Match match) {
    return match.isStarted()
        ? Math.min(waitEnds(match), Math.min(timekeeper.nextAlarm(), drawPolicy.nextAlarm(match)))
        : waitEnds(match);
  }

  CompletableFuture<Receipt> disconnect(Match match, SeatId seat) {
    return seat.match() != match.id() || match.isOverFor(seat.seat())
        ? failedFuture(CommandChecks.over(seat.match()))
        : disconnected.computeIfAbsent(seat.seat(), unused -> new CompletableFuture<>());
  }

  void halt(String cause) {
    halted = cause;
  }

  boolean isHalted() {
    return halted != null;
  }

  void committed(Match before, Match after) {
    if (after.isStarted() && !before.isStarted()) {
      drawPolicy.beginWaiting();
    }
    if (after.isStarted()) {
      waitingSince = context.time().now();
    }
    disconnected
        .entrySet()
        .removeIf(
            seat ->
                after.isOverFor(seat.getKey())
                    && seat.getValue().complete(new Receipt(after.version(), after)));
  }
}
