package parlor.games.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Dice;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Verdict;
import parlor.game.check.ContractViolation;

/**
 * Both ends of a built-in game that decides in a child process. Its events are applied in the
 * server, and its dice are the server's own bytes, so the log is the same as without the child.
 */
public final class Isolated implements ProgramReferee.Codec {
  /** Enough for all but about one random fleet in a few thousand. */
  private static final int USUAL_BLOCKS = 4;

  private static final int MAX_BLOCKS = 1_024;

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Decision(
      long id, Verdict.@Nullable Accepted accepted, Verdict.@Nullable Refused refused) {}

  private static final class OutOfDice extends RuntimeException {}

  private final Game<?> game;

  Isolated(Game<?> game) {
    this.game = game;
  }

  @Override
  public Game<?> game() {
    return game;
  }

  @Override
  public CompletableFuture<Verdict> decide(
      Program program, Position<?> position, Input input, Dice dice) {
    return ask(program, position, input, dice, USUAL_BLOCKS);
  }

  /** A reply without a verdict asks for more dice. */
  private static CompletableFuture<Verdict> ask(
      Program program, Position<?> position, Input input, Dice dice, int blocks) {
    ObjectNode request = Json.object().putPOJO("state", position.state()).putPOJO("input", input);
    IntStream.range(0, blocks).mapToObj(dice::block).forEach(request.putArray("dice")::add);
    return program
        .ask(request, reply -> Json.MAPPER.convertValue(reply.node(), Decision.class))
        .thenCompose(
            reply -> {
              Verdict verdict = reply.accepted() != null ? reply.accepted() : reply.refused();
              if (verdict != null) {
                return completedFuture(verdict);
              }
              return blocks < MAX_BLOCKS
                  ? ask(program, position, input, dice, 4 * blocks)
                  : failedFuture(
                      new ContractViolation(
                          ContractViolation.Kind.FAILURE, "it rolls dice without end"));
            });
  }

  /** The child's side: answers requests until the input ends. Rules that throw end it too. */
  public static void serve(Game<?> game, InputStream in, OutputStream out) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      out.write(Json.bytes(answer(game, Json.object(line))));
      out.write('\n');
      // A reply that waited for the next would be blamed if that one hung.
      out.flush();
    }
  }

  private static <S> Decision answer(Game<S> game, ObjectNode request) throws IOException {
    long id = request.path("id").longValue();
    if (!request.has("input")) {
      return new Decision(id, null, null);
    }
    S state = Json.MAPPER.treeToValue(request.path("state"), game.stateType());
    Input input = Json.MAPPER.treeToValue(request.path("input"), Input.class);
    byte[][] blocks = Json.MAPPER.treeToValue(request.path("dice"), byte[][].class);
    Dice dice =
        new Dice(
            index -> {
              if (index >= blocks.length) {
                throw new OutOfDice();
              }
              return blocks[index];
            });
    try {
      Verdict verdict = game.decide(state, input, dice);
      return verdict instanceof Verdict.Refused refused
          ? new Decision(id, null, refused)
          : new Decision(id, (Verdict.Accepted) verdict, null);
    } catch (OutOfDice e) {
      return new Decision(id, null, null);
    }
  }
}
