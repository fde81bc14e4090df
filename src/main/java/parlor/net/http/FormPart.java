package parlor.net.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.undertow.connector.ByteBufferPool;
import io.undertow.server.DefaultByteBufferPool;
import io.undertow.util.HeaderMap;
import io.undertow.util.Headers;
import io.undertow.util.MultipartParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * One field of a form, as {@code curl -F} and browsers send it.
 *
 * @param fileName without its folders, if the field is a file
 */
@SuppressWarnings("ArrayRecordComponent")
public record FormPart(Optional<String> fileName, byte[] content) {
  private static final int MAX_PARTS = 16;
  private static final int PIECE_BYTES = 4_096;

  /** For all boundaries and headers, which the parser keeps at many times their size. */
  private static final int MAX_FRAMING_BYTES = 16_384;

  public String text() {
    return new String(content, UTF_8).strip();
  }

  /**
   * The fields of a {@code multipart/form-data} body, by name. It copies the body, so it is for no
   * I/O thread.
   */
  public static Optional<Map<String, FormPart>> of(Request request) {
    return request.header("Content-Type").flatMap(type -> parse(type, request.bytes()));
  }

  static Optional<Map<String, FormPart>> parse(String contentType, byte[] body) {
    try {
      return Optional.of(contentType)
          .filter(type -> type.toLowerCase(Locale.ROOT).startsWith("multipart/form-data"))
          .map(type -> Headers.extractQuotedValueFromHeader(type, "boundary"))
          .flatMap(boundary -> split(boundary, body));
    } catch (Refusal refusal) {
      throw refusal;
    } catch (RuntimeException malformed) {
      // The parser has no exception of its own for that, and throws many kinds.
      return Optional.empty();
    }
  }

  private static Optional<Map<String, FormPart>> split(String boundary, byte[] body) {
    PartCollector collector = new PartCollector();
    try (ByteBufferPool pool = new DefaultByteBufferPool(false, PIECE_BYTES, 0, 0)) {
      MultipartParser.ParseState parser =
          MultipartParser.beginParse(pool, collector, boundary.getBytes(US_ASCII), UTF_8.name());
      for (int at = 0;
          at < body.length && at - collector.dataBytes < MAX_FRAMING_BYTES;
          at += PIECE_BYTES) {
        parser.parse(ByteBuffer.wrap(body, at, Math.min(PIECE_BYTES, body.length - at)));
      }
      return parser.isComplete() ? Optional.of(collector.parts) : Optional.empty();
    } catch (IOException malformed) {
      return Optional.empty();
    }
  }

  private static final class PartCollector implements MultipartParser.PartHandler {
    private final Map<String, FormPart> parts = new HashMap<>();
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private String disposition = "";
    private int dataBytes;

    @Override
    public void beginPart(HeaderMap headers) {
      disposition = requireNonNullElse(headers.getFirst(Headers.CONTENT_DISPOSITION), "");
      content.reset();
    }

    @Override
    public void data(ByteBuffer buffer) {
      byte[] piece = new byte[buffer.remaining()];
      buffer.get(piece);
      content.writeBytes(piece);
      dataBytes += piece.length;
    }

    @Override
    public void endPart() {
      String name =
          requireNonNullElse(Headers.extractQuotedValueFromHeader(disposition, "name"), "");
      Optional<String> file =
          Optional.ofNullable(
                  Headers.extractQuotedValueFromHeaderWithEncoding(disposition, "filename"))
              .map(
                  path ->
                      path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
      if (parts.put(name, new FormPart(file, content.toByteArray())) != null
          || parts.size() > MAX_PARTS) {
        throw new Refusal(
            Code.BAD_REQUEST,
            "The form has too many fields, or has " + Spelling.quote(name) + " twice.");
      }
    }
  }
}
