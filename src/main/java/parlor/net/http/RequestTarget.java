package parlor.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.undertow.server.HttpServerExchange;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import parlor.base.Code;
import parlor.base.Refusal;

/**
 * Reads the path and the query of a request line. A proxy in front decides by the path whom it lets
 * through, so a path is never tidied into another: a semicolon is a character like any other.
 */
final class RequestTarget {
  private static final Pattern SCHEME_AND_HOST = Pattern.compile("^[^/]*//[^/]*/?");

  /** Dot segments and hidden slashes, which one proxy resolves and the next does not. */
  private static final Pattern AMBIGUOUS = Pattern.compile("(?i)/(\\.|%2e){1,2}(/|$)|%2f|%5c|\\\\");

  private RequestTarget() {}

  /** The path with its escapes, as the client wrote it. */
  static String rawPath(HttpServerExchange exchange) {
    String target = exchange.getRequestURI();
    return exchange.isHostIncludedInRequestURI()
        ? SCHEME_AND_HOST.matcher(target).replaceFirst("/")
        : target;
  }

  /** Refuses a path that could be read in two ways. */
  static String decodePath(String rawPath) {
    if (rawPath.startsWith("//")) {
      throw new Refusal(
          Code.NOT_FOUND,
          "The path begins with two slashes. The base URL, or a proxy's rule, has one too many.");
    }
    if (AMBIGUOUS.matcher(rawPath).find()) {
      throw new Refusal(
          Code.NOT_FOUND, "No route has a dot segment, a backslash or an escaped slash.");
    }
    return decode(rawPath.replace("+", "%2B"));
  }

  /** Puts the decoded parameters in place of those that Undertow has split off. */
  static void decodeQuery(HttpServerExchange exchange) {
    String query = exchange.getQueryString();
    if (isPlain(query)) {
      return;
    }
    exchange.getQueryParameters().clear();
    for (String parameter : query.split("&", -1)) {
      String[] parts = parameter.split("=", 2);
      exchange.addQueryParam(decode(parts[0]), parts.length == 1 ? "" : decode(parts[1]));
    }
  }

  /** Each character of the text stands for one byte, as it came. */
  static String decode(String text) {
    if (isPlain(text)) {
      return text;
    }
    try {
      return UTF_8
          .newDecoder()
          .decode(ISO_8859_1.encode(URLDecoder.decode(text, ISO_8859_1)))
          .toString();
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw new Refusal(Code.BAD_REQUEST, "The URL is not UTF-8.");
    }
  }

  private static boolean isPlain(String text) {
    return text.chars().allMatch(c -> c < 0x80 && c != '%' && c != '+');
  }
}
