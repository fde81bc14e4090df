package parlor.door.line;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import parlor.account.Accounts;
import parlor.arena.Arena;
import parlor.base.Mailbox;
import parlor.base.Shelf;
import parlor.base.Time;
import parlor.door.net.Duplex;
import parlor.door.net.Outbox;
import parlor.game.Catalog;
import parlor.lobby.Queues;
import parlor.table.Archive;
import parlor.table.Tables;
import parlor.table.TimeControl;

/** The line protocol, on any connection that carries lines. For any thread. */
public final class LineDoor {
  /**
   * How long the door waits.
   *
   * @param botTurnCap limits each turn of a match against a bot that has no other clock
   */
  public record Settings(Duration reconnectTimeout, Duration countdown, Duration botTurnCap) {}

  /**
   * What the door is handed.
   *
   * @param playTime for the waits that are charged to a player
   * @param turnLimit the clock of a game's lobby matches
   * @param creations counts a login or a table against an address, or refuses
   */
  public record Parts(
      Time time,
      Time playTime,
      Catalog catalog,
      Tables tables,
      Archive archive,
      Accounts accounts,
      Arena arena,
      Function<String, TimeControl> turnLimit,
      Consumer<String> creations,
      Shelf<Login> sessions,
      Shelf<Long> expiredTokens) {}

  private final Client.Host host;
  private final Set<Client> clients = ConcurrentHashMap.newKeySet();

  /** One for each I/O thread, so that news for many of its clients wakes it once. */
  private final Map<Executor, Mailbox> loops = new ConcurrentHashMap<>();

  private volatile boolean stopped;

  /** Reads the sessions back, and follows every table. It comes before {@link Tables#start}. */
  public LineDoor(Settings settings, Parts parts) {
    Tables tables = parts.tables();
    Queues<Session> queues =
        new Queues<>(
            new Queues.Parts(
                parts.catalog(),
                tables,
                parts.turnLimit(),
                parts.creations(),
                parts.time(),
                settings.countdown()),
            new LobbyHerald());
    Sessions sessions = new Sessions(parts, settings.reconnectTimeout(), queues);
    Parties parties = new Parties(sessions, queues);
    tables.directory().all().forEach(parties::recover);
    tables.watchAll(parties);
    parts
        .accounts()
        .onReissue(
            account -> {
              sessions.tokenStopped(account);
              tables.playing(account).forEach(parties::tokenStopped);
            });

    Commands commands = new Commands();
    LastResults lastResults = new LastResults(parts, sessions);
    new SessionCommands(parts, sessions, queues, parties, lastResults).addTo(commands);
    new LobbyCommands(parts, settings.botTurnCap(), sessions, queues, parties).addTo(commands);
    new GameCommands(tables, parties).addTo(commands);
    new TournamentCommands(parts.arena().tournaments()).addTo(commands);
    parts.arena().listen(new TournamentHerald(sessions));
    host = new Client.Host(commands, sessions, new SharedLines(), parts.time());
  }

  /** Serves a new connection. For its loop. */
  public void accept(Duplex connection, Caller caller) {
    Client client =
        new Client(
            connection, loops.computeIfAbsent(connection.loop(), Mailbox::new), caller, host);
    clients.add(client);
    client.whenClosed().thenRun(() -> clients.remove(client));
    connection.receive(client);
    if (stopped) {
      client.dismiss(Farewell.SHUTDOWN);
    }
  }

  public int clientCount(boolean telnet) {
    return (int) clients.stream().filter(client -> client.caller().telnet() == telnet).count();
  }

  /** Closes the connection of the guest or account with this name, whose session may come back. */
  public int disconnect(String player) {
    List<Client> own = host.sessions().clientsOf(player);
    own.forEach(client -> client.dismiss(Farewell.DISCONNECTED));
    return own.size();
  }

  /** How many sessions these addresses have begun, connected or not. */
  public int countSessionsFrom(Predicate<String> address) {
    return host.sessions().from(address).size();
  }

  public void endSessionsFrom(Predicate<String> address) {
    host.sessions().endFrom(address);
  }

  /** Tells a new connection that there is no room for it, and closes it. For its loop. */
  public static void turnAway(Duplex connection) {
    Outbox outbox = new Outbox(connection, 1, null, () -> {});
    outbox.add(Farewell.SERVER_FULL.line());
    outbox.finish();
  }

  /** Tells every client that the server stops. Done once all have been sent that. */
  public CompletableFuture<?> stop() {
    stopped = true;
    List<CompletableFuture<?>> done = new ArrayList<>(List.of(host.sessions().stop()));
    for (Client client : clients) {
      client.dismiss(Farewell.SHUTDOWN);
      done.add(client.whenClosed());
    }
    // A store that cannot write must not keep the server from stopping.
    return CompletableFuture.allOf(done.toArray(CompletableFuture[]::new))
        .exceptionally(failure -> null);
  }
}
