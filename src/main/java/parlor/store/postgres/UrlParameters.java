package parlor.store.postgres;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.postgresql.PGProperty;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/**
 * Reads a URL's query, in pgjdbc's names or libpq's, as the driver's properties. The driver would
 * pass over a name that it does not know, and so connect without TLS after a slip in {@code
 * sslmode}.
 */
final class UrlParameters {
  /** Names that differ from the driver's by more than their case and their underscores. */
  private static final Map<String, PGProperty> ALIASES =
      Map.of(
          "host", PGProperty.PG_HOST,
          "port", PGProperty.PG_PORT,
          "dbname", PGProperty.PG_DBNAME,
          "schema", PGProperty.CURRENT_SCHEMA,
          "search_path", PGProperty.CURRENT_SCHEMA,
          "keepalives", PGProperty.TCP_KEEP_ALIVE,
          "target_session_attrs", PGProperty.TARGET_SERVER_TYPE);

  /** libpq's values, in the driver's words. */
  private static final Map<PGProperty, Map<String, String>> VALUES =
      Map.of(
          PGProperty.TARGET_SERVER_TYPE,
          Map.of(
              "read-write", "primary",
              "read-only", "secondary",
              "standby", "secondary",
              "prefer-standby", "preferSecondary"),
          PGProperty.TCP_KEEP_ALIVE,
          Map.of("1", "true", "0", "false"),
          PGProperty.LOAD_BALANCE_HOSTS,
          Map.of("random", "true", "disable", "false"),
          PGProperty.SSL,
          Map.of("", "true", "1", "true", "0", "false"));

  /** With these the driver would send commits otherwise, or look for its hosts elsewhere. */
  private static final Set<PGProperty> REFUSED =
      Set.of(
          PGProperty.AUTOSAVE,
          PGProperty.PREFER_QUERY_MODE,
          PGProperty.READ_ONLY,
          PGProperty.REPLICATION,
          PGProperty.SERVICE);

  private static final List<String> BOOLEANS = List.of("true", "false");

  private UrlParameters() {}

  static Map<PGProperty, String> read(String query, boolean jdbc) {
    Map<PGProperty, String> given = new EnumMap<>(PGProperty.class);
    List<String> pairs = Arrays.stream(query.split("&")).filter(pair -> !pair.isEmpty()).toList();
    for (int i = 0; i < pairs.size(); i++) {
      String[] pair = pairs.get(i).split("=", 2);
      // What follows a password, or comes before an @, may be a piece of a password.
      boolean mayShow =
          !query.contains("@")
              && !given.containsKey(PGProperty.PASSWORD)
              && !given.containsKey(PGProperty.SSL_PASSWORD);
      int place = i + 1;
      PGProperty property = find(pair[0]).orElseThrow(() -> unknown(pair[0], place, mayShow));
      if (REFUSED.contains(property)) {
        throw UrlParts.refusal(
            "has " + property.getName() + ", with which Parlor cannot work. Leave it out.");
      }
      String typed = pair.length == 1 ? "" : pair[1];
      // Only JDBC reads a + as a space.
      given.put(
          property, checked(property, UrlParts.decode(jdbc ? typed.replace('+', ' ') : typed)));
    }
    given.values().removeIf(String::isEmpty);
    matchLibpqTls(given, jdbc);
    return given;
  }

  private static Stream<String> names() {
    return Stream.concat(
        ALIASES.keySet().stream().sorted(),
        Arrays.stream(PGProperty.values()).map(PGProperty::getName));
  }

  private static Optional<PGProperty> find(String typed) {
    return names()
        .filter(name -> plain(name).equals(plain(typed)))
        .findFirst()
        .map(name -> ALIASES.getOrDefault(name, PGProperty.forName(name)));
  }

  private static String plain(String name) {
    return name.replaceAll("[_-]", "").toLowerCase(Locale.ROOT);
  }

  private static StartFailure unknown(String typed, int place, boolean mayShow) {
    return UrlParts.refusal(
        "has an unknown parameter"
            + (mayShow ? " " + Spelling.quote(typed) : ", its number " + place)
            + ". "
            + Spelling.nearest(typed, names().toList())
                .map(name -> "Did you mean " + name + "?")
                .orElse("Leave it out.")
            + (mayShow ? "" : UrlParts.ESCAPE_HINT));
  }

  private static String checked(PGProperty property, String typed) {
    String value = VALUES.getOrDefault(property, Map.of()).getOrDefault(typed, typed);
    String usual = String.valueOf(property.getDefaultValue());
    String[] listed = property.getChoices();
    List<String> choices =
        listed != null
            ? List.of(listed)
            : BOOLEANS.contains(usual) || property == PGProperty.SSL ? BOOLEANS : List.of();
    if (property == PGProperty.REQUIRE_AUTH) {
      return value; // A list, which the driver checks.
    }
    if (!choices.isEmpty()) {
      return choices.stream()
          .filter(value::equalsIgnoreCase)
          .findFirst()
          .orElseThrow(() -> wrong(property, "one of " + String.join(", ", choices)));
    }
    if (usual.matches("-?\\d+") && property != PGProperty.PG_PORT && !value.matches("-?\\d{1,9}")) {
      throw wrong(property, "a whole number");
    }
    return value;
  }

  private static StartFailure wrong(PGProperty property, String expected) {
    return UrlParts.refusal("has a wrong " + property.getName() + ": it must be " + expected + ".");
  }

  /** Where the driver would read the same words otherwise, or not at all. */
  private static void matchLibpqTls(Map<PGProperty, String> given, boolean jdbc) {
    if (given.remove(PGProperty.SSL_ROOT_CERT, "system")) {
      given.put(PGProperty.SSL_FACTORY, "org.postgresql.ssl.DefaultJavaSSLFactory");
      // Anyone can get a public authority's certificate for some other name.
      if (!given
          .computeIfAbsent(PGProperty.SSL_MODE, mode -> "verify-full")
          .equals("verify-full")) {
        throw wrong(PGProperty.SSL_MODE, "verify-full with sslrootcert=system");
      }
    }
    if (!jdbc && given.remove(PGProperty.SSL, "true")) {
      given.putIfAbsent(PGProperty.SSL_MODE, "require");
    }
    if (!jdbc && given.containsKey(PGProperty.SSL_ROOT_CERT)) {
      given.replace(PGProperty.SSL_MODE, "require", "verify-ca");
    }
  }
}
