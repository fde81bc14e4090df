package parlor.simulation;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import parlor.game.Dice;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Referee;
import parlor.game.Verdict;

/** Real rules behind what a separate program adds: late answers, and failures of either scope. */
final class FakeProgram implements Referee {
  private final Game<?> game;
  private final Executor pipe;
  private Runnable listener = () -> {};
  private int generation;
  private boolean failNext;

  FakeProgram(Game<?> game, Executor pipe) {
    this.game = game;
    this.pipe = pipe;
  }

  /** As with {@code on-failure: resume}, when one request kills the program twice. */
  void failNextRequest() {
    failNext = true;
  }

  /** As with {@code on-failure: restart}. */
  void failEveryMatch() {
    generation++;
    listener.run();
  }

  @Override
  public CompletableFuture<Verdict> decide(Position<?> position, Input input, Dice dice) {
    int askedIn = generation;
    return CompletableFuture.supplyAsync(
        () -> {
          if (failNext || askedIn != generation) {
            failNext = false;
            throw new IllegalStateException("The program stopped");
          }
          return position.decide(input, dice);
        },
        pipe);
  }

  @Override
  public Game<?> game() {
    return game;
  }

  @Override
  public int generation() {
    return generation;
  }

  @Override
  public void onChange(Runnable newListener) {
    listener = newListener;
  }

  @Override
  public void close() {}
}
