package parlor.store.postgres;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parlor.base.StartFailure;

/**
 * A PostgreSQL URL, cut into its parts. The driver's parser takes no {@code user:password@} and
 * logs a URL that it cannot read, and {@link java.net.URI} takes neither several hosts nor a
 * password as it was pasted.
 */
record UrlParts(
    boolean jdbc,
    Optional<String> user,
    Optional<String> password,
    String hosts,
    Optional<String> database,
    String query) {
  static final String ESCAPE_HINT =
      " A password with unusual characters is safest in store.password.";

  private static final int MAX_LENGTH = 8_192;
  private static final int MAX_PORT = 65_535;
  private static final Pattern SCHEME =
      Pattern.compile("(?i)(jdbc:)?postgres(?:ql)?(?:\\+\\w+)?://|(jdbc:)postgresql:(?![^?]*[:@])");
  private static final Pattern QUERY = Pattern.compile("\\?(?=&*[\\w.-]+(?:=|&|\\z)|\\z)|\\z");
  private static final Pattern PLACE = Pattern.compile("([^/?#]*)(?:/([^/?#]*)/?)?");
  private static final Pattern HOST =
      Pattern.compile("([\\w.-]*|\\[[\\p{XDigit}:.]+(?:%[\\w.-]+)?])(?::(\\d{0,5}))?");

  static UrlParts split(String url) {
    if (url.length() > MAX_LENGTH) {
      throw refusal("is longer than " + MAX_LENGTH + " characters.");
    }
    Matcher scheme = SCHEME.matcher(url.strip());
    if (!scheme.lookingAt()) {
      throw refusal(
          "must begin with postgres:// or jdbc:postgresql://, as in postgres://user@host/database.");
    }
    boolean hostless = scheme.group(2) != null;
    boolean jdbc = hostless || scheme.group(1) != null;
    String rest = url.strip().substring(scheme.end());
    rest = hostless && !rest.startsWith("/") ? "/" + rest : rest;
    // A password may hold a ?, and a parameter an @. So the query begins at the first ? that has a
    // whole address before it, and the password ends at the last @ before that.
    for (Matcher query = QUERY.matcher(rest); query.find(); ) {
      String address = rest.substring(0, query.start());
      int at = address.lastIndexOf('@');
      String[] login = address.substring(0, Math.max(at, 0)).split(":", 2);
      Matcher place = PLACE.matcher(address.substring(at + 1));
      if (place.matches() && !login[0].matches("(?s).*[/?].*") && areHosts(place.group(1))) {
        String parameters = rest.substring(query.end());
        if (parameters.matches(place.group(2) == null ? "(?s).*@.*" : "(?s).*@.*/.*")) {
          throw refusal(
              "can be read in two ways. Write a ? in its password as %3F, and an @ in a parameter"
                  + " as %40.");
        }
        return new UrlParts(
            jdbc,
            part(login[0]),
            part(login.length > 1 ? login[1] : null),
            place.group(1),
            part(
                jdbc && place.group(2) != null ? place.group(2).replace('+', ' ') : place.group(2)),
            parameters);
      }
    }
    throw refusal(
        "is not of the form postgres://user:password@host:port/database?name=value, with an IPv6"
            + " address in [brackets] and no Unix socket."
            + ESCAPE_HINT);
  }

  private static Optional<String> part(@Nullable String text) {
    return Optional.ofNullable(text).filter(given -> !given.isEmpty()).map(UrlParts::decode);
  }

  private static boolean areHosts(String hosts) {
    return List.of(hosts.split(",", -1)).stream().allMatch(HOST.asMatchPredicate());
  }

  /** Each host with its port. As in libpq, {@code ports} has one for all, or one for each. */
  static String withPorts(String hosts, String ports) {
    String[] names = hosts.split(",", -1);
    String[] numbers = ports.split(",", -1);
    if (numbers.length != 1 && numbers.length != names.length) {
      throw refusal("must have one port, or one for each host.");
    }
    List<String> addresses = new ArrayList<>();
    for (int i = 0; i < names.length; i++) {
      Matcher host =
          HOST.matcher(names[i].matches("[^\\[]*:.*:.*") ? "[" + names[i] + "]" : names[i]);
      if (!host.matches() || (host.group(1).isEmpty() && names.length > 1)) {
        throw refusal("must name each host by its name or address. A Unix socket will not do.");
      }
      String port =
          host.group(2) == null || host.group(2).isEmpty()
              ? numbers[i % numbers.length]
              : host.group(2);
      if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > MAX_PORT) {
        throw refusal("has a port that is not from 1 to " + MAX_PORT + ".");
      }
      addresses.add((host.group(1).isEmpty() ? "localhost" : host.group(1)) + ":" + port);
    }
    return String.join(",", addresses);
  }

  /** Text in which any % begins no escape of UTF-8 was never escaped, and stays as it is. */
  static String decode(String text) {
    if (Pattern.compile("%(?!\\p{XDigit}{2})").matcher(text).find()) {
      return text;
    }
    String decoded = URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    return decoded.contains("\uFFFD") || decoded.contains("\0") ? text : decoded;
  }

  static StartFailure refusal(String cause) {
    return new StartFailure("The PostgreSQL URL " + cause);
  }

  @Override
  public String toString() {
    return hosts;
  }
}
