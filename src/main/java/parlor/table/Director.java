package parlor.table;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Failures;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.game.Referee;

/**
 * Chooses a table's next step, one at a time: first what is due by itself, then the oldest command.
 * {@link #submit} is for any thread, and the rest for the table's mailbox.
 */
final class Director implements Stepper.Listener {
  static final Duration INVITE_WAIT = Duration.ofHours(1);
  private static final Duration RETRY = Duration.ofMillis(250);

  private final Table table;
  private final Hall hall;
  private final Referee referee;
  private final Executor mailbox;
  private final Timekeeper timekeeper;
  private final Dealer dealer;
  private final Stepper stepper;
  private final Alarm alarm;
  private final Commands commands = new Commands();

  /** The seats that are to be taken out, each with what waits for that. */
  private final Map<Integer, CompletableFuture<Void>> disconnected = new TreeMap<>();

  /** The match that takes steps. Between two matches it is the next, which is not shown yet. */
  private Match match;

  private MatchMemory memory;
  private long waitingSince;
  private int generation;
  private boolean rulesFailed;

  private boolean advancing;

  /** The step that is being taken. */
  private @Nullable Draft taking;

  /** Why the table must stop, once it must. */
  private @Nullable String halted;

  /** Whether not even that could be stored. */
  private boolean abandoned;

  /** Why the table's own last step failed, until it is time to try again. */
  private @Nullable Refusal backingOff;

  Director(Table table, Hall hall, Referee referee, Executor mailbox, Match match) {
    this.table = table;
    this.hall = hall;
    this.referee = referee;
    this.mailbox = mailbox;
    this.match = match;
    memory = new MatchMemory(match);
    timekeeper = new Timekeeper(match, hall.time());
    dealer = new Dealer(hall);
    stepper = new Stepper(hall, referee, dealer, mailbox, this);
    alarm = new Alarm(hall.time(), mailbox, this::advance);
    generation = referee.generation();
    waitingSince = hall.time().now();
    dealer.beginWaiting();
  }

  long heapBytes() {
    return memory.bytes();
  }

  Timekeeper timekeeper() {
    return timekeeper;
  }

  CompletableFuture<Receipt> submit(long matchId, Command.Order order) {
    Command command = new Command(matchId, hall.time().now(), order, new CompletableFuture<>());
    if (!commands.offer(command)) {
      return failedFuture(
          Limit.WAITING_WORK.reached(
              Commands.MAX_WAITING + " of your requests wait for this table already."));
    }
    mailbox.execute(this::advance);
    return command.reply();
  }

  CompletableFuture<Void> disconnected(long matchId, int seat) {
    if (matchId != match.id() || hasLeft(match, seat)) {
      return completedFuture(null);
    }
    CompletableFuture<Void> out =
        disconnected.computeIfAbsent(seat, unused -> new CompletableFuture<>());
    advance();
    return out;
  }

  private static boolean hasLeft(Match match, int seat) {
    return match.isOver() || match.out().containsKey(seat);
  }

  void advance() {
    if (advancing) {
      return;
    }
    advancing = true;
    try {
      while (taking == null && step()) {
        // A step that is refused ends at once, and the next one follows.
      }
    } finally {
      advancing = false;
    }
    table.showClocks();
    if (match.isOver() || abandoned) {
      alarm.cancel();
    } else if (taking == null && backingOff == null) {
      alarm.ringBy(nextAlarm());
    }
  }

  /** False if there is none to take. */
  private boolean step() {
    Draft draft = new Draft(match, null);
    try {
      Command next = commands.oldest();
      // A command is judged by when it arrived, so a flag that fell after that does not count yet.
      Consumer<Draft> due = dueAt(next == null ? hall.time().now() : next.arrived());
      if (due != null && backingOff == null) {
        taking = draft;
        due.accept(draft);
        return true;
      }
      if (next == null) {
        return false;
      }
      commands.removeOldest();
      draft = new Draft(match, next);
      taking = draft;
      if (due != null && backingOff != null) {
        throw backingOff;
      }
      obey(next, draft);
    } catch (Throwable failure) {
      if (failure instanceof Refusal refusal && !draft.isOwnStep()) {
        refused(draft, refusal);
      } else {
        broke(draft, failure);
      }
    }
    return true;
  }

  private @Nullable Consumer<Draft> dueAt(long at) {
    if (match.isOver() || abandoned) {
      return null;
    }
    if (halted != null) {
      return draft -> stepper.abort(draft, halted);
    }
    if (!match.isStarted()) {
      if (at < waitEnds()) {
        return null;
      }
      if (isFull(match) && hall.parts().warden().whyNoStart().isPresent()) {
        // The series pauses once more.
        waitingSince = hall.time().now();
        return null;
      }
      return isFull(match) ? this::start : draft -> stepper.abort(draft, null);
    }
    if (rulesFailed || generation != referee.generation()) {
      return this::restart;
    }
    List<Integer> flagged = timekeeper.flaggedAt(at);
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
    if (dealer.mayDraw(match)) {
      return stepper::draw;
    }
    return at >= waitEnds() ? draft -> stepper.abort(draft, null) : null;
  }

