package parlor.games.program;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import parlor.base.Json;
import parlor.base.Time;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Position;
import parlor.game.Referee;
import parlor.game.Verdict;
import parlor.game.check.ContractViolation;
import parlor.game.search.Simulator;

/**
 * A run of a game's program that referees no match, and whose chance is its own. After a {@link
 * ContractViolation} it is of no more use. For one thread at a time.
 */
final class SearchProcess implements Simulator, AutoCloseable {
  private final ProgramGame game;
  private final Program program;
  private final Protocol protocol;
  private final CompletableFuture<?> started;
  private final SplittableRandom random = new SplittableRandom(1);

  SearchProcess(ProgramGame game, List<String> command, Time time) {
    program =
        new Program(game.info().id(), command, Referee.OnFailure.RESTART, Program.Use.SEARCH, time);
    this.game = game;
    protocol = new Protocol(game);
    started = program.start(description -> {});
  }

  void awaitStart() throws InterruptedException {
    await(started);
  }

  Dice newDice() {
    byte[] block = new byte[32];
    random.nextBytes(block);
    return new Dice(index -> block);
  }

  /**
   * The events of each attempt, with the dice at its index.
   *
   * @throws Secrets.Found if a reply shows a secret
   */
  List<List<Event>> decide(List<Attempt> attempts, List<Dice> dice) throws InterruptedException {
    List<CompletableFuture<Verdict>> verdicts = new ArrayList<>();
    for (Attempt attempt : attempts) {
      verdicts.add(
          protocol.decide(program, attempt.position(), attempt.input(), dice.get(verdicts.size())));
    }
    List<List<Event>> all = new ArrayList<>();
    for (CompletableFuture<Verdict> pending : verdicts) {
      Verdict verdict = await(pending);
      if (verdict instanceof Verdict.Refused refused) {
        throw new ContractViolation(
            ContractViolation.Kind.OPTION_REFUSED, "it refused an option: " + refused.message());
      }
      List<Event> events = ((Verdict.Accepted) verdict).events();
      Secrets.requireNone(events);
      all.add(events);
    }
    return all;
  }

  @Override
  public List<Effect> play(List<Attempt> attempts) throws InterruptedException {
    List<List<Event>> events = decide(attempts, attempts.stream().map(any -> newDice()).toList());
    return IntStream.range(0, attempts.size())
        .mapToObj(
            at ->
                new Effect(
                    withoutViews(attempts.get(at).position().after(events.get(at))),
                    events.get(at)))
        .toList();
  }

  /** The views are most of a reply, and a search keeps many positions. */
  private Position<?> withoutViews(Position<?> position) {
    Checkpoint whole = (Checkpoint) position.state();
    ObjectNode memo = Json.object().<ObjectNode>setAll(whole.memo()).without("views");
    return new Position<>(game, new Checkpoint(whole.seats(), whole.out(), memo));
  }

  private static <T> T await(CompletableFuture<T> answer) throws InterruptedException {
    try {
      return answer.get();
    } catch (ExecutionException failure) {
      throw ContractViolation.of(requireNonNull(failure.getCause()));
    }
  }

  @Override
  public void close() {
    program.close();
  }
}
