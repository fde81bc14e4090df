package parlor.app;

import java.net.InetAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.arena.Roster;
import parlor.base.BoundedPool;
import parlor.base.Heap;
import parlor.base.StartFailure;
import parlor.base.Threads;
import parlor.base.Time;
import parlor.door.admin.AdminDoor;
import parlor.door.admin.Drain;
import parlor.door.net.AdminToken;
import parlor.door.net.Gate;
import parlor.door.net.Network;
import parlor.door.net.RateLimit;
import parlor.door.net.Site;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.house.House;
import parlor.house.Perpetual;
import parlor.store.DataFolder;
import parlor.store.Store;
import parlor.table.PlayTime;
import parlor.table.Tables;
import parlor.table.TimeControl;

/** A running Parlor: it builds the rooms from the bottom up, and takes them down in reverse. */
public final class Server implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private final Settings settings;
  private final ArenaWiring arenaWiring;
  private final List<Wiring> doors;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final DataFolder folder;
  private final Core core;
  private final Drain drain;

  /** Returns once both ports listen, or throws a {@link StartFailure} and leaves nothing open. */
  public Server(Config config, Time time) {
    this(config, time, Luck.REAL, core -> {});
  }

  /** The same, with a last piece of wiring that runs after the doors' and before any request. */
  public Server(Config config, Time time, Luck luck, Consumer<Core> lastWiring) {
    settings = Settings.read(config);
    arenaWiring = new ArenaWiring(config);
    doors =
        List.of(
            // Each door's wiring goes on a line of its own.
            arenaWiring,
            new SpectateWiring(config),
            new BotWiring(config),
            new LineWiring(config),
            new PageWiring(),
            new StatusWiring());
    LogOutput.use(config.choice("log.format", LogOutput.Format.TEXT));
    config.rejectUnknownKeys();
    try {
      folder = keep(DataFolder.claim(settings.data()));
      PlayTime playTime = new PlayTime(time);
      Catalog catalog = openCatalog(time);
      Store store = keep(new Store(folder, settings.store(), time, playTime::setRunning));
      Meters meters = keep(new Meters(catalog, store));
      core = buildCore(time, luck, playTime, catalog, store, meters);
      drain = new Drain(core.tables(), time, core.admission()::drain);
      doors.forEach(door -> door.wire(core));
      openToOperator(meters);
      lastWiring.accept(core);
      keep(this::stopDoors);
      core.network().listen();
      keep(folder.publishUrl(localUrl()));
      startPlay();
    } catch (RuntimeException failure) {
      close();
      throw failure;
    } catch (OutOfMemoryError failure) {
      close();
      throw new StartFailure(
          "What is stored in "
              + settings.data()
              + " needs more heap than "
              + (Heap.BYTES >> 20)
              + " MiB. Give Java more with -Xmx.",
          failure);
    }
  }

  private Core buildCore(
      Time time, Luck luck, PlayTime playTime, Catalog catalog, Store store, Meters meters) {
    HeapRoom heap = keep(new HeapRoom());
    Admission admission = new Admission(store, heap, meters);
    int cores = Runtime.getRuntime().availableProcessors();
    Network network = keep(new Network(settings.network(), time));
    Fit.warnOfFewFiles(settings.network().gate());
    network.gate().heed(admission::heapShortage);
    Accounts accounts = read(() -> new Accounts(store.shelf(Accounts.SHELF, Account.class), time));
    Executor background = pool("background", 1);
    time.every(Duration.ofMinutes(1), () -> background.execute(accounts::expireAnonymousBots));
    Roster roster = new Roster(accounts);
    Tables.Parts parts =
        new Tables.Parts(
            catalog,
            store.journal(),
            store.archive(),
            network.nearestLoop(),
            time,
            playTime,
            luck.diceSeeds(),
            roster::capacity,
            admission);
    Tables tables = read(() -> new Tables(settings.tables(), parts));
    heap.onOverfull(tables::shed);
    accounts.keepWhile(account -> tables.load(account.id()) > 0);
    tables.watchAll(
        new House(
            settings.house().pace(),
            time,
            pool("house", Math.max(1, cores - 1)),
            luck.houseChoices()));
    Arena.Parts arena =
        new Arena.Parts(
            catalog,
            tables,
            accounts,
            roster,
            store.archive(),
            store.ledger(),
            pool("arena", 1),
            time,
            playTime,
            new SecureRandom());
    return new Core(
        time,
        playTime,
        background,
        keep(new BoundedPool("slow-work", Math.max(1, cores - 1))),
        catalog,
        this::turnLimit,
        store,
        tables,
        accounts,
        read(() -> arenaWiring.build(arena)),
        new AdminToken(settings.adminToken().orElseGet(folder::adminToken)),
        network,
        new RateLimit(
            settings.creationsPerMinute(),
            "Your address creates too much: limits.creations-per-minute is "
                + settings.creationsPerMinute()
                + ".",
            admission::requireHeap,
            time),
        admission);
  }

  private void openToOperator(Meters meters) {
    Gate gate = core.network().gate();
    meters.follow(core.tables(), gate, doors);
    AdminDoor.Parts parts =
        new AdminDoor.Parts(
            core.admin(),
            core.tables(),
            core.accounts(),
            core.arena(),
            gate,
            doors,
            drain,
            name -> core.store().shelf(name, Long.class),
            core.store()::forgetHistory,
            meters::scrape,
            core.slowWork(),
            core.time());
    keep(read(() -> new AdminDoor(parts, core.network().routes())));
  }

  private Catalog openCatalog(Time time) {
    try {
      Catalog catalog = Games.catalog(settings.games(), time);
      catalog.referees().forEach(this::keep);
      return catalog;
    } catch (IllegalArgumentException e) {
      throw new StartFailure(String.valueOf(e.getMessage()), e);
    }
  }

  private <T> T read(Supplier<T> stored) {
    try {
      return stored.get();
    } catch (RuntimeException e) {
      throw Store.damaged(folder.path(), e);
    }
  }

  private TimeControl turnLimit(String game) {
    return settings
        .games()
        .getOrDefault(game, Games.Settings.DEFAULT)
        .turnLimit()
        .map(TimeControl::perMove)
        .orElse(TimeControl.NONE);
  }

  private void startPlay() {
    core.tables().start();
    core.arena().start();
    List<Game<?>> perpetual =
        settings.house().perpetual().stream().<Game<?>>map(core.catalog()::require).toList();
    Perpetual.arrange(perpetual, core.tables()).join();
  }

  private void stopDoors() {
    // Nobody loses on time, or for being away, because the server is going down.
    core.playTime().setRunning(false);
    CompletableFuture.allOf(doors.stream().map(Wiring::stop).toArray(CompletableFuture[]::new))
        .completeOnTimeout(null, 1, TimeUnit.SECONDS)
        .join();
  }

  private Executor pool(String name, int threads) {
    ExecutorService pool = Threads.pool(name, threads);
    keep(pool::shutdownNow);
    return pool;
  }

  private <T extends AutoCloseable> T keep(T part) {
    opened.push(part);
    return part;
  }

  public Core core() {
    return core;
  }

  public DataFolder folder() {
    return folder;
  }

  /** The address at which this machine reaches the server. */
  public InetAddress localAddress() {
    return host().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host();
  }

  public String localUrl() {
    return "http://" + Site.inUrl(localAddress()) + ":" + core.network().httpPort();
  }

  /** The totals that hold, which may be less than the config asks for. */
  public String describeLimits() {
    return String.format(
        Locale.ROOT,
        "%,d connections, %,d live matches and %,d identities",
        settings.network().gate().connections(),
        settings.tables().liveMatches(),
        Accounts.MAX_ACCOUNTS);
  }

  /** Done once the operator has asked for a drain, and the last match has ended. */
  public CompletableFuture<Void> whenDrained() {
    return drain.whenDone();
  }

  public InetAddress host() {
    return settings.network().host();
  }

  @Override
  public synchronized void close() {
    for (AutoCloseable part = opened.poll(); part != null; part = opened.poll()) {
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("A part of the server did not stop cleanly", e);
      }
    }
  }
}
