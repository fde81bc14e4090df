package parlor.door.stream.frame;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.Locale;
import parlor.base.Json;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.net.socket.Sink;

/**
 * A frame that takes an id. It is encoded once and shared: each session writes its own id into the
 * two gaps. Immutable.
 */
public final class Frame {
  /** The frames that take an id. */
  public enum Type {
    MATCH_START,
    SNAPSHOT,
    EVENT,
    DECISION,
    CLOCKS,
    REWIND,
    MATCH_END,
    TABLE_STATE,
    TABLE_HALTED,
    TABLE_CLOSED,
    ACTIVITY;

    @SuppressWarnings("ImmutableEnumChecker")
    private final byte[] betweenIds =
        ("\n" + opening(name().toLowerCase(Locale.ROOT)) + ",\"id\":").getBytes(US_ASCII);

    public boolean isInOverview() {
      return this != SNAPSHOT
          && this != EVENT
          && this != DECISION
          && this != CLOCKS
          && this != REWIND;
    }
  }

  private final Type type;
  private final byte[] rest;

  Frame(Type type, Match match, int seq, ObjectNode body) {
    this.type = type;
    rest = closing("", envelope(match, seq, body));
  }

  /** One that is about no table. */
  Frame(Type type, ObjectNode body) {
    this.type = type;
    rest = closing("", envelope(body));
  }

  /** A whole frame with no id, about a table. */
  static byte[] unnumbered(String type, Match match, ObjectNode body) {
    return closing(opening(type), envelope(match, match.head(), body));
  }

  /** A whole frame with no id, about the session. */
  static byte[] unnumbered(String type, ObjectNode body) {
    return closing(opening(type), envelope(body));
  }

  private static ObjectNode envelope(ObjectNode body) {
    return Json.object().put("seq", 0).set("body", body);
  }

  private static String opening(String type) {
    return "event: " + type + "\ndata: {\"v\":1,\"t\":\"" + type + "\"";
  }

  private static ObjectNode envelope(Match match, int seq, ObjectNode body) {
    return Json.object()
        .put("table", Ids.table(match.header().table()))
        .put("match", match.header().number())
        .put("seq", seq)
        .set("body", body);
  }

  /** These fields go on with the JSON object that the opening began, and end the frame. */
  private static byte[] closing(String opening, ObjectNode fields) {
    byte[] json = Json.bytes(fields);
    json[0] = ',';
    return ByteBuffer.allocate(opening.length() + json.length + 2)
        .put(opening.getBytes(US_ASCII))
        .put(json)
        .put((byte) '\n')
        .put((byte) '\n')
        .array();
  }

  public Type type() {
    return type;
  }

  public void write(Sink sink, byte[] idPrefix, long id) {
    sink.put(idPrefix).put(id).put(type.betweenIds).put(id).put(rest);
  }
}
