package parlor.games.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/** A request to a program that has no answer yet. The program's own thread owns it. */
final class ProgramRequest<T> {
  final ObjectNode body;
  final CompletableFuture<T> answer = new CompletableFuture<>();
  private final Function<ReplyPart, T> reader;

  /** Whether it was in flight when the program failed. It is then sent alone. */
  boolean suspect;

  int failuresCaused;
  int failedStartsSeen;

  /**
   * Takes the body over, and adds its {@code id}.
   *
   * @param reader throws a {@link ContractViolation} if the reply is malformed
   */
  ProgramRequest(long id, ObjectNode body, Function<ReplyPart, T> reader) {
    this.body = body.put("id", id);
    this.reader = reader;
  }

  /** Reads the reply, and gives what completes the request with it. */
  Runnable read(ReplyPart reply) {
    ReplyPart id = reply.get("id");
    if (!id.node().isIntegralNumber() || id.node().longValue() != body.path("id").longValue()) {
      throw id.wrong(body.path("id") + ", the id of the request");
    }
    T value = reader.apply(reply);
    return () -> answer.complete(value);
  }
}
