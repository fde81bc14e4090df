package parlor.net.http;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The path of {@code http.public-url}. One proxy takes it off and another leaves it on, so routes
 * answer both with it and without.
 */
final class PathPrefix {
  private static final Logger LOG = LoggerFactory.getLogger(PathPrefix.class);

  private final String prefix;
  private final Routes routes;

  /** The prefix is decoded, and empty if there is none. */
  PathPrefix(String prefix, Routes routes) {
    this.prefix = prefix;
    this.routes = routes;
    if (!prefix.isEmpty()) {
      routes.list().stream()
          .map(route -> prefix + route.substring(route.indexOf('/')))
          .filter(this::isSpelledByARoute)
          .findFirst()
          .ifPresent(
              path ->
                  LOG.warn(
                      "The proxy must strip {} from paths, since {} is a route of its own."
                          + " If it does not, give http.public-url another path",
                      prefix,
                      path));
    }
  }

  /** The prefix may be a word that routes begin with, as in /games/{id}. Those keep working. */
  String strip(String path) {
    if (prefix.isEmpty() || !(path + "/").startsWith(prefix + "/")) {
      return path;
    }
    if (path.equals(prefix)) {
      return routes.find(path).isPresent() ? path : "/";
    }
    String rest = path.substring(prefix.length());
    boolean isOwnRoute =
        routes.find(rest).isPresent() ? isSpelledByARoute(path) : routes.find(path).isPresent();
    return isOwnRoute ? path : rest;
  }

  private boolean isSpelledByARoute(String path) {
    return routes
        .find(path)
        .map(found -> found.endpoint().template())
        .filter(
            template -> template.startsWith(prefix + "/") && !template.startsWith(prefix + "/{"))
        .isPresent();
  }
}
