package parlor.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.assertj.core.util.Strings;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Jdbi;
import org.xnio.IoUtils;
import parlor.process.Executables;

/**
 * A PostgreSQL server of a test's own, which it may configure, stop and kill. Unlike the one behind
 * {@link Postgres}, it flushes its commits unless a setting says otherwise.
 */
public final class PostgresCluster implements AutoCloseable {
  private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
  private static final String USER = "parlor";
  private static final int SHARED_MEMORY_LINE = 6;

  /** Waits for the end of its input, which also comes if the JVM is killed or halts. */
  private static final String REMOVE =
      "trap '' INT TERM; read _; \"$0\" -D \"$1/data\" -m immediate stop; rm -rf \"$1\"";

  private final Path programs = programs().orElseThrow();
  private final Path folder;
  private final Path data;
  private final int port = Ports.next();
  private final Process remover;
  private Process process;

  private PostgresCluster(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, "parlor-postgres");
    data = folder.resolve("data");
    if (ROOT) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    remover =
        launch(List.of("sh", "-c", REMOVE, programs.resolve("pg_ctl").toString(), "" + folder));
  }

  /** A running server with an empty database. Each setting is a line of postgresql.conf. */
  public static PostgresCluster create(String... settings) throws IOException {
    Needs.require(
        !Strings.isNullOrEmpty(System.getenv("TEST_POSTGRES_URL")), "TEST_POSTGRES_URL is not set");
    Needs.require(programs().isPresent(), "PostgreSQL's initdb is not installed");
    return createIn(Path.of(System.getProperty("java.io.tmpdir")), settings);
  }

  /** The same on the disk of this folder, for the benchmark. */
  public static PostgresCluster createIn(Path parent, String... settings) throws IOException {
    PostgresCluster made = new PostgresCluster(parent);
    made.run("initdb", "-U", USER, "--auth=trust", "--no-sync", "-E", "UTF8", "--no-locale");
    made.configure(
        "listen_addresses = '127.0.0.1'",
        "unix_socket_directories = ''",
        // Files in its folder, where the default would leave some in /dev/shm after a kill.
        "dynamic_shared_memory_type = mmap");
    made.configure(settings);
    made.start();
    return made;
  }

  /** The folder of the server's programs, if they are installed. */
  public static Optional<Path> programs() throws IOException {
    Optional<Path> initdb = Executables.find("initdb");
    if (initdb.isEmpty() && Files.isDirectory(DEBIAN_VERSIONS)) {
      try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
        initdb =
            versions
                .map(version -> version.resolve("bin/initdb"))
                .filter(Files::isExecutable)
                .max(Comparator.naturalOrder());
      }
    }
    return initdb.isEmpty() ? initdb : Optional.of(initdb.get().toRealPath().getParent());
  }

  private void configure(String... settings) throws IOException {
    Files.write(data.resolve("postgresql.conf"), List.of(settings), StandardOpenOption.APPEND);
  }

  private Process launch(String program, String... arguments) throws IOException {
    Stream<String> start = Stream.of(programs.resolve(program).toString(), "-D", data.toString());
    return launch(Stream.concat(start, Stream.of(arguments)).toList());
  }

  /** PostgreSQL refuses to run as root. Unlike runuser, setpriv becomes the program. */
  private Process launch(List<String> words) throws IOException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.add(Needs.program("setpriv").toString());
      command.addAll(List.of("--reuid=postgres", "--regid=postgres", "--init-groups"));
    }
    command.addAll(words);
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  private void run(String program, String... arguments) throws IOException {
    int exitCode = launch(program, arguments).onExit().join().exitValue();
    assertThat(exitCode).as("%s", log()).isZero();
  }

  /** Starts it again, on the port that it had, and waits until it takes connections. */
  public void start() throws IOException {
    process = launch("postgres", "-p", "" + port);
    waitUntil(() -> !process.isAlive() || holds("SELECT true"));
    assertThat(process.isAlive()).as("%s", log()).isTrue();
  }

  /** A fast shutdown, as {@code systemctl stop} does it. */
  public void stop() throws IOException {
    Signals.send("INT", process.pid());
    process.onExit().join();
  }

  public void restart() throws IOException {
    stop();
    start();
  }

  /** {@code kill -9} of all its processes. */
  public void kill() throws IOException {
    // Stopped, the postmaster starts no child that the list would miss.
    Signals.send("STOP", process.pid());
    List<ProcessHandle> children = process.descendants().toList();
    children.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    // An orphan that nobody has reaped counts as alive, but has no command.
    waitUntil(() -> children.stream().allMatch(child -> child.info().command().isEmpty()));
    Path lock = data.resolve("postmaster.pid");
    String[] keyAndId = Files.readAllLines(lock).get(SHARED_MEMORY_LINE).strip().split(" +", -1);
    // Its process id may go to a stranger.
    Files.delete(lock);
    new ProcessBuilder(Needs.program("ipcrm").toString(), "-m", keyAndId[1])
        .start()
        .onExit()
        .join();
  }

  /** A standby that follows this server, whose commits do not wait for it. */
  public PostgresCluster asynchronousReplica() throws IOException {
    PostgresCluster replica = new PostgresCluster(folder.getParent());
    replica.run("pg_basebackup", "-d", url(), "-R", "--checkpoint=fast", "--no-sync");
    replica.start();
    waitUntil(
        () -> holds("SELECT count(*) > 0 FROM pg_stat_replication WHERE state = 'streaming'"));
    return replica;
  }

  /** A standby for which this server's commits wait from now on. */
  public PostgresCluster synchronousReplica() throws IOException {
    PostgresCluster replica = asynchronousReplica();
    set("synchronous_standby_names", "*");
    waitUntil(
        () -> holds("SELECT count(*) > 0 FROM pg_stat_replication WHERE sync_state = 'sync'"));
    return replica;
  }

  /** Makes this standby a primary. */
  public void promote() {
    assertThat(holds("SELECT pg_promote()")).isTrue();
  }

  /** Changes a setting that needs no restart. The value is as {@code SHOW} words it. */
  public void set(String name, String value) {
    jdbi().useHandle(handle -> handle.execute("ALTER SYSTEM SET " + name + " = '" + value + "'"));
    assertThat(holds("SELECT pg_reload_conf()")).isTrue();
    waitUntil(() -> holds("SELECT current_setting('" + name + "') = '" + value + "'"));
  }

  /** The answer to a query for one truth value, and false while the server cannot be reached. */
  public boolean holds(String query) {
    try {
      return jdbi().withHandle(handle -> handle.createQuery(query).mapTo(Boolean.class).one());
    } catch (ConnectionException away) {
      return false;
    }
  }

  private static void waitUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(20)).until(condition);
  }

  /** {@code postgres://user:password@host:port/database}, for a superuser. */
  public String url() {
    return url("postgres", port);
  }

  /** The same for another database, or through other ports: a relay's, or a replica's too. */
  public static String url(String database, int... ports) {
    List<String> hosts = Arrays.stream(ports).mapToObj(p -> "127.0.0.1:" + p).toList();
    return "postgres://%s:trusted@%s/%s".formatted(USER, String.join(",", hosts), database);
  }

  public Jdbi jdbi() {
    return jdbi("postgres");
  }

  public Jdbi jdbi(String database) {
    return Jdbi.create("jdbc:postgresql://127.0.0.1:" + port + "/" + database, USER, "");
  }

  public int port() {
    return port;
  }

  /** The postmaster, whose children do the work. */
  public Process process() {
    return process;
  }

  public String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  @Override
  public void close() {
    IoUtils.safeClose(remover.getOutputStream());
    remover.onExit().join();
  }
}
