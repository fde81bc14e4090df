package parlor.simulation;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.arena.Ladder;
import parlor.arena.Roster;
import parlor.door.bot.BotStreams;
import parlor.door.line.Caller;
import parlor.door.line.LineContext;
import parlor.door.line.LineDoor;
import parlor.door.line.Login;
import parlor.door.spectate.Streams;
import parlor.game.Catalog;
import parlor.house.House;
import parlor.lobby.Matchmaking;
import parlor.play.PlayService;
import parlor.table.PlayTime;
import parlor.table.TableContext;
import parlor.table.Tables;
import parlor.table.TimeControl;
import parlor.testing.ManualTime;

/** One life of the server: the real rooms, on a fake clock, store and network. */
final class Node {
  private static final Duration TURN_LIMIT = Duration.ofSeconds(40);

  final Scheduler scheduler;
  final ManualTime time;
  final FakeStore store;
  final FakeProgram program;
  final PlayService play;
  final Streams streams;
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
    Catalog catalog = new Catalog(List.of(program), id -> world.game);
    Accounts accounts = new Accounts(store.shelf(World.ACCOUNTS, Account.class), time);
    Tables tables =
        new Tables(
            new Tables.Settings(100, 100),
            catalog,
            (player, plan) -> Integer.MAX_VALUE,
            new TableContext(
                Duration.ofSeconds(5),
                Duration.ofHours(24),
                store,
                scheduler.pool(),
                scheduler.pool(),
                time,
                playTime,
                () -> HexFormat.of().toHexDigits(random.nextLong()).repeat(4),
                Optional::empty));
    play =
        new PlayService(
            new PlayService.Parts(
                catalog,
                tables,
                store,
                accounts,
                playTime,
                game -> TimeControl.perMove(TURN_LIMIT),
                game -> () -> {}));
    play.follow(new House(play, Duration.ZERO, time, scheduler.pool(), () -> random));
    streams =
        new Streams(
            new Streams.Settings(
                12, Duration.ofSeconds(30), Duration.ofSeconds(15), Duration.ofSeconds(2), 100),
            play,
            accounts,
            time,
            scheduler.pool());
    botStreams = new BotStreams(play, time, Duration.ofSeconds(25), scheduler.pool());
    play.follow(botStreams);
    Matchmaking matchmaking =
        new Matchmaking(
            new Matchmaking.Settings(Duration.ofSeconds(2), Optional.empty()),
            new Matchmaking.Parts(
                catalog, play, accounts, address -> {}, time, random::nextBoolean));
    Arena arena =
        new Arena(
            new Ladder.Settings(Duration.ofMinutes(1)),
            new Arena.Parts(
                catalog,
                play,
                accounts,
                new Roster(accounts),
                store,
                new EmptyLedger(),
                scheduler.newLane(),
                time,
                playTime,
                random));
    line =
        new LineDoor(
            new LineDoor.Settings(Duration.ofMinutes(1), TURN_LIMIT),
            new LineContext(
                time,
                playTime,
                catalog,
                play,
                store,
                accounts,
                matchmaking,
                arena,
                address -> {},
                scheduler.pool(),
                scheduler.pool(),
                store.shelf("sessions", Login.class),
                store.shelf("expired", Long.class)));
    tables.start();
  }

  /** A new connection, which is handed to a door on its loop. */
  FakeSocket connect(Consumer<FakeSocket> door) {
    FakeSocket socket =
        new FakeSocket(
            loops.get(world.random.nextInt(loops.size())),
            () -> world.fault == Fault.DROP_A_FRAME && world.chance(100));
    socket.loop().execute(() -> door.accept(socket));
    return socket;
  }

  FakeSocket connectLine() {
    return connect(socket -> line.accept(socket, new Caller(true, "sim", "http://sim", null)));
  }
}
