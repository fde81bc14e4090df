package parlor.games.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Hashes;
import parlor.base.Json;
import parlor.base.Time;
import parlor.game.Event;
import parlor.game.Position;
import parlor.game.Referee.Searcher;
import parlor.game.Strategy;
import parlor.game.search.MoveValues;
import parlor.game.search.TreeSearch;

/**
 * The search for one move. It first checks each step of the match that is new to it, and so reads
 * no state that a secret went into. For one thread at a time, but for {@link #answerNow}.
 */
final class MoveSearch {
  private static final Logger LOG = LoggerFactory.getLogger(MoveSearch.class);

  /**
   * What the searches of a game share.
   *
   * @param cleared the digests of steps that were found to hide nothing
   * @param room a permit for each byte that trees may yet take
   */
  record Shared(
      SecretCheck check, Set<String> cleared, MoveValues values, Semaphore room, Time time) {}

  private record Unchecked(Position<?> before, Searcher.PastStep step, String digest) {}

  final CompletableFuture<ObjectNode> answer = new CompletableFuture<>();
  private final Searcher.Task task;
  private final Shared shared;
  private volatile ObjectNode best;
  private @Nullable Deque<Unchecked> unchecked;
  private @Nullable TreeSearch tree;
  private long thoughtMillis;
  private int heldBytes;

  MoveSearch(Searcher.Task task, Shared shared) {
    this.task = task;
    this.shared = shared;
    best =
        Strategy.RANDOM.choose(
            Json.object(),
            () -> task.position().options(task.seat()),
            new SplittableRandom(task.seed()));
  }

  void answerNow() {
    answer.complete(best);
  }

  /** Does a few requests' worth of work. False if none is left. */
  boolean advance(SearchProcess process) throws InterruptedException {
    if (unchecked == null) {
      unchecked = uncheckedSteps();
    }
    if (!unchecked.isEmpty()) {
      return clear(unchecked.remove(), process);
    }
    long began = shared.time().now();
    if (tree == null) {
      Checkpoint now = (Checkpoint) task.position().state();
      TreeSearch.Setting setting =
          new TreeSearch.Setting(
              now.seats(), now.out(), shared.check().hasChance(), shared.values(), this::hold);
      tree = new TreeSearch(task.position(), setting, task.seed());
    }
    boolean goesOn = tree.advance(process, task.maxPlayouts());
    best = tree.best();
    thoughtMillis += shared.time().now() - began;
    return goesOn && thoughtMillis < task.thinkTime().toMillis();
  }

  private Deque<Unchecked> uncheckedSteps() {
    Deque<Unchecked> steps = new ArrayDeque<>();
    Position<?> position = task.start();
    for (Searcher.PastStep step : task.past().get()) {
      Secrets.requireNone(step.events());
      List<Object> whole =
          List.of(
              shared.check().hidesNothing(),
              ((Checkpoint) position.state()).state().toString(),
              step.input(),
              SecretCheck.stateOf(step.events()).toString());
      String digest = Hashes.sha256(Json.bytes(whole));
      if (!shared.cleared().contains(digest)) {
        steps.add(new Unchecked(position, step, digest));
      }
      position = position.after(step.events());
    }
    return steps;
  }

  private boolean clear(Unchecked one, SearchProcess process) throws InterruptedException {
    SecretCheck check = shared.check();
    int tries = check.hasChance() ? 2 : SecretCheck.THOROUGH;
    List<Event> again = check.check(process, one.before(), one.step().input(), tries);
    if (!check.hidesNothing() && !isSameState(again, one.step().events())) {
      // Either chance that is too rare to meet again, or the match began under other rules.
      LOG.info(
          "house/strong moves at random in a match of {} that its program now plays otherwise",
          task.position().game().info().id());
      return false;
    }
    shared.cleared().add(one.digest());
    return true;
  }

  private static boolean isSameState(List<Event> some, List<Event> others) {
    return SecretCheck.stateOf(some).equals(SecretCheck.stateOf(others));
  }

  private boolean hold(int bytes) {
    boolean held = shared.room().tryAcquire(bytes);
    heldBytes += held ? bytes : 0;
    return held;
  }

  /** Answers, unless it has, and lets go of its tree. */
  void end() {
    answerNow();
    tree = null;
    shared.room().release(heldBytes);
  }
}
