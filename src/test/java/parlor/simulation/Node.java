package parlor.simulation;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.Members;
import parlor.account.OperatorTokens;
import parlor.account.signin.SignInLinks;
import parlor.base.HiddenNames;
import parlor.bots.house.HousePlayer;
import parlor.door.bot.stream.BotStreams;
import parlor.door.line.LineDoor;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.Login;
import parlor.door.line.wire.ClientInfo;
import parlor.door.stream.StreamDoor;
import parlor.game.Catalog;
import parlor.lobby.Matchmaking;
import parlor.match.TimeControl;
import parlor.play.PlayService;
import parlor.rating.Ladder;
import parlor.table.TableContext;
import parlor.table.clock.PlayTime;
import parlor.table.registry.TableRegistry;
import parlor.testing.ManualTime;
import parlor.tournament.service.Competitions;
import parlor.tournament.service.EntrantIndex;

/** One life of the server: the real rooms, on a fake clock, store and network. */
final class Node {
  static final String EXPIRED_TOKENS = "expired";

  private static final Duration TURN_LIMIT = Duration.ofSeconds(40);

  final Scheduler scheduler;
  final ManualTime time;
  final FakeStore store;
  final FakeProgram program;
  final PlayService play;
  final Competitions competitions;
  final Scheduler.Lane results;
  final StreamDoor streams;
  final BotStreams botStreams;
  private final LineDoor line;
  private final List<Executor> loops;
  private final World world;

  Node(World world, ManualTime time) {
    this.world = world;
    this.time = time;
    Random random = world.random;
    scheduler = new Scheduler(random);
    loops = List.of(scheduler.newLane(), scheduler.newLane());
    PlayTime playTime = new PlayTime(time);
    store = new FakeStore(world.disk, scheduler, playTime, world.fault);
    program =
        new FakeProgram(world.game, random.nextBoolean() ? scheduler.newLane() : Runnable::run);
    Catalog catalog = new Catalog(List.of(program), id -> world.game, Map.of());
    AccountStore accountStore =
        new AccountStore(
            store.documents(AccountStore.COLLECTION, Account.class), HiddenNames.none());
    Accounts accounts = new Accounts(accountStore, Members.Settings.OPEN, time);
    EntrantIndex entrantIndex = new EntrantIndex(accounts);
    TableRegistry tables =
        new TableRegistry(
            new TableRegistry.Settings(100, 100),
            catalog,
            entrantIndex::capacity,
            new TableContext(
                Duration.ofSeconds(5),
                Duration.ofHours(24),
                store,
                scheduler.pool(),
                scheduler.pool(),
                time,
                playTime,
                () -> HexFormat.of().toHexDigits(random.nextLong()).repeat(4),
                Optional::empty,
                accounts.hiddenNames()));
    play =
        new PlayService(
            new PlayService.Parts(
                catalog,
                tables,
                store,
                accounts,
                playTime,
                game -> TimeControl.perMove(TURN_LIMIT),
                game -> () -> {},
                scheduler.pool()));
    play.follow(
        new HousePlayer(
            new HousePlayer.Settings(Duration.ZERO, Duration.ofSeconds(1), 1),
            new HousePlayer.Parts(
                catalog, play, time, scheduler.pool(), () -> random, (match, question) -> false)));
    streams =
        new StreamDoor(
            new StreamDoor.Settings(
                12, Duration.ofSeconds(30), Duration.ofSeconds(15), Duration.ofSeconds(2), 100),
            play,
            accounts,
            time,
            scheduler.pool());
    botStreams = new BotStreams(play, accounts, time, Duration.ofSeconds(25), scheduler.pool());
    play.follow(botStreams);
    Matchmaking matchmaking =
        new Matchmaking(
            new Matchmaking.Settings(Duration.ofSeconds(2), TURN_LIMIT, Optional.empty()),
            new Matchmaking.Parts(
                catalog, play, accounts, address -> {}, time, random::nextBoolean));
    results = scheduler.newLane();
    competitions =
        new Competitions(
            new Ladder.Settings(Duration.ofSeconds(2)),
            new Competitions.Parts(
                catalog,
                play,
                accounts,
                entrantIndex,
                store,
                store.results(),
                results,
                time,
                playTime,
                random));
    line =
        new LineDoor(
            new LineDoor.Settings(Duration.ofMinutes(1)),
            new LineContext(
                time,
                playTime,
                catalog,
                play,
                store,
                accounts,
                new SignInLinks(accountStore, new OperatorTokens("operator", time), time),
                matchmaking,
                competitions,
                address -> {},
                scheduler.pool(),
                scheduler.pool(),
                store.documents("sessions", Login.class),
                store.documents(EXPIRED_TOKENS, Long.class)));
    tables.start();
    competitions.start();
  }

  /** A new connection, which is handed to a door on its loop. */
  FakeSocket connect(Consumer<FakeSocket> door) {
    FakeSocket socket = new FakeSocket(loops.get(world.random.nextInt(loops.size())), this::loses);
    socket.loop().execute(() -> door.accept(socket));
    return socket;
  }

  private boolean loses(String frame) {
    return (world.fault == Fault.DROP_A_FRAME && world.chance(100))
        || (world.fault == Fault.DROP_A_NOTICE && frame.startsWith("EVT tournament.finished"));
  }

  FakeSocket connectLine() {
    return connect(socket -> line.accept(socket, new ClientInfo(true, "sim", "http://sim", null)));
  }
}
