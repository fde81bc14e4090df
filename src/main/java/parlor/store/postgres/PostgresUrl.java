package parlor.store.postgres;

import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/**
 * Where a PostgreSQL store is, and how to log in to it. Only the data source gets the password: no
 * message repeats a part of the URL that may belong to it.
 */
public final class PostgresUrl {
  private static final Map<PGProperty, String> DEFAULTS =
      Map.of(
          // Or a replica that was just promoted would be passed over as a standby.
          PGProperty.HOST_RECHECK_SECONDS, "0",
          PGProperty.CONNECT_TIMEOUT, "3",
          PGProperty.SOCKET_TIMEOUT, "10",
          PGProperty.TCP_KEEP_ALIVE, "true",
          PGProperty.SOCKET_FACTORY, AbortableSockets.class.getName(),
          PGProperty.APPLICATION_NAME, "parlor",
          // An error's detail quotes rows, which hold live seeds and the hashes of tokens.
          PGProperty.LOG_SERVER_ERROR_DETAIL, "false");

  /** It goes around our log, and at its finer levels has every value that is stored. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static {
    DRIVER_LOG.setLevel(Level.OFF);
  }

  private final String hosts;
  private final String database;
  private final Map<PGProperty, String> properties;

  private PostgresUrl(String hosts, String database, Map<PGProperty, String> properties) {
    this.hosts = hosts;
    this.database = database;
    this.properties = properties;
  }

  /**
   * Reads a URL of pgjdbc's or of libpq's. The user and the password count where it has none.
   *
   * @throws StartFailure with the cause
   */
  public static PostgresUrl parse(String url, Optional<String> user, Optional<String> password) {
    UrlParts parts = UrlParts.split(url);
    Map<PGProperty, String> given = new EnumMap<>(DEFAULTS);
    parts.user().or(() -> user).ifPresent(name -> given.put(PGProperty.USER, name));
    parts.password().or(() -> password).ifPresent(text -> given.put(PGProperty.PASSWORD, text));
    given.putAll(UrlParameters.read(parts.query(), parts.jdbc()));
    given.putIfAbsent(PGProperty.USER, System.getProperty("user.name"));
    if (given.values().stream().anyMatch(text -> text.indexOf(0) >= 0)) {
      throw UrlParts.refusal("has a NUL character.");
    }
    String hosts =
        UrlParts.withPorts(
            Optional.ofNullable(given.remove(PGProperty.PG_HOST)).orElse(parts.hosts()),
            Optional.ofNullable(given.remove(PGProperty.PG_PORT)).orElse("5432"));
    String database =
        Optional.ofNullable(given.remove(PGProperty.PG_DBNAME))
            .or(parts::database)
            .orElse(requireNonNull(given.get(PGProperty.USER)));
    if (!Spelling.printable(database).equals(database)) {
      throw UrlParts.refusal("has a control character in its database's name.");
    }
    requirePasswordApart(database);
    given.forEach(
        (property, value) -> {
          if (property != PGProperty.PASSWORD && property != PGProperty.SSL_PASSWORD) {
            requirePasswordApart(value);
          }
        });
    return new PostgresUrl(hosts, database, given);
  }

  /** After a wrong separator it is part of a name, which our messages and the database's quote. */
  private static void requirePasswordApart(String value) {
    if (Strings.CI.containsAny(value, "password=", "pwd=")) {
      throw UrlParts.refusal(
          "has a password inside another part. Put a ? before the first parameter, and an & before"
              + " each other one.");
    }
  }

  /** A new one, which the caller may change. Its URL, which libraries print, has no password. */
  public PGSimpleDataSource dataSource() {
    PGSimpleDataSource source = new PostgresSource();
    source.setUrl(
        "jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(database, StandardCharsets.UTF_8));
    // The driver has just looked in ~/.pgpass for the wrong user. It looks again as it connects.
    source.setPassword(null);
    source.setTargetServerType("primary");
    properties.forEach(source::setProperty);
    return source;
  }

  /** A reader may use a standby, but only one that is named alone or asked for. */
  PostgresUrl forReading() {
    Map<PGProperty, String> changed = new EnumMap<>(properties);
    if (!hosts.contains(",")) {
      changed.putIfAbsent(PGProperty.TARGET_SERVER_TYPE, "any");
    }
    return new PostgresUrl(hosts, database, changed);
  }

  String hosts() {
    return hosts;
  }

  /** The same with one host at a time. */
  List<PostgresUrl> eachHost() {
    return Stream.of(hosts.split(","))
        .map(one -> new PostgresUrl(one, database, properties))
        .toList();
  }

  /** The hosts, the database and any schema. */
  @Override
  public String toString() {
    String schema = properties.get(PGProperty.CURRENT_SCHEMA);
    String query = schema == null ? "" : "?currentSchema=" + Spelling.printable(schema);
    return "postgres://" + hosts + "/" + database + query;
  }
}
