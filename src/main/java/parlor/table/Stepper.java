package parlor.table;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Refusal;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.game.Referee;
import parlor.game.Status;
import parlor.game.Verdict;

/**
 * Takes one step of a table: it has the rules decide, adds what follows by itself, and commits. For
 * the table's mailbox.
 */
final class Stepper {
  private static final Logger LOG = LoggerFactory.getLogger(Stepper.class);

  static final int MAX_RESTARTS = 3;

  /** Twice the longest match of any built-in game. It stops rules that never end. */
  static final int MAX_STEPS = 20_000;

  private static final int MAX_ENTRIES_PER_COMMIT = 32;

  /** Told how each step ended: exactly one call for each. */
  interface Listener {
    /** With the match that follows on this table, if the draft ended one of a series. */
    void committed(Draft draft, @Nullable Match successor);

    void refused(Draft draft, Refusal refusal);

    void rulesFailed(Draft draft);

    void commitFailed(Draft draft, Refusal refusal);

    /** The server's own code has thrown, perhaps within one of the calls above. */
    void broke(Draft draft, Throwable failure);
  }

  private final Hall hall;
  private final Referee referee;
  private final Dealer dealer;
  private final Executor mailbox;
  private final Listener listener;

  Stepper(Hall hall, Referee referee, Dealer dealer, Executor mailbox, Listener listener) {
    this.hall = hall;
    this.referee = referee;
    this.dealer = dealer;
    this.mailbox = mailbox;
    this.listener = listener;
  }

  void decide(Draft draft, Input input, Entry.@Nullable Answer answer) {
    Match match = draft.match();
    long draw = match.drawFor(input);
    CompletableFuture<Verdict> decided =
        referee.decide(match.position(), input, Dealer.dice(match, draw));
    whenDone(
        decided,
        draft,
        decided.isDone() ? Runnable::run : mailbox,
        (verdict, failure) -> {
          if (verdict instanceof Verdict.Refused refused && answer != null) {
            listener.refused(draft, new Refusal(refused.code(), refused.message()));
          } else if (verdict instanceof Verdict.Accepted accepted
              && tryAdd(draft, new Entry.Stepped(input, draw, accepted.events(), answer))) {
            settle(draft, input instanceof Input.Left left ? left.reason() : Reason.NORMAL);
          } else {
            listener.rulesFailed(draft);
          }
        });
  }

  /** A future keeps what its listener throws to itself, and the table would wait for ever. */
  private <T> void whenDone(
      CompletableFuture<T> future, Draft draft, Executor executor, BiConsumer<T, Throwable> next) {
    future.whenCompleteAsync(
        (result, failure) -> {
          try {
            next.accept(result, failure);
          } catch (Throwable thrown) {
            listener.broke(draft, thrown);
          }
        },
        executor);
  }

  private static boolean tryAdd(Draft draft, Entry.Stepped step) {
    try {
      draft.add(step);
      return !step.events().isEmpty();
    } catch (RuntimeException failure) {
      LOG.error("The rules of {} cannot apply their event", draft.match().plan().game(), failure);
      return false;
    }
  }

  /** Adds the draws and the end that are due, then commits. */
  void settle(Draft draft, Reason reason) {
    Match match = draft.match();
    if (match.status().need() == Status.Need.NOTHING) {
      commit(draft.end(match.status().winner(), reason, List.of(), null, hall.time().date()));
    } else if (match.course().steps().size() >= MAX_STEPS) {
      abort(draft, "The match went on for " + MAX_STEPS + " steps without an end.");
    } else if (match.logBytes() > MatchMemory.MAX_LOG_BYTES) {
      abort(draft, "The match's log had grown past " + (MatchMemory.MAX_LOG_BYTES >> 20) + " MiB.");
    } else if (draft.size() < MAX_ENTRIES_PER_COMMIT && dealer.mayDraw(match)) {
      draw(draft);
    } else {
      commit(draft);
    }
  }

  void draw(Draft draft) {
    dealer.prepare(draft);
    decide(draft, new Input.Draw(), null);
  }

  /** Takes seats out. The rules hear of it only if a match is left to play. */
  void leave(Draft draft, List<Integer> seats, Reason reason) {
    List<Integer> staying = remaining(draft.match()).filter(seat -> !seats.contains(seat)).toList();
    if (staying.size() >= 2) {
      decide(draft, new Input.Left(seats, reason), null);
    } else {
      Integer winner = staying.isEmpty() ? null : staying.get(0);
      commit(draft.end(winner, reason, seats, null, hall.time().date()));
    }
  }

  /** Begins the match again after its rules failed, or aborts it if that cannot be. */
  void restart(Draft draft) {
    Match match = draft.match();
    GameInfo game = match.game().info();
    if (!game.restartable()) {
      abort(draft, game.title() + " failed, and its matches cannot be restarted.");
    } else if (match.restarts() >= MAX_RESTARTS) {
      abort(draft, game.title() + " failed again after " + MAX_RESTARTS + " restarts.");
    } else if (remaining(match).count() < game.minSeats()) {
      abort(draft, game.title() + " failed, and too few players are left to restart the match.");
    } else {
      commit(draft.add(new Entry.Restarted()));
    }
  }

  void abort(Draft draft, @Nullable String halted) {
    commit(draft.end(null, Reason.ABORTED, List.of(), halted, hall.time().date()));
  }

  void commit(Draft draft) {
    Match match = draft.match();
    // The next match is committed with the end of this one, so that no crash can lose a series.
    Match successor = match.isOver() && Series.goesOn(match) ? Series.next(match, hall) : null;
    List<Journal.Append> appends =
        successor == null
            ? List.of(draft.append())
            : List.of(draft.append(), new Journal.Append(successor, 0));
    whenDone(
        hall.parts().journal().commit(appends),
        draft,
        mailbox,
        (done, failure) -> {
          if (failure == null) {
            draft.committed();
            listener.committed(draft, successor);
          } else {
            listener.commitFailed(draft, Refusal.of(failure));
          }
        });
  }

  private static Stream<Integer> remaining(Match match) {
    return IntStream.range(0, match.seats().size())
        .boxed()
        .filter(seat -> !match.out().containsKey(seat));
  }
}
