package parlor.door.line.words;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.Json;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.LineError;
import parlor.door.line.wire.RequestLine;
import parlor.match.Ids;

/** What every word works with: requests on the person's behalf, and their screen. */
record Terminal(WordClient client, LineContext context, LineSessions sessions, ShownBoards boards) {
  CompletableFuture<Answer> request(String command) {
    return request(command, Json.object());
  }

  CompletableFuture<Answer> request(String command, ObjectNode data) {
    return client.request(RequestLine.of(null, command, data));
  }

  CompletableFuture<Answer> request(long match, String command, ObjectNode data) {
    return client.request(RequestLine.of(Ids.match(match), command, data));
  }

  /** A request that may start a match, for which the lines behind it are then meant. */
  CompletableFuture<Answer> start(String command, ObjectNode data) {
    return request(command, data)
        .thenApply(
            answer -> {
              boards.started();
              return answer;
            });
  }

  static ObjectNode data(Answer answer) {
    return answer.data() == null ? Json.object() : answer.data();
  }

  static LineError error(Throwable failure) {
    return LineError.of(failure, "");
  }

  /** The future is there so that a word can end with this. */
  CompletableFuture<?> say(String... lines) {
    return say(Arrays.asList(lines));
  }

  CompletableFuture<?> say(List<String> lines) {
    client.output().show(lines);
    return completedFuture(true);
  }

  Optional<LineSession> session() {
    return client.clientFeed().session();
  }

  Optional<SeatBinding> playing() {
    return session().flatMap(LineSession::playing);
  }

  /** A sentence on the table at which the person's match has yet to begin, if there is one. */
  Optional<String> matchToCome() {
    return session().stream()
        .flatMap(own -> sessions.seats().tablesOf(own).stream())
        .filter(table -> !table.match().isLive())
        .findFirst()
        .map(
            table ->
                table.match().plan().isFull()
                    ? "Your next match starts in a moment."
                    : "Your table of "
                        + table.match().game().info().title()
                        + " waits for players. To call it off, type: leave");
  }

  NamedGame game(String typed) {
    return NamedGame.read(typed, context.catalog().games());
  }

  String someGame() {
    return context.catalog().games().get(0).info().id();
  }
}
