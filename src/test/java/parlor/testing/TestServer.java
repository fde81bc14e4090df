package parlor.testing;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.xnio.XnioIoThread;
import org.xnio.XnioWorker;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.account.signin.SignIns;
import parlor.app.RandomSources;
import parlor.app.Server;
import parlor.app.Services;
import parlor.app.config.Config;
import parlor.base.AddressQuota;
import parlor.door.bot.BotListener;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.table.message.TableChange;
import parlor.table.message.TableListener;
import parlor.table.message.TableSignal;
import parlor.table.message.TableSnapshot;

/**
 * A real server in this process, on free loopback ports and a real database, with a clock that the
 * test moves and seeded house bots and lots. Dice still differ between runs, as a player's random
 * id is its default client seed. It has no perpetual tables unless a setting asks for them.
 */
public final class TestServer implements AutoCloseable {
  private final Path data;
  private final Map<String, String> settings = new HashMap<>();
  private final RandomSources randomSources = seededSources();
  private final Map<Long, CompletableFuture<Boolean>> settling = new ConcurrentHashMap<>();

  /** Each is done once the test lets the store commit again. */
  private final List<CompletableFuture<?>> storeHolds = new CopyOnWriteArrayList<>();

  private ManualTime time = new ManualTime();
  private Server server;

  /** Each setting is {@code key=value}. */
  public TestServer(Path data, String... settings) {
    this.data = data;
    this.settings.putAll(
        Map.of(
            "data", data.toString(),
            "http-port", "0",
            "telnet-port", "0",
            "tables.perpetual", "[]",
            "store.sync", "process-crash"));
    if (Stream.of(settings).noneMatch(setting -> setting.startsWith("store.url="))) {
      Database.Kind.ofThisRun().urlFor(data).ifPresent(url -> this.settings.put("store.url", url));
    }
    start(settings);
  }

  private static RandomSources seededSources() {
    Random dice = new Random(1);
    Random house = new Random(2);
    return new RandomSources(
        () -> {
          byte[] seed = new byte[32];
          dice.nextBytes(seed);
          return HexFormat.of().formatHex(seed);
        },
        () -> house,
        new Random(3));
  }

  private void start(String... more) {
    for (String setting : more) {
      String[] parts = setting.split("=", 2);
      settings.put(parts[0], parts[1]);
    }
    server =
        new Server(
            new Config(settings, Map.of(), null),
            time,
            new Server.Options(randomSources, BotListener.NONE, Optional.empty(), started -> {}));
    services()
        .play()
        .follow(
            new TableListener() {
              @Override
              public void changed(TableChange change) {}

              @Override
              public void announced(TableSnapshot snapshot) {
                Optional.ofNullable(settling.get(snapshot.table()))
                    .ifPresent(reached -> reached.complete(true));
              }
            });
  }

  /** Stops, and starts again on the same data after a while. A port that was not set changes. */
  public void restart(Duration downtime, String... changedSettings) {
    server.close();
    time = time.successor(downtime);
    start(changedSettings);
  }

  public Path data() {
    return data;
  }

  public Services services() {
    return server.services();
  }

  public CompletableFuture<Void> whenDrained() {
    return server.whenDrained();
  }

  public ManualTime time() {
    return time;
  }

  /** Moves the clock once every table has set its timers, and lets each see what fell due. */
  public void advance(Duration span) {
    settle();
    // A table that set a timer while the clock leapt would set it too late, so all of them wait.
    whileTablesWait(() -> time.advance(span));
    settle();
  }

