package parlor.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import parlor.base.StartFailure;
import parlor.cli.Ran;
import parlor.testing.Http;
import parlor.testing.Needs;
import parlor.testing.Ports;
import parlor.testing.PostgresCluster;
import parlor.testing.Signals;
import parlor.testing.TestServer;

/**
 * A start as an ordinary user, over TLS and with a password. It works, or says in one line what to
 * do and leaves the database as it was.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresStartTest {
  private static final String PASSWORD = "s3cret@/#?:%";

  @TempDir Path folder;
  private PostgresCluster cluster;
  private Path certificate;
  private String database;

  @BeforeAll
  void startACluster() throws Exception {
    cluster = PostgresCluster.create("fsync = off");
    Path data = Path.of(query("postgres", "SHOW data_directory").get(0));
    certificate = data.resolve("server.crt");
    String request =
        " req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt"
            + " -subj /CN=localhost -addext subjectAltName=DNS:localhost";
    Process openssl =
        new ProcessBuilder((Needs.program("openssl") + request).split(" "))
            .directory(data.toFile())
            .start();
    assertThat(openssl.waitFor()).isZero();
    Files.setOwner(data.resolve("server.key"), Files.getOwner(data));
    Path rules = data.resolve("pg_hba.conf");
    Files.writeString(rules, "host all ann,bob all scram-sha-256\n" + Files.readString(rules));
    cluster.set("ssl", "on");
    execute(
        "postgres",
        "CREATE USER ann PASSWORD '%1$s'; CREATE USER bob PASSWORD '%1$s'".formatted(PASSWORD));
  }

  @AfterAll
  void stopIt() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @BeforeEach
  void makeADatabase() {
    database = "d" + UUID.randomUUID().toString().replace("-", "");
    execute("postgres", "CREATE DATABASE " + database + " OWNER ann");
  }

  private void execute(String in, String script) {
    cluster.jdbi(in).useHandle(handle -> handle.execute(script));
  }

  private List<String> query(String in, String sql) {
    return cluster.jdbi(in).withHandle(handle -> handle.select(sql).mapTo(String.class).list());
  }

  private String url(int port) {
    return "postgres://ann:" + PASSWORD + "@localhost:" + port + "/" + database;
  }

  private String url() {
    return url(cluster.port());
  }

  private TestServer start(String url) {
    return new TestServer(folder.resolve(UUID.randomUUID().toString()), "store.url=" + url);
  }

  private void assertRefused(String url, String... words) {
    assertRefused(() -> start(url).close(), words);
  }

  private void assertRefused(ThrowingCallable start, String... words) {
    String contents = "SELECT relname FROM pg_class ORDER BY oid";
    List<String> before = query(database, contents);
    assertThatThrownBy(start)
        .isInstanceOf(StartFailure.class)
        .satisfies(failure -> assertThat(failure.getMessage()).hasLineCount(1).contains(words))
        .extracting(ExceptionUtils::getStackTrace)
        .asString()
        .doesNotContain("s3cret");
    assertThat(query(database, contents)).isEqualTo(before);
  }

  private Connection patientOverTls() throws SQLException {
    return PostgresUrl.parse(
            url() + "?sslmode=require&socketTimeout=600", Optional.empty(), Optional.empty())
        .dataSource()
        .getConnection();
  }

  @Test
  void endingAConnectionToASilentHostTakesNoSecondTimeout() throws Exception {
    Connection connection = patientOverTls();
    int backend = connection.unwrap(PGConnection.class).getBackendPID();
    Signals.send("STOP", backend);
    try {
      assertThat(
              CompletableFuture.runAsync(
                  Failable.asRunnable(() -> connection.abort(Runnable::run))))
          .succeedsWithin(Http.PATIENCE);
    } finally {
      Signals.send("CONT", backend);
    }
  }

  /** As the writer must, when a large commit is on its way to a host that has gone silent. */
  @Test
  void aConnectionCanBeEndedWhileNothingThatItWritesIsRead() throws SQLException {
    Connection connection = patientOverTls();
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(
            Failable.asRunnable(
                () ->
                    Pipeline.execute(
                        connection,
                        "SELECT pg_sleep(600); SELECT length(?)",
                        List.of(new byte[16 << 20]))));
    await()
        .atMost(Http.PATIENCE)
        .until(
            () ->
                cluster.holds(
                    "SELECT count(*) > 0 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"));
    connection.abort(close -> new Thread(close).start());
    assertThat(sending)
        .failsWithin(Http.PATIENCE)
        .withThrowableOfType(ExecutionException.class)
        .withRootCauseInstanceOf(IOException.class);
  }

  private static void assertServes(TestServer server) {
    String token = server.signUp("Ann").token();
    server.http().get("/api/me", token).expect(200);
    server.http().get("/api/matches").expect(200);
    server.http().get("/health").expect(200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          :s3cret    | :s3cret2   | password authentication failed | store.password
          :s3.*%@    | @          | no password was provided       | store.password
          //ann      | //nobody   | does not exist                 | Check the user
          //ann      | //bob      | may not create tables          | GRANT CREATE ON SCHEMA public TO bob
          :\\d+/     | :1/        | Connection refused             | Check that PostgreSQL runs
          $          | x          | does not exist                 | CREATE DATABASE
          $          | ?schema=no | has no schema no               | Make it
          $          | ?sslmode=verify-ca&sslrootcert=no.pem | no.pem | sslrootcert=FILE
          $          | ?sslrootcert=system | certification path    | sslrootcert=FILE
          """)
  void aWrongUrl(String right, String wrong, String cause, String remedy) {
    assertRefused(url().replaceFirst(right, wrong), cause, remedy);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE flyway_schema_history (a int)         | such as flyway_schema_history | empty schema
          CREATE SCHEMA shop CREATE TABLE orders (a int)     | such as shop.orders           | empty schema
          CREATE TYPE mood AS ENUM ('ok')                    | holds something else          | empty schema
          CREATE SCHEMA a CREATE TABLE parlor_schema_history () | its store in the schema a  | currentSchema
          ALTER DATABASE %s CONNECTION LIMIT 1               | too many connections          | raise
          ALTER DATABASE %s SET default_transaction_read_only = on | read-only               | Turn
          ALTER DATABASE %s SET search_path = ''             | has no schema                 | currentSchema
          """)
  void aWrongDatabase(String change, String cause, String remedy) {
    execute(database, change.formatted(database));
    assertRefused(url(), cause, remedy);
  }

  @Test
  void anEncodingThatLacksMostLetters() {
    database += "l";
    execute("postgres", "CREATE DATABASE " + database + " ENCODING LATIN1 TEMPLATE template0");
    assertRefused(url(), "LATIN1", "UTF8");
  }

  @Test
  void aDatabaseThatFlushesNothing() {
    assertRefused(
        () -> new TestServer(folder, "store.url=" + url(), "store.sync=power-loss").close(),
        "fsync=off",
        "store.sync=process-crash");
  }

  @Test
  void aStoreOfAnotherUserOrANewerRelease() {
    start(url()).close();
    assertRefused(url().replace("//ann", "//bob"), "permission denied", "user that owns");
    execute(
        database,
        "INSERT INTO parlor_schema_history"
            + " VALUES (99, '99', 'next', 'SQL', 'V99__next.sql', 1, 'ann', now(), 1, true)");
    assertRefused(url(), "newer Parlor", "Run that release");
    assertThat(query(database, "SELECT epoch FROM writers")).containsExactly("1");
  }

  @Test
  void eachHostHasItsOwnCauseAndOnlyAReaderMayNameAStandby() throws IOException {
    try (PostgresCluster standby = cluster.asynchronousReplica()) {
      assertRefused(url(standby.port()), "It is a standby", "promote");
      assertRefused(url(standby.port()) + "?target_session_attrs=any", "It is a standby");
      assertRefused(
          url(standby.port()).replace("@localhost", "@localhost:1,localhost"),
          "[localhost:1] Connection refused",
          "[localhost:" + standby.port() + "] It is a standby");
      start(url()).close();
      String alone = "store.url=" + url(standby.port());
      await()
          .untilAsserted(
              () -> Ran.parlor("backup", "--set", alone, folder.resolve("backup")).said());
      assertThat(folder.resolve("backup/parlor.db")).isNotEmptyFile();
      // It must not stand in for a primary that is down, since it may be behind.
      for (String other :
          List.of(
              alone.replace("@localhost", "@localhost:1,localhost"),
              alone + "?target_session_attrs=read-write")) {
        assertThat(Ran.parlor("export", "--set", other).cause()).contains("It is a standby");
      }
    }
  }

  @Test
  void aMissingSynchronousStandbyDoesNotHangTheFirstStart() {
    cluster.set("synchronous_standby_names", "away");
    try {
      await().until(() -> cluster.holds("SELECT count(*) = 0 FROM pg_stat_replication"));
      assertRefused(url(), "waits for a synchronous standby", "synchronous_standby_names");
    } finally {
      cluster.set("synchronous_standby_names", "");
    }
  }

  @Test
  void aCertificateIsCheckedAgainstTheHostsName() {
    String url = url() + "?sslmode=verify-full&channel_binding=require&sslrootcert=" + certificate;
    assertRefused(url.replace("localhost", "127.0.0.1"), "as its certificate does");
    try (TestServer server = start(url)) {
      assertServes(server);
      assertThat(
              query(
                  database,
                  "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)"
                      + " WHERE usename = 'ann' AND datname = current_database()"))
          .containsExactly("t");
    }
  }

  @Test
  void twoServersShareADatabaseWithAnotherProgram() {
    execute(
        database,
        "CREATE TABLE matches (a int); CREATE SCHEMA one AUTHORIZATION ann;"
            + " CREATE SCHEMA two AUTHORIZATION ann");
    try (TestServer one = start(url() + "?currentSchema=one");
        TestServer two = start(url() + "?currentSchema=two")) {
      assertServes(one);
      assertServes(two);
      two.http().get("/api/me", one.signUp("Bob").token()).expect(401);
    }
  }

  @Test
  void theUsersDefaultsDoNotReachItsSessions() {
    List<String> timeouts =
        List.of(
            "statement_timeout",
            "lock_timeout",
            "idle_session_timeout",
            "idle_in_transaction_session_timeout");
    String alter = "ALTER ROLE ann IN DATABASE " + database + " SET ";
    timeouts.forEach(name -> execute(database, alter + name + " = '1min'"));
    execute(database, alter + "default_transaction_isolation = serializable");

    try (TestServer server = start(url())) {
      assertServes(server);
    }
    Jdbi.create(PostgresUrl.parse(url(), Optional.empty(), Optional.empty()).dataSource())
        .useHandle(
            session -> {
              assertThat(timeouts)
                  .map(name -> session.select("SHOW " + name).mapTo(String.class).one())
                  .containsOnly("0");
              assertThat(session.select("SHOW transaction_isolation").mapTo(String.class).one())
                  .isEqualTo("read committed");
            });
  }

  @Test
  void aPoolerMustGiveEachConnectionItsOwnSession() throws IOException {
    Path program = Path.of("/usr/sbin/pgbouncer");
    Needs.require(Files.isExecutable(program), "PgBouncer is not installed");
    int port = Ports.next();
    Path settings =
        Files.writeString(
            folder.resolve("pgbouncer.ini"),
            """
            [databases]
            %1$s = host=127.0.0.1 port=%2$d user=parlor pool_mode=session
            %1$s2 = host=127.0.0.1 port=%2$d user=parlor pool_mode=transaction dbname=%1$s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %3$d
            unix_socket_dir =
            auth_type = any
            %4$s
            """
                .formatted(
                    database,
                    cluster.port(),
                    port,
                    // It refuses to stay root.
                    "root".equals(System.getProperty("user.name")) ? "user = postgres" : ""));
    Process pooler =
        new ProcessBuilder(program.toString(), settings.toString())
            .redirectError(folder.resolve("pgbouncer.log").toFile())
            .start();
    try {
      await()
          .atMost(Http.PATIENCE)
          .ignoreExceptions()
          .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
      assertRefused(url(port) + "2", "shares its sessions", "pool_mode=session");
      try (TestServer server = start(url(port))) {
        assertServes(server);
      }
    } finally {
      pooler.destroyForcibly().onExit().join();
    }
  }
}
