package parlor.app;

import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.OperatorTokens;
import parlor.account.roster.RosterImport;
import parlor.account.signin.Passwords;
import parlor.account.signin.SignInServices;
import parlor.app.config.Config;
import parlor.app.config.ResourceLimits;
import parlor.app.config.Settings;
import parlor.app.log.LogOutput;
import parlor.base.DocumentStore;
import parlor.base.Heap;
import parlor.base.HiddenNames;
import parlor.base.RateLimit;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.base.concurrent.BoundedPool;
import parlor.base.concurrent.SystemTime;
import parlor.base.concurrent.Threads;
import parlor.bots.hosted.Hosting;
import parlor.bots.house.AddedBots;
import parlor.bots.house.HousePlayer;
import parlor.bots.house.PerpetualTables;
import parlor.bots.webhook.DeliveryLog;
import parlor.bots.webhook.DeliveryStats;
import parlor.bots.webhook.Webhooks;
import parlor.door.Door;
import parlor.door.admin.AdminDoor;
import parlor.door.admin.Drain;
import parlor.door.bot.BotListener;
import parlor.game.Catalog;
import parlor.games.catalog.Games;
import parlor.lobby.Matchmaking;
import parlor.match.Match;
import parlor.match.Question;
import parlor.match.record.Archive;
import parlor.net.Network;
import parlor.net.http.Site;
import parlor.net.limits.ConnectionLimits;
import parlor.play.PlayService;
import parlor.store.Store;
import parlor.store.sqlite.DataFolder;
import parlor.table.TableContext;
import parlor.table.clock.PlayTime;
import parlor.table.registry.TableRegistry;
import parlor.tournament.service.AccountDeletion;
import parlor.tournament.service.Competitions;
import parlor.tournament.service.EntrantIndex;

