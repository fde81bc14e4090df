package parlor.games.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Heap;
import parlor.base.Time;
import parlor.base.concurrent.Threads;
import parlor.game.Event;
import parlor.game.Referee;
import parlor.game.check.ContractViolation;
import parlor.game.search.MoveValues;

/**
 * {@code house/strong} for a program. Its searches take turns on processes apart from the
 * referee's, a few requests at a time, and a timer answers for one that is late. Thread-safe.
 */
final class ProgramSearcher implements Referee.Searcher, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ProgramSearcher.class);
  private static final int MAX_PROCESSES = 4;
  private static final int MAX_CLEARED_STEPS = 10_000;
  private static final int TREE_BYTES = (int) Math.min(32 << 20, Heap.BYTES / 32);

  private final ProgramGame game;
  private final Time time;
  private final ExecutorService pool;
  private final SearchProcesses processes;
  private final Semaphore room = new Semaphore(TREE_BYTES);
  private final Set<String> cleared =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .maximumSize(MAX_CLEARED_STEPS)
              .executor(Runnable::run)
              .<String, Boolean>build()
              .asMap());

  private volatile MoveSearch.Shared shared;
  private volatile @Nullable String whyNot = "its program has not started";

  ProgramSearcher(ProgramGame game, List<String> command, Time time) {
    this.game = game;
    this.time = time;
    int cores = Runtime.getRuntime().availableProcessors();
    pool =
        Threads.pool("search-" + game.info().id(), Math.max(1, Math.min(MAX_PROCESSES, cores - 1)));
    processes = new SearchProcesses(() -> new SearchProcess(game, command, time), time, pool);
    shared = share(false);
  }

  private MoveSearch.Shared share(boolean hidesNothing) {
    return new MoveSearch.Shared(
        new SecretCheck(hidesNothing), cleared, new MoveValues(), room, time);
  }

  /** Finds out anew whether it may play the program, as that is now. */
  CompletableFuture<Void> probe(boolean hidesNothing) {
    MoveSearch.Shared fresh = share(hidesNothing);
    shared = fresh;
    return CompletableFuture.runAsync(() -> probe(fresh), pool);
  }

  private void probe(MoveSearch.Shared fresh) {
    processes.renew();
    String found = null;
    try {
      SearchProcess process = processes.take();
      try {
        process.awaitStart();
        fresh.check().probe(game, process, time);
      } finally {
        processes.discard(process);
      }
    } catch (Secrets.Found secret) {
      found = secret.getMessage();
    } catch (RuntimeException failure) {
      String cause = ContractViolation.of(failure).getMessage();
      // A slip that its author has just saved is no secret, and must not cost open matches the bot.
      found = whyNot == null ? null : "a trial match on a second process failed: " + cause;
    } catch (InterruptedException stopped) {
      return;
    }
    if (fresh.equals(shared)) {
      if (found != null) {
        withdraw(found);
      }
      whyNot = found;
    }
  }

  /** Hears what the referee's process has replied in a match. */
  void heed(List<Event> events) {
    if (whyNot == null) {
      Secrets.signIn(events).ifPresent(this::withdraw);
    }
  }

  private synchronized void withdraw(String sign) {
    if (whyNot == null) {
      whyNot = sign;
      LOG.warn(
          "house/strong is no longer offered for {}, and moves at random where it has a seat: {}",
          game.info().id(),
          sign);
    }
  }

  @Override
  public Optional<String> whyNotOffered() {
    return Optional.ofNullable(whyNot);
  }

  @Override
  public CompletableFuture<ObjectNode> choose(Task task) {
    MoveSearch search = new MoveSearch(task, shared);
    if (task.limit().isZero() || task.position().options(task.seat()).limit(2).count() == 1) {
      search.end();
    } else {
      Time.Timer timer = time.after(task.limit(), search::answerNow);
      search.answer.thenRun(timer::cancel);
      pool.execute(() -> takeTurn(search));
    }
    return search.answer;
  }

  private void takeTurn(MoveSearch search) {
    try {
      if (!search.answer.isDone() && whyNot == null && advance(search)) {
        pool.execute(() -> takeTurn(search));
      } else {
        search.end();
      }
    } catch (InterruptedException stopped) {
      // The match goes on after the next start.
    }
  }

  private boolean advance(MoveSearch search) throws InterruptedException {
    SearchProcess process = processes.take();
    try {
      process.awaitStart();
      boolean goesOn = search.advance(process);
      processes.giveBack(process);
      return goesOn;
    } catch (Secrets.Found secret) {
      withdraw(String.valueOf(secret.getMessage()));
    } catch (RuntimeException failure) {
      LOG.warn(
          "house/strong cuts a search short, as the program of {} failed in it: {}",
          game.info().id(),
          ContractViolation.of(failure).getMessage());
    }
    search.answerNow();
    processes.discard(process);
    return false;
  }

  @Override
  public void close() {
    pool.shutdownNow();
    processes.close();
  }
}
