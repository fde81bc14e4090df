package parlor.door.line.wire;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A request's {@code OK}.
 *
 * @param text what a client with the text feature is shown after it
 */
public record Answer(@Nullable ObjectNode data, List<String> text) {
  public static final Answer OK = new Answer(null, List.of());

  public static Answer saying(String... text) {
    return new Answer(null, List.of(text));
  }

  public CompletableFuture<Answer> now() {
    return completedFuture(this);
  }
}
