package parlor.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Failures;
import parlor.base.Mailbox;
import parlor.base.Refusal;
import parlor.game.Referee;

/**
 * One table: an actor with a mailbox, and no thread of its own. Its public methods are for any
 * thread, and none waits. A command's future succeeds once the command is durable and shown, before
 * any watcher is told; or it fails with a {@link Refusal}, and the command did nothing.
 */
public final class Table {

  private final Hall hall;
  private final Mailbox mailbox;
  private final Director director;
  private final Set<Watcher> watchers = new LinkedHashSet<>();
  private volatile Standing standing;
  private volatile boolean awaitsPlayers;
  private boolean closed;

  Table(Hall hall, Referee referee, Match match) {
    this.hall = hall;
    mailbox = new Mailbox(hall.parts().executor());
    standing = new Standing(match, Clocks.stopped(match, hall.time()));
    director = new Director(this, hall, referee, mailbox, match);
  }

  public long id() {
    return standing.match().header().table();
  }

  /** The match that is being played, or was last. */
  public Standing standing() {
    return standing;
  }

  /**
   * Plays an action.
   *
   * @param quoted the {@link Pending#id} that it answers, if the sender names one
   */
  public CompletableFuture<Receipt> act(
      long match, int seat, ObjectNode action, @Nullable Long quoted) {
    Runnable played = hall.parts().warden().moveArrived(standing.match().plan().game());
    CompletableFuture<Receipt> receipt =
        director.submit(match, new Command.Act(seat, action, quoted));
    receipt.thenRun(played);
    return receipt;
  }

  public CompletableFuture<Receipt> forfeit(long match, int seat) {
    return director.submit(match, new Command.Forfeit(seat));
  }

  /** Goes back to the last question that this seat answered. */
  public CompletableFuture<Receipt> undo(long match, int seat, @Nullable Long quoted) {
    return director.submit(match, new Command.Undo(seat, quoted));
  }

  /** Files a client seed. One that is late or repeated succeeds, and is ignored. */
  public CompletableFuture<Receipt> seed(long match, int seat, String seed) {
    Match own = standing.match();
    Table first = own.header().isSecondMirror() ? hall.mirrorOf(own).orElse(null) : null;
    return first == null
        ? director.submit(match, new Command.Seed(seat, seed))
        : first.seed(first.standing.match().id(), 1 - seat, seed);
  }

  /** Ends the match as aborted, and with it the table's series. */
  public CompletableFuture<Receipt> abort() {
    return director.submit(standing.match().id(), new Command.Abort());
  }

  /** What it is charged when it opens or is recovered, before it takes any step. */
  long heapBytes() {
    return director.heapBytes();
  }

  /** Like {@link #abort}, with a cause that its players and spectators are told. */
  void halt(String cause) {
    mailbox.execute(() -> director.halt(cause));
  }

  CompletableFuture<Receipt> sit(String inviteHash, Player player) {
    return director.submit(standing.match().id(), new Command.Sit(inviteHash, player));
  }

  /**
   * A seat's player stayed away too long. The table sees it through, whatever fails meanwhile, and
   * the future ends once that is durable.
   */
  public CompletableFuture<Void> disconnect(long match, int seat) {
    return CompletableFuture.supplyAsync(() -> director.disconnected(match, seat), mailbox)
        .thenCompose(out -> out);
  }

  /** A seat's player was heard from, so a clock that has waited since an outage runs again. */
  public void seen(int seat) {
    if (awaitsPlayers) {
      mailbox.execute(
          () -> {
            director.timekeeper().returned(seat, hall.time().now());
            director.advance();
          });
    }
  }

  /** Stops the clocks, or lets them run again. Moves still count. A restart forgets it. */
  public void holdClocks(boolean hold) {
    mailbox.execute(
        () -> {
          director.timekeeper().hold(hold);
          director.advance();
        });
  }

  /** The watcher gets {@code joined}, then every change after that. */
  public void watch(Watcher watcher) {
    mailbox.execute(
        () -> {
          watcher.joined(this, standing);
          if (closed) {
            watcher.closed(this);
          } else {
            watchers.add(watcher);
          }
        });
  }

  public void unwatch(Watcher watcher) {
    mailbox.execute(() -> watchers.remove(watcher));
  }

  /** Runs a task on the mailbox, between two changes: what it reads cannot race one. */
  public void inOrder(Consumer<Standing> task) {
    mailbox.execute(() -> task.accept(standing));
  }

  /** Shows a table whose header has just been committed. */
  void opened(Runnable acknowledge) {
    mailbox.execute(
        () -> {
          director.timekeeper().begin();
          publish(null, standing.match(), acknowledge);
          director.advance();
        });
  }

  void recovered() {
    awaitsPlayers = true;
    mailbox.execute(
        () -> {
          // In this order, so that no player's clock runs even for a moment.
          director.timekeeper().awaitPlayers();
          director.timekeeper().begin();
          director.advance();
        });
    mailbox.execute(() -> tell(watcher -> watcher.joined(this, standing)));
  }

  void awaitPlayers() {
    awaitsPlayers = true;
    mailbox.execute(
        () -> {
          director.timekeeper().awaitPlayers();
          director.advance();
        });
  }

  /** Something outside the table may have made a step due. */
  void nudge() {
    mailbox.execute(director::advance);
  }

  void show(Match match, Runnable acknowledge) {
    if (match.isOver() && !match.isStarted()) {
      // Nobody ever saw this match begin, so nobody is told of its end.
      acknowledge.run();
      close();
    } else {
      publish(standing, match, acknowledge);
    }
  }

  private void publish(@Nullable Standing before, Match match, Runnable acknowledge) {
    Change change = new Change(this, before, new Standing(match, director.timekeeper().clocks()));
    hall.index(change, () -> standing = change.after());
    acknowledge.run();
    tell(watcher -> watcher.changed(change));
    hall.mirrorOf(match).ifPresent(Table::nudge);
  }

  /** Clocks start and stop around an outage with no change to the match. */
  void showClocks() {
    Timekeeper timekeeper = director.timekeeper();
    if (timekeeper.clocks() != standing.clocks()) {
      standing = new Standing(standing.match(), timekeeper.clocks());
      awaitsPlayers = timekeeper.awaitsAnyone();
    }
  }

  /** Takes a table that is done out of memory. */
  public void close() {
    mailbox.execute(
        () -> {
          if (!closed) {
            closed = true;
            hall.remove(this);
            tell(watcher -> watcher.closed(this));
            watchers.clear();
          }
        });
  }

  private void tell(Consumer<Watcher> news) {
    hall.watchers().forEach(watcher -> tell(watcher, news));
    watchers.forEach(watcher -> tell(watcher, news));
  }

  private void tell(Watcher watcher, Consumer<Watcher> news) {
    try {
      news.accept(watcher);
    } catch (Throwable failure) {
      Failures.report("A watcher of table " + Ids.table(id()) + " failed", failure);
    }
  }
}
