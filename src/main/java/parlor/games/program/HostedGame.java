package parlor.games.program;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Time;
import parlor.game.Dice;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Referee;
import parlor.game.Verdict;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/**
 * A game that is written as a program, with all that it gets: a referee, {@code house/strong} and,
 * for its author, reloading. Thread-safe.
 */
public final class HostedGame implements Referee {
  private static final Logger LOG = LoggerFactory.getLogger(HostedGame.class);

  private final ProgramGame game;
  private final Program program;
  private final Referee referee;
  private final @Nullable ProgramSearcher searcher;
  private final @Nullable SourceWatcher watcher;
  private volatile boolean awaitsDescription = true;
  private volatile CompletableFuture<?> probed = CompletableFuture.completedFuture(null);

  /**
   * How a program is run.
   *
   * @param searches whether it gets {@code house/strong}, if it has no secrets
   * @param reloads whether it starts again when its files change. Its failures then cost no match
   */
  public record Settings(
      List<String> command, OnFailure onFailure, boolean searches, boolean reloads) {}

  /**
   * Starts the program, and waits until it has described itself.
   *
   * @throws ContractViolation if it does not, unless it reloads
   */
  public HostedGame(String id, Settings settings, Time time) {
    List<String> command = settings.command();
    game = ProgramGame.undescribed(id, "This game's program has not started.");
    program =
        settings.reloads()
            ? new Program(id, command, OnFailure.RESUME, Program.Use.RELOADING, time)
            : new Program(id, command, settings.onFailure(), Program.Use.MATCHES, time);
    referee = new ProgramReferee(program, new Protocol(game));
    searcher = settings.searches() ? new ProgramSearcher(game, command, time) : null;
    watcher = settings.reloads() ? new SourceWatcher(command, time, this::reload) : null;
    try {
      program.start(this::described).join();
    } catch (CompletionException failure) {
      if (watcher == null) {
        close();
        throw ContractViolation.of(failure);
      }
    }
    if (watcher != null) {
      watcher.lookLater();
    }
  }

  /** A program that is only started again after a failure keeps its first description. */
  private void described(ReplyPart description) {
    if (awaitsDescription) {
      boolean hidesNothing = description.flag("hides_nothing");
      game.describe(description);
      awaitsDescription = false;
      if (searcher != null) {
        probed = searcher.probe(hidesNothing);
      }
    }
  }

  private void reload() {
    LOG.info("The files of {} have changed, so its program starts again", game.info().id());
    program.reload(() -> awaitsDescription = true);
  }

  /** Waits until it is known whether {@code house/strong} is offered. */
  public void awaitProbe() {
    probed.join();
  }

  @Override
  public Game<?> game() {
    return game;
  }

  @Override
  public Optional<Searcher> searcher() {
    return Optional.ofNullable(searcher);
  }

  @Override
  public boolean reloads() {
    return watcher != null;
  }

  @Override
  public Optional<String> error() {
    return program.error();
  }

  @Override
  public CompletableFuture<Verdict> decide(Position<?> position, Input input, Dice dice) {
    return referee
        .decide(position, input, dice)
        .thenApply(
            verdict -> {
              if (searcher != null && verdict instanceof Verdict.Accepted accepted) {
                searcher.heed(accepted.events());
              }
              return verdict;
            });
  }

  @Override
  public int generation() {
    return referee.generation();
  }

  @Override
  public void onChange(Runnable listener) {
    referee.onChange(listener);
  }

  @Override
  public void close() {
    if (watcher != null) {
      watcher.close();
    }
    referee.close();
    if (searcher != null) {
      searcher.close();
    }
  }
}
