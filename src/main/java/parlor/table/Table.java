package parlor.table;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.Mailbox;
import parlor.game.Referee;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Series;
import parlor.table.clock.Alarm;
import parlor.table.clock.Timekeeper;
import parlor.table.message.Receipt;
import parlor.table.message.SeatId;
import parlor.table.message.TableChange;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSignal;
import parlor.table.message.TableSnapshot;

/**
 * One table: an actor with a mailbox, and no thread of its own. A command goes through this file
 * from top to bottom: {@link #send}, {@link #step}, {@link #commit}, {@link #show}. The methods
 * that are not private are for any thread, and none waits.
 */
public final class Table {
  private static final Duration RETRY = Duration.ofMillis(250);

  private final long id;
  private final TableContext context;
  private final TableIndex index;
  private final TableListeners listeners;
  private final Mailbox mailbox;
  private final CommandQueue commands = new CommandQueue();
  private final Timekeeper timekeeper;
  private final Stepper stepper;
  private final DueSteps dueSteps;
  private final Alarm alarm;
  private final MatchMemory memory;
  private volatile TableSnapshot snapshot;
  private volatile boolean awaitsPlayers;

  /** The match that takes steps. Between two matches it is the next, which is not shown yet. */
  private Match match;

  /** The step that is being taken. */
  private @Nullable Draft taking;

  /** Why the table's own last step could not be stored, until it is time to try again. */
  private @Nullable Refusal backingOff;

  private boolean advancing;

  /** Whether it has failed, and not even its end could be stored. */
  private boolean abandoned;

  private boolean closed;

  public Table(
      TableContext context,
      TableIndex index,
      TableListeners listeners,
      Referee referee,
      Match match) {
    this.context = context;
    this.index = index;
    this.listeners = listeners;
    this.match = match;
    id = match.header().table();
    mailbox = new Mailbox(context.executor());
    memory = new MatchMemory(match);
    timekeeper = new Timekeeper(match, context.time());
    snapshot = new TableSnapshot(match, timekeeper.clocks());
    DrawPolicy drawPolicy = new DrawPolicy(context, index);
    stepper = new Stepper(context, referee, drawPolicy, timekeeper, mailbox);
    dueSteps = new DueSteps(context, stepper, drawPolicy, timekeeper);
    alarm = new Alarm(context.time(), mailbox, this::advance);
  }

  public long id() {
    return id;
  }

  /** The match that is being played, or was last. */
  public TableSnapshot snapshot() {
    return snapshot;
  }

  /** What it is charged when it opens or is recovered, before it takes any step. */
  public long heapBytes() {
    return memory.bytes();
  }

  /** Shows a table whose header has just been committed. Done once the listeners have been told. */
  public CompletableFuture<TableSnapshot> opened() {
    CompletableFuture<TableSnapshot> shown = new CompletableFuture<>();
    advanceAfter(
        () -> {
          timekeeper.begin();
          tell(publish(null, match, List.of()));
          shown.complete(snapshot);
        });
    return shown;
  }

  public void recovered() {
    awaitsPlayers = true;
    advanceAfter(
        () -> {
          // In this order, so that no player's clock runs even for a moment.
          timekeeper.awaitPlayers();
          timekeeper.begin();
          listeners.tell(id, listener -> listener.recovered(snapshot));
        });
  }

  public void awaitPlayers() {
    awaitsPlayers = true;
    advanceAfter(
        () -> {
          timekeeper.awaitPlayers();
          awaitsPlayers = timekeeper.awaitsAnyone();
          showClocks();
        });
  }

  /** Play time has begun to stand still, and every clock with it. */
  public void timeStopped() {
    mailbox.execute(this::showClocks);
  }

  /** Aborts the match, with a cause that its players and spectators are told. */
  public void halt(String cause) {
    advanceAfter(() -> dueSteps.halt(cause));
  }

  /** Something outside the table may have made a step due. */
  public void wake() {
    mailbox.execute(this::advance);
  }

