package parlor.door.line;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import parlor.base.Code;
import parlor.base.Mailbox;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.door.net.Door;
import parlor.door.net.Duplex;
import parlor.door.net.Errors;
import parlor.door.net.Network;
import parlor.door.net.Outbox;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.door.net.WebSocketHandshake;

/** The line protocol, on any connection that carries lines. For any thread. */
public final class LineDoor implements Door {
  /**
   * How long the door waits.
   *
   * @param botTurnCap limits each turn of a match against a bot that has no other clock
   */
  public record Settings(Duration reconnectTimeout, Duration botTurnCap) {}

  private final LineContext context;
  private final Client.Host host;
  private final Set<Client> clients = ConcurrentHashMap.newKeySet();

  /** One for each I/O thread, so that news for many of its clients wakes it once. */
  private final Map<Executor, Mailbox> loops = new ConcurrentHashMap<>();

  private volatile boolean stopped;

  /** Reads the sessions back, and follows every table. It comes before the tables start. */
  public LineDoor(Settings settings, LineContext context) {
    this.context = context;
    Sessions sessions = new Sessions(context, settings.reconnectTimeout());
    Parties parties = new Parties(context, sessions);
    context.play().follow(parties);
    context.queues().listen(new LobbyHerald(sessions));
    context.arena().listen(new TournamentHerald(sessions));
    context.accounts().onReissue(sessions::tokenStopped);
    context.accounts().onReissue(parties::tokenStopped);
    Commands commands = new Commands();
    new SessionCommands(context, sessions, parties, new LastResults(context, sessions))
        .addTo(commands);
    new LobbyCommands(context, settings.botTurnCap(), sessions, parties).addTo(commands);
    new GameCommands(context.play(), sessions, parties).addTo(commands);
    new TournamentCommands(context.arena().tournaments(), context.slowWork()).addTo(commands);
    host = new Client.Host(commands, sessions, new SharedLines(), context.time());
  }

  /** Serves the telnet port and {@code /ws}. */
  public LineDoor addTo(Network network) {
    network.onTelnet(
        (socket, hasRoom) -> {
          if (hasRoom) {
            accept(socket, new Caller(true, socket.address(), network.site().baseUrl(null), null));
          } else {
            turnAway(socket);
          }
        });
    network.routes().with(Errors.STANDARD).get("/ws", request -> upgrade(request).now());
    return this;
  }

  private Reply upgrade(Request request) {
    String token = request.token().orElse(null);
    if (token != null && context.accounts().authenticate(token).isEmpty()) {
      throw new Refusal(
          Code.UNAUTHORIZED, "No account has that token. Leave it out to log in as a guest.");
    }
    Caller caller = new Caller(false, request.address(), request.baseUrl(), token);
    return WebSocketHandshake.answer(request, context.time(), socket -> accept(socket, caller));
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

  @Override
  public Map<String, IntSupplier> sessions() {
    return Map.of("telnet", () -> clientCount(true), "websocket", () -> clientCount(false));
  }

  private int clientCount(boolean telnet) {
    return (int) clients.stream().filter(client -> client.caller().telnet() == telnet).count();
  }

  /** Closes the connection of the guest or account with this name, whose session may come back. */
  @Override
  public int disconnect(String player) {
    String wanted = Names.fold(player);
    List<SessionClient> own =
        host.sessions().all().stream()
            .filter(session -> Names.fold(session.player().name()).equals(wanted))
            .flatMap(session -> session.client().stream())
            .toList();
    own.forEach(client -> client.dismiss(Farewell.DISCONNECTED));
    return own.size();
  }

  /** How many sessions these addresses have begun, connected or not. */
  @Override
  public Map<String, Integer> madeBy(Predicate<String> address) {
    return Map.of("line_sessions", host.sessions().from(address).size());
  }

  @Override
  public void removeMadeBy(Predicate<String> address) {
    host.sessions().endFrom(address);
  }

  /** Tells a new connection that there is no room for it, and closes it. For its loop. */
  private static void turnAway(Duplex connection) {
    Outbox outbox = new Outbox(connection, 1, null, () -> {});
    outbox.add(Farewell.SERVER_FULL.line());
    outbox.finish();
  }

  /** Tells every client that the server stops. Done once all have been sent that. */
  @Override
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