  /** Runs a task while every I/O thread stands still, and with them all tables. */
  public synchronized void whileTablesWait(Runnable task) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    try {
      for (Executor loop : loops()) {
        CompletableFuture<Boolean> held = new CompletableFuture<>();
        loop.execute(
            () -> {
              held.complete(true);
              done.join();
            });
        held.join();
      }
      task.run();
    } finally {
      done.complete(true);
    }
  }

  /** Waits for the work that earlier requests and timers have left on the server's threads. */
  public void settle() {
    settleLoops();
    settleTables();
    settleCommits();
    settleWall();
    settleLoops();
  }

  /** A step that fell due, such as a flag, shows only once it is durable. */
  private void settleCommits() {
    if (storeHolds.stream().allMatch(CompletableFuture::isDone)) {
      emptyWrite().join();
      settleTables();
    }
  }

  private CompletableFuture<?> emptyWrite() {
    return services().store().documents("empty", String.class).write(Map.of(), List.of());
  }

  /** A long run of flushes puts itself back in the queue. */
  private void settleWall() {
    ThreadPoolExecutor wall = (ThreadPoolExecutor) services().background();
    boolean idle;
    do {
      idle = CompletableFuture.supplyAsync(() -> wall.getQueue().isEmpty(), wall).join();
    } while (!idle);
  }

  /** What waits on an I/O thread may set a timer, or be the work of one that has fired. */
  private void settleLoops() {
    loops().forEach(loop -> CompletableFuture.runAsync(() -> {}, loop).join());
  }

  private List<? extends Executor> loops() {
    XnioWorker worker =
        CompletableFuture.supplyAsync(
                () -> XnioIoThread.requireCurrentThread().getWorker(),
                services().network().nearestLoop())
            .join();
    return IntStream.range(0, worker.getIoThreadCount()).mapToObj(worker::getIoThread).toList();
  }

  private synchronized void settleTables() {
    for (TestTable table : tables().toList()) {
      CompletableFuture<Boolean> reached = new CompletableFuture<>();
      settling.put(table.id(), reached);
      table.table().signal(new TableSignal.Announce(table.id()));
      reached.join();
    }
  }

  /** Newest first. */
  public Stream<TestTable> tables() {
    return services()
        .tables()
        .directory()
        .all()
        .map(table -> new TestTable(services().play(), table));
  }

  public TestTable table(long id) {
    return new TestTable(
        services().play(), services().tables().directory().table(id).orElseThrow());
  }

  public TestTable tableOf(String matchId) {
    return table(services().play().ofMatch(Ids.parseMatch(matchId)).orElseThrow().table());
  }

  public CompletableFuture<TestTable> open(Plan plan, String address) {
    return services().play().open(plan, address).thenApply(opened -> table(opened.table()));
  }

  public CompletableFuture<List<TestTable>> openMirrorPair(Plan plan, String address) {
    return services()
        .play()
        .openMirrorPair(plan, address)
        .thenApply(pair -> pair.stream().map(opened -> table(opened.table())).toList());
  }

  /** A public match, from memory or from the archive. */
  public Optional<Match> find(long match) {
    return services().play().find(match, Credentials.NOBODY).join().map(TableSnapshot::match);
  }

  public Accounts.Issued signUp(String name) {
    return services()
        .signIn()
        .signIns()
        .signUp(name, null, new SignIns.Origin(AddressQuota.NO_ADDRESS, ""))
        .join();
  }

  public String operatorToken() {
    return server.folder().adminToken();
  }

  /** A signed-in member, who comes from a roster of one row. The group may be empty. */
  public Accounts.Issued member(String name, String role, String group) {
    String link =
        http()
            .post(
                "/admin/import",
                operatorToken(),
                "name,role,group\n" + name + "," + role + "," + group)
            .expect(200)
            .at("/members/0/link")
            .asText();
    return services().signIn().links().use(link, "", false).join();
  }

  public int httpPort() {
    return services().network().httpPort();
  }

  public int telnetPort() {
    return services().network().telnetPort();
  }

  public String url() {
    return "http://127.0.0.1:" + httpPort();
  }

  public Http http() {
    return new Http(url());
  }

  /** Makes every commit fail, until the result is closed. */
  public AutoCloseable breakStore() {
    AutoCloseable refusal = Database.refuseCommits(data);
    CompletableFuture<?> mended = new CompletableFuture<>();
    storeHolds.add(mended);
    return () -> {
      refusal.close();
      mended.complete(null);
    };
  }

  /** Makes every commit wait for {@code release}, as a slow disk would. */
  public void stallStore(CompletableFuture<?> release) {
    storeHolds.add(release);
    Thread own = Thread.currentThread();
    CompletableFuture<Boolean> stalled;
    do {
      CompletableFuture<Boolean> onWriter = new CompletableFuture<>();
      // What follows a write runs on the store's thread, unless the write was done by then.
      emptyWrite()
          .thenRun(
              () -> {
                onWriter.complete(!Thread.currentThread().equals(own));
                if (onWriter.join()) {
                  release.join();
                }
              });
      stalled = onWriter;
    } while (!stalled.join());
  }

  @Override
  public void close() {
    server.close();
  }
}