  public void signal(TableSignal signal) {
    if (signal instanceof TableSignal.Seen seen && awaitsPlayers && isShown(seen.seat())) {
      advanceAfter(() -> timekeeper.returned(seen.seat().seat(), context.time().now()));
    } else if (signal instanceof TableSignal.Timed timed && isShown(timed.seat())) {
      advanceAfter(
          () -> timekeeper.leaveToRunner(timed.seat().seat(), timed.question(), timed.waiting()));
    } else if (signal instanceof TableSignal.Malformed move && isShown(move.seat())) {
      mailbox.execute(() -> stepper.refusedMoves().count(match, move.seat().seat()));
    } else if (signal instanceof TableSignal.HoldClocks clocks) {
      advanceAfter(() -> timekeeper.hold(clocks.hold()));
    } else if (signal instanceof TableSignal.Announce) {
      mailbox.execute(() -> listeners.tell(id, listener -> listener.announced(snapshot)));
    } else if (signal instanceof TableSignal.Close) {
      mailbox.execute(this::close);
    }
  }

  private boolean isShown(SeatId seat) {
    return seat.match() == snapshot.match().id();
  }

  public CompletableFuture<Receipt> send(TableCommand command) {
    if (command instanceof TableCommand.Disconnect gone) {
      CompletableFuture<CompletableFuture<Receipt>> noted = new CompletableFuture<>();
      advanceAfter(() -> noted.complete(dueSteps.disconnect(match, gone.from())));
      return noted.thenCompose(out -> out);
    }
    CompletableFuture<Receipt> reply = new CompletableFuture<>();
    if (!commands.offer(new CommandQueue.Waiting(command, context.time().now(), reply))) {
      return failedFuture(
          Limit.WAITING_WORK.reached(
              CommandQueue.MAX_WAITING + " of your requests wait for this table already."));
    }
    wake();
    return reply;
  }

  private void advanceAfter(Runnable task) {
    mailbox.execute(
        () -> {
          task.run();
          advance();
        });
  }

  private void advance() {
    if (advancing) {
      return;
    }
    advancing = true;
    timekeeper.holdForRules(stepper.awaitsFix());
    try {
      while (taking == null && step()) {
        // A step that is refused ends at once, and the next one follows.
      }
    } finally {
      advancing = false;
    }
    if (timekeeper.clocks() != snapshot.clocks()) {
      showClocks();
      awaitsPlayers = timekeeper.awaitsAnyone();
    }
    if (match.isOver() || abandoned) {
      alarm.cancel();
    } else if (taking == null && backingOff == null) {
      alarm.ringBy(dueSteps.nextTime(match));
    }
  }

  /** Clocks start and stop around an outage with no change to the match. */
  private void showClocks() {
    snapshot = new TableSnapshot(snapshot.match(), timekeeper.clocks());
    if (snapshot.match().isLive()) {
      listeners.tell(id, listener -> listener.clocksChanged(snapshot));
    }
  }

  /** Takes what is due by itself, or else the oldest command. False if there is neither. */
  private boolean step() {
    Draft draft = new Draft(match, null);
    try {
      CommandQueue.Waiting next = commands.oldest();
      // A command is judged by when it arrived, so a flag that fell after that does not count yet.
      Function<Draft, CompletableFuture<Draft>> due =
          abandoned
              ? null
              : dueSteps.at(match, next == null ? context.time().now() : next.arrived());
      if (due != null && backingOff == null) {
        taking = draft;
        commitOnceFilled(draft, due.apply(draft));
      } else if (next != null) {
        commands.removeOldest();
        draft = new Draft(match, next.reply());
        taking = draft;
        if (abandoned || due != null) {
          throw abandoned ? tableFailed() : requireNonNull(backingOff);
        }
        timekeeper.commandBegins(next.arrived());
        commitOnceFilled(draft, stepper.obey(draft, next.command(), next.arrived()));
      } else {
        return false;
      }
    } catch (Throwable failure) {
      notFilled(draft, failure);
    }
    return true;
  }

  private void commitOnceFilled(Draft draft, CompletableFuture<Draft> filled) {
    whenDone(
        filled, draft, Runnable::run, () -> commit(draft), failure -> notFilled(draft, failure));
  }