/** A running Parlor: it builds the rooms from the bottom up, and takes them down in reverse. */
public final class Server implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  /**
   * What a program that runs a server of its own may choose beyond the settings.
   *
   * @param noOffers why it takes no challenges or seeks, if it does not
   * @param beforePlay is called once recovered tables can be found, and before any takes a step
   */
  public record Options(
      RandomSources randomSources,
      BotListener bots,
      Optional<String> noOffers,
      Consumer<Server> beforePlay) {
    static final Options USUAL =
        new Options(
            RandomSources.REAL, BotListener.NONE, Optional.empty(), LeagueFolder::holdMatches);
  }

  private final Settings settings;
  private final List<Door> doors;
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final DataFolder folder;
  private final Store store;
  private final Services services;
  private final Drain drain;

  /** Returns once both ports listen, or throws a {@link StartFailure} and leaves nothing open. */
  public Server(Config config, Time time) {
    this(config, time, Options.USUAL);
  }

  public Server(Config config, Time time, Options options) {
    settings = Settings.read(config);
    LogOutput.use(settings.logFormat());
    config.rejectUnknownKeys();
    try {
      folder = keep(DataFolder.claim(settings.data()));
      PlayTime playTime = new PlayTime(time);
      Catalog catalog = openCatalog(time);
      store = keep(new Store(folder, settings.store(), time, playTime::setRunning));
      Meters meters = keep(new Meters(catalog, store));
      services = buildServices(time, options, playTime, catalog, meters);
      drain = new Drain(services.play(), time, services.admission()::drain);
      doors = Doors.open(settings, services, options.bots());
      openToOperator(meters);
      keep(this::stopDoors);
      Games.awaitProbes(catalog);
      services.network().listen();
      Doors.announce(settings, services);
      keep(folder.publishUrl(localUrl()));
      options.beforePlay().accept(this);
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

  private Services buildServices(
      Time time, Options options, PlayTime playTime, Catalog catalog, Meters meters) {
    // The heap fills in real time, whichever clock the games run on.
    HeapRoom heap = new HeapRoom(keep(new SystemTime()), new GcMonitor()::poll);
    AdmissionControl admission = new AdmissionControl(store, heap);
    int cores = Runtime.getRuntime().availableProcessors();
    Network network = keep(new Network(settings.network(), time));
    ResourceLimits.warnOfFewFiles(settings.network().limits());
    network.limits().heed(admission::heapShortage);
    HiddenNames hiddenNames =
        read(() -> new HiddenNames(store.documents(HiddenNames.COLLECTION, Long.class)));
    AccountStore accountStore =
        read(
            () ->
                new AccountStore(
                    store.documents(AccountStore.COLLECTION, Account.class), hiddenNames));
    Accounts accounts = new Accounts(accountStore, settings.members(), time);
    OperatorTokens operator =
        new OperatorTokens(settings.adminToken().orElseGet(folder::adminToken), time);
    Executor background = pool("background", 1);
    time.every(Duration.ofMinutes(1), () -> background.execute(accounts.bots()::expireAnonymous));
    EntrantIndex entrantIndex = new EntrantIndex(accounts);
    BoundedPool slowWork = keep(new BoundedPool("slow-work", Math.max(1, cores - 1)));
    Executor playWork = pool("play-work", 1);
    TableContext context =
        new TableContext(
            settings.seedWait(),
            settings.abandonAfter(),
            store.journal(),
            network.nearestLoop(),
            playWork,
            time,
            playTime,
            options.randomSources().diceSeeds(),
            admission,
            hiddenNames);
    TableRegistry tables =
        read(() -> new TableRegistry(settings.tables(), catalog, entrantIndex::capacity, context));
    heap.onOverfull(tables::shed);
    PlayService play =
        new PlayService(
            new PlayService.Parts(
                catalog,
                tables,
                store.archive(),
                accounts,
                playTime,
                settings::usualClock,
                meters,
                slowWork));
    accounts.bots().keepWhile(account -> play.load(account.id()) > 0);
    play.follow(
        new HousePlayer(
            settings.house(),
            new HousePlayer.Parts(
                catalog,
                play,
                time,
                pool("house", Math.max(1, cores - 1)),
                options.randomSources().houseChoices(),
                addedBots(play, playTime))));
    RateLimit creations = new RateLimit(settings.creations(), admission::requireHeap, time);
    Matchmaking matchmaking =
        new Matchmaking(
            new Matchmaking.Settings(
                settings.countdown(), settings.bots().turnCap(), options.noOffers()),
            new Matchmaking.Parts(
                catalog,
                play,
                accounts,
                creations::take,
                time,
                options.randomSources().lots()::nextBoolean));
    Competitions.Parts results =
        new Competitions.Parts(
            catalog,
            play,
            accounts,
            entrantIndex,
            store.archive(),
            store.resultsStore(),
            pool("results", 1),
            time,
            playTime,
            options.randomSources().lots());
    Competitions competitions = read(() -> new Competitions(settings.ladder(), results));
    HostingSwitch hosting =
        keep(
            new HostingSwitch(
                settings.hosting(),
                () ->
                    new Hosting.Parts(
                        catalog,
                        play,
                        accounts,
                        store.uploads(),
                        folder.builtBots(),
                        competitions::enteredPlayers,
                        competitions.ladder()::moveTo,
                        admission::requireStart,
                        playTime)));
    SignInServices signIn =
        SignInServices.of(
            accountStore, accounts, operator, pool("passwords", Passwords.THREADS), time);
    return new Services(
        time,
        playTime,
        background,
        slowWork,
        playWork,
        catalog,
        store,
        tables,
        play,
        accounts,
        signIn,
        new RosterImport(accountStore, accounts, signIn.links(), slowWork, time),
        new AccountDeletion(
            accounts, play, competitions.removals(), store::forgetHistory, playTime),
        matchmaking,
        competitions,
        hosting,
        settings.webhooks().isPresent()
            ? Optional.of(webhooks(play, accounts, network, time))
            : Optional.empty(),
        operator,
        network,
        creations,
        admission);
  }

  private Webhooks webhooks(PlayService play, Accounts accounts, Network network, Time time) {
    Webhooks.Parts parts =
        new Webhooks.Parts(
            play,
            accounts,
            store.documents(DeliveryLog.COLLECTION, DeliveryStats.class),
            network.limits()::isBlocked,
            time);
    return keep(read(() -> new Webhooks(settings.webhooks().orElseThrow(), parts)));
  }

  /** Without any, it loads none of the code that runs bots. */
  private BiPredicate<Match, Question> addedBots(PlayService play, PlayTime playTime) {
    if (settings.addedBots().values().stream().allMatch(Map::isEmpty)) {
      return (match, question) -> false;
    }
    Hosting.Settings limits = settings.hosting();
    AddedBots.Settings own =
        new AddedBots.Settings(settings.addedBots(), limits.build(), limits.run(), limits.cores());
    AddedBots bots = keep(new AddedBots(own, folder.builtHouseBots(), play, playTime));
    return bots::ask;
  }

  private void openToOperator(Meters meters) {
    ConnectionLimits limits = services.network().limits();
    meters.follow(services.play(), limits, doors);
    if (services.webhooks().isPresent()) {
      meters.follow(services.webhooks().get());
    }
    AdminDoor.Parts parts =
        new AdminDoor.Parts(
            services.admin(),
            services.play(),
            services.accounts(),
            services.signIn().links(),
            services.roster(),
            services.deletion(),
            services.matchmaking(),
            services.competitions(),
            limits,
            doors,
            drain,
            store.documents("blocked-addresses", Long.class),
            meters::health,
            meters::scrape,
            services.slowWork(),
            services.time());
    read(() -> new AdminDoor(parts, services.network().routes()));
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
      throw store.unreadable(e);
    }
  }

  private void startPlay() {
    services.tables().start();
    services.competitions().start();
    services.deletion().resume();
    List<String> ids = LeagueFolder.isServedBy(this) ? List.of() : settings.perpetual();
    PerpetualTables.arrange(ids, services.catalog(), services.play()).join();
  }

  private void stopDoors() {
    // Nobody loses on time, or for being away, because the server is going down.
    services.playTime().setRunning(false);
    CompletableFuture.allOf(doors.stream().map(Door::stop).toArray(CompletableFuture[]::new))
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

  public Services services() {
    return services;
  }

  public Settings settings() {
    return settings;
  }

  /** Where bots are built. */
  public Path builtBots() {
    return folder.builtBots();
  }

  /** Documents of its own, for a program that runs this server. */
  public <T> DocumentStore<T> documents(String name, Class<T> type) {
    return store.documents(name, type);
  }

  public Archive archive() {
    return store.archive();
  }

  public DataFolder folder() {
    return folder;
  }

  /** The address at which this machine reaches the server. */
  public InetAddress localAddress() {
    return host().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host();
  }

  public String localUrl() {
    return "http://" + Site.inUrl(localAddress()) + ":" + services.network().httpPort();
  }

  /** The totals that hold, which may be less than the config asks for. */
  public String describeLimits() {
    return String.format(
        Locale.ROOT,
        "%,d connections, %,d live matches and %,d identities",
        settings.network().limits().connections(),
        settings.tables().liveMatches(),
        AccountStore.MAX_ACCOUNTS);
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
