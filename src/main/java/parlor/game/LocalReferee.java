package parlor.game;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides on the caller's thread. Rules that throw have failed. */
public final class LocalReferee implements Referee {
  private static final Logger LOG = LoggerFactory.getLogger(LocalReferee.class);

  private final Game<?> game;
  private final OnFailure onFailure;
  private final AtomicInteger generation = new AtomicInteger();
  private volatile Runnable listener = () -> {};

  public LocalReferee(Game<?> game, OnFailure onFailure) {
    this.game = game;
    this.onFailure = onFailure;
  }

  @Override
  public Game<?> game() {
    return game;
  }

  @Override
  public CompletableFuture<Verdict> decide(Position<?> position, Input input, Dice dice) {
    try {
      return completedFuture(position.decide(input, dice));
    } catch (RuntimeException | StackOverflowError failure) {
      LOG.error("The rules of {} failed", game.info().id(), failure);
      if (onFailure == OnFailure.RESUME) {
        return CompletableFuture.supplyAsync(
            () -> position.decide(input, new Dice(dice::block)), Runnable::run);
      }
      generation.incrementAndGet();
      listener.run();
      return failedFuture(failure);
    }
  }

  @Override
  public int generation() {
    return generation.get();
  }

  @Override
  public void onChange(Runnable listener) {
    this.listener = listener;
  }

  @Override
  public void close() {}
}
