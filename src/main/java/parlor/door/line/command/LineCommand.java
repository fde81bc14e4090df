package parlor.door.line.command;

import java.util.concurrent.CompletableFuture;
import parlor.door.line.wire.Answer;

/**
 * One thing that a client can ask for.
 *
 * @param data an example of what follows its name, or nothing
 * @param purpose a few words for {@code session.help}
 */
record LineCommand(String name, Needs needs, String data, String purpose, Handler handler) {
  /** What must have come first. Each needs those before it too. */
  enum Needs {
    NOTHING,
    HELLO,
    LOGIN,
    MATCH_ID
  }

  /** Runs on the client's loop, so it never waits. It may throw or fail with a refusal. */
  interface Handler {
    CompletableFuture<Answer> run(CommandCall call);
  }

  /** A right line, for this match if the command takes one. */
  String example(String match) {
    return ("REQ 1 " + (needs == Needs.MATCH_ID ? match + " " : "") + name + " " + data).strip();
  }
}
