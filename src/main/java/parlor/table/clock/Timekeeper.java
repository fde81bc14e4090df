package parlor.table.clock;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.Question;
import parlor.match.TimeControl;
import parlor.match.conduct.Thought;

/** Runs a table's clocks: each runs only while its seat is asked. For the table's mailbox. */
public final class Timekeeper {
  /** After an outage a clock waits this long, at most, for its player to come back. */
  static final Duration RETURN_WAIT = Duration.ofSeconds(30);

  /**
   * A bot's runner takes over a moment after the question. Where there is none, its flag falls so
   * late. So does a house bot's, which is late only if the server is.
   */
  static final Duration RUNNER_WAIT = Duration.ofSeconds(10);

  private final PlayTime time;
  private final long[] askedAt;
  private final Set<Integer> awaited = new HashSet<>();

  /** A bit for each seat whose present question is timed by its runner. */
  private long timedByRunner;

  private long awaitedUntil;
  private boolean heldOnRequest;
  private boolean heldForRules;
  private boolean held;
  private Match match;
  private Clocks clocks;

  /** When the command that is being taken arrived, and the clocks as it found them. */
  private long commandArrived;

  private Clocks beforeCommand;

  public Timekeeper(Match match, PlayTime time) {
    this.time = time;
    this.match = match;
    askedAt = new long[match.seats().size()];
    clocks = Clocks.stopped(match, time);
    beforeCommand = clocks;
  }

  /** Starts the clocks of a match that is shown for the first time. */
  public void begin() {
    long now = time.now();
    match.questions().forEach(question -> ask(question.seat(), now));
  }

  public Clocks clocks() {
    return clocks;
  }

  /** Moves on to a match that is about to be shown. */
  public void follow(Match next) {
    Clocks before = clocks;
    long now = time.now();
    clocks = Clocks.stopped(next, time);
    for (Question question : next.questions()) {
      if (next.id() == match.id() && match.questions().contains(question)) {
        clocks = clocks.keep(question.seat(), before);
      } else {
        ask(question.seat(), now);
      }
    }
    match = next;
  }

  private void ask(int seat, long now) {
    askedAt[seat] = now;
    timedByRunner &= ~(1L << seat);
    if (!held && !awaited.contains(seat)) {
      clocks = clocks.start(seat, now);
    }
  }

  /** Stops the clocks of all but house bots, until each is heard from. */
  public void awaitPlayers() {
    long now = time.now();
    awaitedUntil = now + RETURN_WAIT.toMillis();
    for (int seat = 0; seat < askedAt.length; seat++) {
      if (!match.seats().get(seat).isHouse()) {
        awaited.add(seat);
        clocks = clocks.stop(seat, now);
      }
    }
  }

  /** Stops every clock, or lets them run again. */
  public void hold(boolean hold) {
    heldOnRequest = hold;
    applyHolds();
  }

  /** The same while the rules are broken and wait for their author. Either hold is enough. */
  public void holdForRules(boolean broken) {
    if (heldForRules != broken) {
      heldForRules = broken;
      applyHolds();
    }
  }

  private void applyHolds() {
    held = heldOnRequest || heldForRules;
    long now = time.now();
    for (Question question : match.questions()) {
      if (held) {
        clocks = clocks.stop(question.seat(), now);
      } else if (!awaited.contains(question.seat())) {
        clocks = clocks.start(question.seat(), now);
      }
    }
  }

  public void commandBegins(long arrived) {
    commandArrived = arrived;
    beforeCommand = clocks;
  }

  /**
   * Gives back the time since that command arrived, as the store has refused it. An outage is
   * noticed only after a while, in which the flag of a player who moved in time could fall.
   */
  public void refundCommand() {
    long now = time.now();
    for (Question question : match.questions()) {
      int seat = question.seat();
      long left = beforeCommand.leftAt(seat, commandArrived);
      if (left > clocks.leftAt(seat, now)) {
        clocks = clocks.setBack(seat, left, now);
      }
    }
  }

  /** Leaves a question to the runner of its seat's bot. The clock is then only for show. */
  public void leaveToRunner(int seat, long question, boolean waiting) {
    if (match.questionOf(seat).filter(asked -> asked.id() == question).isEmpty()) {
      return;
    }
    timedByRunner |= 1L << seat;
    awaited.remove(seat);
    if (waiting) {
      clocks = clocks.keep(seat, Clocks.stopped(match, time));
    } else if (!held) {
      clocks = clocks.start(seat, time.now());
    }
  }

  private long deadline(int seat) {
    long deadline = clocks.deadline(seat);
    if (deadline == Long.MAX_VALUE || (timedByRunner >> seat & 1) == 1) {
      return Long.MAX_VALUE;
    }
    Player player = match.seats().get(seat);
    return player.isRun() || player.isHouse() ? deadline + RUNNER_WAIT.toMillis() : deadline;
  }

  public boolean awaitsAnyone() {
    return !awaited.isEmpty();
  }

  public void returned(int seat, long at) {
    if (awaited.remove(seat) && !held && match.questionOf(seat).isPresent()) {
      clocks = clocks.start(seat, at);
    }
  }

  /** The seats whose flag fell first, if any had by then. Equal deadlines fall together. */
  public List<Integer> flaggedAt(long at) {
    if (!awaited.isEmpty() && at >= awaitedUntil) {
      List.copyOf(awaited).forEach(seat -> returned(seat, awaitedUntil));
    }
    long first = firstDeadline();
    return first > at
        ? List.of()
        : IntStream.range(0, askedAt.length)
            .filter(seat -> deadline(seat) == first)
            .boxed()
            .toList();
  }

  /** When something next happens by itself. */
  public long nextAlarm() {
    return Math.min(firstDeadline(), awaited.isEmpty() ? Long.MAX_VALUE : awaitedUntil);
  }

  private long firstDeadline() {
    long first = Long.MAX_VALUE;
    for (int seat = 0; seat < askedAt.length; seat++) {
      first = Math.min(first, deadline(seat));
    }
    return first;
  }

  /** Times an act by when it arrived, or by what its runner measured. */
  public Entry.Timing answer(
      int seat, long arrived, @Nullable ObjectNode extras, @Nullable Thought thought) {
    TimeControl control = match.plan().clock().of(seat);
    long took = thought == null ? Math.max(0, arrived - askedAt[seat]) : thought.millis();
    long left =
        thought == null ? clocks.leftAt(seat, arrived) : Math.max(0, match.millisFor(seat) - took);
    Long bank = control.isBanked() ? left + control.incrementMillis() : null;
    return new Entry.Timing(took, bank, extras, thought);
  }
}
