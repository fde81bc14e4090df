package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Resources;
import parlor.net.http.EntityTag;
import parlor.net.http.Reply;
import parlor.net.http.Request;

/** One of the page's files, with its replies made once. Immutable. */
record PageFile(EntityTag tag, Reply.Whole plain, Reply.Whole zipped, Reply.Whole unchanged) {
  /** No part of a name begins with a dot, so none leaves its folder. */
  private static final Pattern NAME = Pattern.compile("(?:[\\w-]+/)*[\\w-][\\w.-]*\\.(\\w+)");

  private static final Pattern TAKES_GZIP =
      Pattern.compile("\\bgzip\\b(?!\\s*;\\s*q=0\\.?0*(,|$))");

  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html; charset=utf-8",
          "css",
          "text/css; charset=utf-8",
          "js",
          "text/javascript; charset=utf-8",
          "svg",
          "image/svg+xml",
          "txt",
          "text/plain; charset=utf-8",
          "py",
          "text/plain; charset=utf-8",
          "mjs",
          "text/plain; charset=utf-8",
          "java",
          "text/plain; charset=utf-8",
          "cpp",
          "text/plain; charset=utf-8");

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  /** The paths in an HTML file get the prefix. The scripts read it from their own address. */
  static PageFile read(String name, String pathPrefix) {
    String type = extensionOf(name).map(TYPES::get).orElse(null);
    if (type == null || PageFile.class.getResource("/parlor/page/" + name) == null) {
      throw new Refusal(Code.NOT_FOUND, "The page has no such file.");
    }
    byte[] content = Resources.read("page/" + name);
    if (name.endsWith(".html")) {
      content =
          new String(content, UTF_8).replace("=\"/", "=\"" + pathPrefix + "/").getBytes(UTF_8);
    }
    EntityTag tag = EntityTag.of(content);
    return new PageFile(
        tag,
        withHeaders(Reply.of(200, type, content), tag),
        withHeaders(Reply.of(200, type, gzip(content)), tag).with("Content-Encoding", "gzip"),
        withHeaders(Reply.empty(304), tag));
  }

  /** For a file that is read anew at each request. */
  static PageFile uncompressed(String type, byte[] content) {
    EntityTag tag = EntityTag.of(content);
    Reply.Whole plain = withHeaders(Reply.of(200, type, content), tag);
    return new PageFile(tag, plain, plain, withHeaders(Reply.empty(304), tag));
  }

  /** Empty for a name that may not be served. */
  static Optional<String> extensionOf(String name) {
    return Optional.of(NAME.matcher(name)).filter(Matcher::matches).map(parts -> parts.group(1));
  }

  private static Reply.Whole withHeaders(Reply.Whole reply, EntityTag tag) {
    return tag.mark(reply)
        .with("Vary", "Accept-Encoding, Origin")
        .with("Content-Security-Policy", POLICY)
        .with("X-Content-Type-Options", "nosniff")
        // An address may hold an invite or a watch token.
        .with("Referrer-Policy", "strict-origin");
  }

  private static byte[] gzip(byte[] content) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  /** No cache may give it to a program, which gets JSON at the same address. */
  Reply asNotFound() {
    return new Reply.Whole(404, plain.headers(), plain.body()).with("Cache-Control", "no-store");
  }

  Reply reply(Request request) {
    if (tag.isMatchedBy(request)) {
      return unchanged;
    }
    return request.header("Accept-Encoding").filter(TAKES_GZIP.asPredicate()).isPresent()
        ? zipped
        : plain;
  }
}
