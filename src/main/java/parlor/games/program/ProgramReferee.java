package parlor.games.program;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import parlor.base.Code;
import parlor.base.Time;
import parlor.game.Dice;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Referee;
import parlor.game.Verdict;
import parlor.game.check.ContractViolation;

/** Has a game's decisions made by a separate program. Thread-safe. */
public final class ProgramReferee implements Referee {
  /** Beyond this many unanswered requests, actions are refused until the program catches up. */
  static final int BUSY = 10_000;

  /** What is said to a program, and what its replies mean. */
  interface Codec {
    Game<?> game();

    CompletableFuture<Verdict> decide(
        Program program, Position<?> position, Input input, Dice dice);
  }

  private final Program program;
  private final Codec codec;

  ProgramReferee(Program program, Codec codec) {
    this.program = program;
    this.codec = codec;
  }

  /**
   * Starts a program that runs {@link Isolated#serve} for this game, and waits until it is ready.
   *
   * @throws ContractViolation if it does not start
   */
  public static Referee isolated(
      Game<?> game, List<String> command, OnFailure onFailure, Time time) {
    Program program = new Program(game.info().id(), command, onFailure, Program.Use.MATCHES, time);
    try {
      program.start(description -> {}).join();
      return new ProgramReferee(program, new Isolated(game));
    } catch (RuntimeException e) {
      program.close();
      throw ContractViolation.of(e);
    }
  }

  @Override
  public Game<?> game() {
    return codec.game();
  }

  @Override
  public CompletableFuture<Verdict> decide(Position<?> position, Input input, Dice dice) {
    if (input instanceof Input.Act && program.unanswered() >= BUSY) {
      return completedFuture(
          new Verdict.Refused(
              Code.UNAVAILABLE, "The game's program is too busy. Send the action again."));
    }
    return codec.decide(program, position, input, dice);
  }

  @Override
  public int generation() {
    return program.generation();
  }

  @Override
  public void onChange(Runnable listener) {
    program.onChange(listener);
  }

  @Override
  public void close() {
    program.close();
  }
}
