package parlor.match;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import parlor.base.Hashes;
import parlor.base.Json;
import parlor.game.Viewer;

/**
 * The SHA-256 over the canonical JSON list of a match's events, secrets included. A live match
 * extends it with each step, so that its end need not read the log. Immutable.
 */
public final class Chain {
  static final Chain EMPTY = new Chain(Hashes.newSha256(), true);

  private final MessageDigest digest;
  private final boolean empty;

  private Chain(MessageDigest digest, boolean empty) {
    this.digest = digest;
    this.empty = empty;
  }

  /** In hex, unless the match was read back from the store. */
  public static Optional<String> known(Match match) {
    return match.runningChain().map(Chain::hex);
  }

  /** The same for any match. It decodes the whole log, so it is for no I/O thread. */
  public static String of(Match match) {
    List<MatchEvent> events = match.eventsAfter(0);
    return of(
        () -> events.stream().<JsonNode>map(event -> event.json(Viewer.OMNISCIENT)).iterator());
  }

  /** In hex. Only one event is read at a time. */
  public static String of(Iterable<JsonNode> events) {
    Chain chain = EMPTY;
    for (JsonNode event : events) {
      chain = chain.plus(event);
    }
    return chain.hex();
  }

  Chain plus(JsonNode event) {
    MessageDigest longer = copy();
    longer.update((byte) (empty ? '[' : ','));
    longer.update(Json.canonical(event));
    return new Chain(longer, false);
  }

  String hex() {
    return HexFormat.of().formatHex(copy().digest((empty ? "[]" : "]").getBytes(US_ASCII)));
  }

  private MessageDigest copy() {
    try {
      return (MessageDigest) digest.clone();
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }
}