  private void commit(Draft draft) {
    if (draft.size() == 0) {
      draft.acknowledge();
      finishStep();
      return;
    }
    // The next match is committed with the end of this one, so that no crash can lose a series.
    Match successor =
        draft.match().isOver() && Series.goesOn(draft.match())
            ? Series.next(
                draft.match(), index.nextMatchId(), context.time().date(), context.seeds().get())
            : null;
    whenDone(
        context.journal().commit(draft.appends(successor)),
        draft,
        mailbox,
        () -> show(draft, successor),
        failure -> notStored(draft, Refusal.of(failure)));
  }

  /** The way back from a commit: the clocks, the lists, the snapshot, the reply, the listeners. */
  private void show(Draft draft, @Nullable Match successor) {
    draft.committed();
    Match before = match;
    Match after = draft.match();
    match = successor == null ? after : successor;
    if (after.restarts() > before.restarts()) {
      stepper.restarted();
      // They were meant for the board that the restart has cleared.
      commands
          .removeActs()
          .forEach(act -> act.reply().completeExceptionally(Stepper.gameUnavailable()));
    }
    dueSteps.committed(before, after);
    timekeeper.follow(after);
    if (after.isStarted() || !after.isOver()) {
      TableChange change = publish(snapshot, after, draft.events());
      draft.acknowledge();
      tell(change);
    } else {
      // Nobody ever saw this match begin, so nobody is told of its end.
      draft.acknowledge();
      mailbox.execute(this::close);
    }
    if (memory.follow(match)) {
      index.resized(this, memory.bytes());
    }
    finishStep();
  }

  private TableChange publish(
      @Nullable TableSnapshot before, Match after, List<MatchEvent> events) {
    TableChange change =
        new TableChange(before, new TableSnapshot(after, timekeeper.clocks()), events);
    index.update(this, change);
    snapshot = change.after();
    if (snapshot.isDone()) {
      index.finished(this);
    }
    return change;
  }

  private void tell(TableChange change) {
    listeners.tell(id, listener -> listener.changed(change));
    index.mirrorOf(change.match()).ifPresent(Table::wake);
  }

  private void finishStep() {
    taking = null;
    advance();
  }

  /** A future keeps what its listener throws to itself, and the table would wait for ever. */
  private void whenDone(
      CompletableFuture<?> future,
      Draft draft,
      Executor executor,
      Runnable next,
      Consumer<Throwable> orElse) {
    future.whenCompleteAsync(
        (result, failure) -> {
          try {
            if (failure == null) {
              next.run();
            } else {
              orElse.accept(
                  failure instanceof CompletionException
                      ? requireNonNull(failure.getCause())
                      : failure);
            }
          } catch (Throwable thrown) {
            broke(draft, thrown);
          }
        },
        executor);
  }

  /**
   * The table's own steps are refused only by rules that have failed, which makes a restart due.
   */
  private void notFilled(Draft draft, Throwable failure) {
    if (failure instanceof Refusal refusal
        && (!draft.isOwnStep() || refusal.code() == Code.GAME_UNAVAILABLE)) {
      draft.refuse(refusal);
      finishStep();
    } else {
      broke(draft, failure);
    }
  }

  private void notStored(Draft draft, Refusal refusal) {
    if (draft.isOwnStep()) {
      backingOff = refusal;
      context.realTime().after(RETRY, () -> advanceAfter(() -> backingOff = null));
    } else {
      timekeeper.refundCommand();
    }
    draft.refuse(refusal);
    finishStep();
  }

  /** If the match cannot be ended either, it is left as the log has it, for the next start. */
  private void broke(Draft draft, Throwable failure) {
    Failures.report("Table " + Ids.table(id) + " failed, and is halted", failure);
    draft.refuse(tableFailed());
    if (dueSteps.isHalted() || match.isOver()) {
      abandoned = true;
      mailbox.execute(this::close);
    }
    if (draft.equals(taking)) {
      taking = null;
    }
    dueSteps.halt("The server failed on this match; its log has the cause.");
    advance();
  }

  private static Refusal tableFailed() {
    return new Refusal(
        Code.UNAVAILABLE,
        "The server failed at this table and has halted it; its log has the cause.");
  }

  private void close() {
    if (!closed) {
      closed = true;
      index.remove(this);
      listeners.tell(id, listener -> listener.closed(snapshot));
    }
  }
}
