package parlor.door.line.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.match.Ids;

/**
 * Encodes the lines that the server sends, each with its CR LF. Whatever went into one, it holds no
 * character that a terminal would act on.
 */
public final class LineEncoder {
  private static final ObjectWriter SPACED = Json.MAPPER.writer(new Spaced());

  /** One line, with the spaces that a person would type. */
  private static final class Spaced extends MinimalPrettyPrinter {
    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      json.writeRaw(", ");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(", ");
    }
  }

  private LineEncoder() {}

  public static byte[] ok(String id, @Nullable ObjectNode data) {
    return line("RES " + id + " OK", data);
  }

  public static byte[] error(String id, LineError error) {
    ErrorCode code = error.code();
    return line(
        "RES " + id + (code.isFatal() ? " ERR FATAL " : " ERR ") + code,
        Json.object().put("message", error.getMessage()));
  }

  public static byte[] event(String name, @Nullable ObjectNode data) {
    return line("EVT " + name, data);
  }

  public static byte[] event(long match, String name, @Nullable ObjectNode data) {
    return line("EVT " + Ids.match(match) + " " + name, data);
  }

  /**
   * An event that may be shared with other clients, with this client's {@code seq} for any of its
   * own.
   */
  public static byte[] withSeq(byte[] event, long seq) {
    String text = new String(event, UTF_8);
    if (text.contains("\"seq\": ")) {
      int data = text.indexOf(" {");
      return line(text.substring(0, data), Json.object(text.substring(data)).put("seq", seq));
    }
    boolean hasData = event[event.length - 3] == '}';
    int kept = event.length - (hasData ? 3 : 2);
    byte[] tail = ((hasData ? ", " : " {") + "\"seq\": " + seq + "}\r\n").getBytes(US_ASCII);
    byte[] whole = Arrays.copyOf(event, kept + tail.length);
    System.arraycopy(tail, 0, whole, kept, tail.length);
    return whole;
  }

  /** A line for a person, which programs skip. */
  public static byte[] text(String text) {
    return plain("# " + text);
  }

  /** A line for a connection that speaks plain words. */
  public static byte[] plain(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints().map(c -> Spelling.isPrintable(c) ? c : '?').forEach(line::appendCodePoint);
    return line.append("\r\n").toString().getBytes(UTF_8);
  }

  /** Whole seconds, rounded up. */
  public static long seconds(Duration span) {
    return span.plusMillis(999).toSeconds();
  }

  public static String json(JsonNode value) {
    try {
      return escaped(SPACED.writeValueAsString(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] line(String head, @Nullable ObjectNode data) {
    return (data == null || data.isEmpty() ? head + "\r\n" : head + " " + json(data) + "\r\n")
        .getBytes(UTF_8);
  }

  /** JSON itself escapes only what is below the space. */
  private static String escaped(String json) {
    int plain = 0;
    while (plain < json.length() && json.charAt(plain) <= '~') {
      plain++;
    }
    if (plain == json.length()) {
      return json;
    }
    StringBuilder safe = new StringBuilder();
    json.codePoints()
        .forEach(
            codePoint -> {
              if (Spelling.isPrintable(codePoint)) {
                safe.appendCodePoint(codePoint);
              } else {
                for (char unit : Character.toChars(codePoint)) {
                  safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
              }
            });
    return safe.toString();
  }
}
