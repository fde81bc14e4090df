package parlor.games.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.Optional;
import parlor.game.Event;

/** The signs in a single reply that a program's state holds what some seat may not know. */
final class Secrets {
  /** A program has shown such a sign. The message says which, as a clause. */
  static final class Found extends RuntimeException {
    Found(String sign) {
      super(sign, null, false, false);
    }
  }

  private Secrets() {}

  static void requireNone(List<Event> events) {
    signIn(events)
        .ifPresent(
            sign -> {
              throw new Found(sign);
            });
  }

  static Optional<String> signIn(List<Event> events) {
    JsonNode memo = memoOf(events);
    JsonNode views = memo.path("views");
    if (!views.path("seats").isEmpty()) {
      return Optional.of("it has \"seats\" views");
    }
    if (views.hasNonNull("all") && !views.path("all").equals(views.path("public"))) {
      return Optional.of("its \"all\" view differs from the public one");
    }
    if (events.stream().anyMatch(event -> event.secret() != null)) {
      return Optional.of("it has events with \"only\"");
    }
    return memo.path("status").path("asks").size() > 1
        ? Optional.of("it asks several seats at once, so its state would hold a sealed move")
        : Optional.empty();
  }

  /** The reply that these events came from. Players who leave before the start have none. */
  static JsonNode memoOf(List<Event> events) {
    JsonNode memo = events.get(events.size() - 1).memo();
    return memo == null ? MissingNode.getInstance() : memo;
  }
}
