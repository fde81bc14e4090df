package parlor.testing;

import java.net.URI;
import java.util.Objects;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;

/** An empty database of a test's own, on the PostgreSQL server of {@code TEST_POSTGRES_URL}. */
public final class Postgres implements AutoCloseable {
  private static final int DEFAULT_PORT = 5432;

  private final URI server;
  private final String name = "parlor_test_" + UUID.randomUUID().toString().replace("-", "");

  private Postgres(URI server) {
    this.server = server;
  }

  public static Postgres newDatabase() {
    String url = Objects.requireNonNullElse(System.getenv("TEST_POSTGRES_URL"), "");
    Needs.require(!url.isEmpty(), "TEST_POSTGRES_URL is not set");
    Postgres made = new Postgres(URI.create(url));
    made.onServer("CREATE DATABASE " + made.name);
    return made;
  }

  /** {@code postgres://user:password@host:port/database} */
  public String url() {
    return "postgres://%s@%s:%d/%s"
        .formatted(server.getRawUserInfo(), server.getHost(), port(), name);
  }

  public int port() {
    return server.getPort() < 0 ? DEFAULT_PORT : server.getPort();
  }

  public Jdbi jdbi() {
    return connect("/" + name);
  }

  private Jdbi connect(String path) {
    String[] login = server.getUserInfo().split(":", 2);
    return Jdbi.create(
        "jdbc:postgresql://" + server.getHost() + ":" + port() + path,
        login[0],
        login.length > 1 ? login[1] : "");
  }

  private void onServer(String sql) {
    connect(server.getRawPath()).useHandle(handle -> handle.execute(sql));
  }

  /** Drops the database, whoever is still connected to it. */
  @Override
  public void close() {
    onServer("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
  }
}