  /** When a pause ends, invites expire, or a match with no clock counts as abandoned. */
  private long waitEnds() {
    if (!match.isStarted()) {
      return waitingSince + (isFull(match) ? Series.PAUSE : INVITE_WAIT).toMillis();
    }
    return match.plan().clock().isLimited()
        ? Long.MAX_VALUE
        : waitingSince + hall.settings().abandonAfter().toMillis();
  }

  private long nextAlarm() {
    return match.isStarted()
        ? Math.min(waitEnds(), Math.min(timekeeper.nextAlarm(), dealer.nextAlarm(match)))
        : waitEnds();
  }

  private void obey(Command command, Draft draft) {
    Command.Order order = command.order();
    if (abandoned) {
      throw tableFailed();
    } else if (order instanceof Command.Abort && !match.isOver()) {
      stepper.abort(draft, null);
    } else if (command.match() != match.id() || match.isOver()) {
      throw order instanceof Command.Sit ? Checks.noInvite() : Checks.over(command.match());
    } else if (order instanceof Command.Act act) {
      timekeeper.returned(act.seat(), command.arrived());
      Checks.Checked checked = Checks.act(match, act);
      stepper.decide(
          draft,
          new Input.Act(act.seat(), checked.action()),
          timekeeper.answer(act.seat(), command.arrived(), checked.extras()));
    } else if (order instanceof Command.Forfeit forfeit) {
      Checks.playing(match, forfeit.seat());
      stepper.leave(draft, List.of(forfeit.seat()), Reason.FORFEIT);
    } else if (order instanceof Command.Undo undo) {
      stepper.commit(draft.add(new Entry.Undone(Checks.undo(match, undo))));
    } else if (order instanceof Command.Seed seed) {
      if (match.isStarted() && match.takesSeed(seed.seat())) {
        stepper.settle(draft.add(new Entry.Seeded(seed.seat(), seed.seed())), Reason.NORMAL);
      } else {
        taking = null;
        draft.acknowledge();
      }
    } else if (order instanceof Command.Sit sit) {
      Checks.maySit(match, sit.player());
      draft.add(new Entry.Seated(Checks.invited(match, sit.inviteHash()), sit.player()));
      if (isFull(draft.match())) {
        start(draft);
      } else {
        stepper.commit(draft);
      }
    }
  }

  private void start(Draft draft) {
    generation = referee.generation();
    stepper.commit(draft.add(new Entry.Started(hall.time().date())));
  }

  private void restart(Draft draft) {
    rulesFailed = true;
    generation = referee.generation();
    stepper.restart(draft);
  }

  static boolean isFull(Match match) {
    return match.seats().stream().noneMatch(Player::isOpen);
  }

  @Override
  public void committed(Draft draft, @Nullable Match successor) {
    Match before = match;
    Match done = draft.match();
    match = successor == null ? done : successor;
    if (done.restarts() > before.restarts()) {
      rulesFailed = false;
      refuseWaitingActs();
    }
    if (done.isStarted() && !before.isStarted()) {
      dealer.beginWaiting();
    }
    if (done.isStarted()) {
      waitingSince = hall.time().now();
    }
    disconnected
        .entrySet()
        .removeIf(seat -> hasLeft(done, seat.getKey()) && seat.getValue().complete(null));
    timekeeper.follow(done);
    table.show(done, draft::acknowledge);
    chargeHeap();
    finishStep();
  }

  private void chargeHeap() {
    long charged = memory.bytes();
    if (!memory.isOf(match)) {
      memory = new MatchMemory(match);
    } else if (!match.isOver()) {
      memory.follow(match);
    }
    if (memory.bytes() != charged) {
      hall.resized(table, memory.bytes());
    }
  }

  /** They were meant for the board that the restart has cleared. */
  private void refuseWaitingActs() {
    commands.removeActs().forEach(act -> act.reply().completeExceptionally(gameUnavailable()));
  }

  @Override
  public void refused(Draft draft, Refusal refusal) {
    draft.refuse(refusal);
    finishStep();
  }

  @Override
  public void rulesFailed(Draft draft) {
    rulesFailed = true;
    refused(draft, gameUnavailable());
  }

  @Override
  public void commitFailed(Draft draft, Refusal refusal) {
    if (draft.isOwnStep()) {
      backingOff = refusal;
      hall.parts().realTime().after(RETRY, () -> mailbox.execute(this::retry));
    }
    refused(draft, refusal);
  }

  /** If the match cannot be ended either, it is left as the log has it, for the next start. */
  @Override
  public void broke(Draft draft, Throwable failure) {
    Failures.report("Table " + Ids.table(table.id()) + " failed, and is halted", failure);
    draft.refuse(tableFailed());
    if (halted != null || match.isOver()) {
      abandoned = true;
      table.close();
    }
    if (draft.equals(taking)) {
      taking = null;
    }
    halt("The server failed on this match; its log has the cause.");
  }

  void halt(String cause) {
    halted = cause;
    advance();
  }

  private static Refusal tableFailed() {
    return new Refusal(
        Code.UNAVAILABLE,
        "The server failed at this table and has halted it; its log has the cause.");
  }

  private void retry() {
    backingOff = null;
    advance();
  }

  private void finishStep() {
    taking = null;
    advance();
  }

  private static Refusal gameUnavailable() {
    return new Refusal(
        Code.GAME_UNAVAILABLE,
        "The game failed, so this did nothing. Send it again once the match has restarted.");
  }
}
