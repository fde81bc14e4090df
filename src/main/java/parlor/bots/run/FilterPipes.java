package parlor.bots.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import parlor.base.Json;
import parlor.base.Time;
import parlor.base.concurrent.Threads;
import parlor.process.LineReader;
import parlor.process.core.CoreProcess;

/**
 * Writes a bot's questions and reads its answers, on a thread of its own, since the bot decides how
 * long either takes.
 */
final class FilterPipes {
  static final int MAX_LINE_BYTES = 64 << 10;

  /** A line of stdout, and its JSON or else a missing node. */
  record Printed(String text, JsonNode json) {}

  private final CoreProcess process;
  private final LineReader lines;
  private final ExecutorService thread = Threads.pool("bot-pipes", 1);
  private final Time time;
  private volatile long listeningSince = Long.MAX_VALUE;

  FilterPipes(CoreProcess process, Time time) {
    this.time = time;
    this.process = process;
    lines = new LineReader(process.stdout(), MAX_LINE_BYTES);
  }

  /** Empty if its stdout ends first. */
  Future<Optional<Printed>> ask(byte[] line, QuestionLine question) {
    return thread.submit(
        () -> {
          Optional<Printed> answer = exchange(out -> out.write(line));
          return answer.map(Printed::json).filter(QuestionLine::asksForOptions).isPresent()
              ? exchange(question::writeOptionsTo)
              : answer;
        });
  }

  /** For how long the bot has had all that it was sent, and has printed no whole line. */
  long listeningMillis() {
    return Math.max(0, time.now() - listeningSince);
  }

  private interface Message {
    void writeTo(OutputStream out) throws IOException;
  }

  private Optional<Printed> exchange(Message message) {
    try {
      message.writeTo(process.stdin());
      process.stdin().write('\n');
      process.stdin().flush();
    } catch (IOException closed) {
      // What it printed before it ended may say why.
    }
    listeningSince = time.now();
    try {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        String text = new String(line, UTF_8).strip();
        if (!text.isEmpty()) {
          return Optional.of(new Printed(text, jsonOf(line)));
        }
      }
      return Optional.empty();
    } catch (IOException closed) {
      return Optional.empty();
    } finally {
      listeningSince = Long.MAX_VALUE;
    }
  }

  private static JsonNode jsonOf(byte[] line) {
    try {
      JsonNode json = Json.MAPPER.readTree(line);
      // The opponent is told of the action, and must not crash on it.
      return Json.hasHalfCharacter(json) ? MissingNode.getInstance() : json;
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  void close() {
    thread.shutdownNow();
  }
}
