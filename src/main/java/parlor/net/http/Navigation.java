package parlor.net.http;

import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import io.undertow.util.Methods;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A browser's request for a page, at an address that a person may have typed. */
final class Navigation {
  /** Java's HttpURLConnection, which is no browser, asks for "text/html, image/gif" by default. */
  private static final Pattern WANTS_HTML =
      Pattern.compile("(?i)\\btext/html\\b(?!, image/gif|\\s*;\\s*q=0\\.?0*(,|$))");

  private Navigation() {}

  static boolean is(HttpServerExchange exchange) {
    String accept = exchange.getRequestHeaders().getFirst(Headers.ACCEPT);
    return (exchange.getRequestMethod().equals(Methods.GET)
            || exchange.getRequestMethod().equals(Methods.HEAD))
        && accept != null
        && WANTS_HTML.matcher(accept).find();
  }

  /**
   * Leads to the route that the path would have without its last slash. The location is relative,
   * so it keeps whatever a proxy puts in front, and can name no other site.
   */
  static Optional<Reply.Whole> redirect(HttpServerExchange exchange, String path, Routes routes) {
    String typed = RequestTarget.rawPath(exchange);
    String bare = withoutSlash(typed);
    String query = exchange.getQueryString();
    return routes
        .find(withoutSlash(path))
        .filter(found -> !bare.equals(typed) && found.endpoint().handlers().containsKey("GET"))
        .map(
            found ->
                Reply.redirect(
                    "../"
                        + StringUtils.substringAfterLast(bare, "/")
                        + (query.isEmpty() ? "" : "?" + query)));
  }

  private static String withoutSlash(String path) {
    return path.replaceFirst("/$", "");
  }
}
