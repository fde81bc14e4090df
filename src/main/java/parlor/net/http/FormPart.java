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

  public String text() {
    return new String(content, UTF_8).strip();
  }

  /**
   * The fields of a {@code multipart/form-data} body, by name. It copies the body, so it is for no
   * I/O thread.
   */
  public static Optional<Map<String, FormPart>> of(Request request) {
    return request
        .header("Content-Type")
        .filter(type -> type.toLowerCase(Locale.ROOT).startsWith("multipart/form-data"))
        .map(type -> Headers.extractQuotedValueFromHeader(type, "boundary"))
        .flatMap(boundary -> parse(boundary, request.bytes()));
  }

  private static Optional<Map<String, FormPart>> parse(String boundary, byte[] body) {
    PartCollector collector = new PartCollector();
    try (ByteBufferPool pool = new DefaultByteBufferPool(false, 1024, 0, 0)) {
      MultipartParser.ParseState parser =
          MultipartParser.beginParse(pool, collector, boundary.getBytes(US_ASCII), UTF_8.name());
      parser.parse(ByteBuffer.wrap(body));
      return parser.isComplete() ? Optional.of(collector.parts) : Optional.empty();
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }

  private static final class PartCollector implements MultipartParser.PartHandler {
    private final Map<String, FormPart> parts = new HashMap<>();
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private String disposition = "";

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
