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
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.concurrent.Mailbox;
import parlor.door.Door;
import parlor.door.line.command.CommandRouter;
import parlor.door.line.command.GameCommands;
import parlor.door.line.command.LineConnection;
import parlor.door.line.command.LobbyCommands;
import parlor.door.line.command.OfferCommands;
import parlor.door.line.command.SessionCommands;
import parlor.door.line.command.TournamentCommands;
import parlor.door.line.feed.LobbyNotices;
import parlor.door.line.feed.OfferNotices;
import parlor.door.line.feed.SharedLines;
import parlor.door.line.feed.TournamentNotices;
import parlor.door.line.session.FollowedMatches;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSessions;
import parlor.door.line.session.ReturnCodes;
import parlor.door.line.session.SessionClient;
import parlor.door.line.session.UnheardResults;
import parlor.door.line.wire.ClientInfo;
import parlor.door.line.wire.CloseReason;
import parlor.net.Network;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.socket.DuplexConnection;
import parlor.net.socket.Outbox;
import parlor.net.websocket.WebSocketHandshake;

/** The line protocol, on any connection that carries lines. For any thread. */
public final class LineDoor implements Door {
  /** How long a session waits for its player to come back. */
  public record Settings(Duration reconnectTimeout) {}

  private final LineContext context;
  private final LineConnection.Host host;
  private final Set<LineConnection> clients = ConcurrentHashMap.newKeySet();

  /** One for each I/O thread, so that news for many of its clients wakes it once. */
  private final Map<Executor, Mailbox> loops = new ConcurrentHashMap<>();

  private volatile boolean stopped;

  /** Reads the sessions back, and follows every table. It comes before the tables start. */
  public LineDoor(Settings settings, LineContext context) {
    this.context = context;
    LineSessions sessions = new LineSessions(context, settings.reconnectTimeout());
    FollowedMatches followedMatches = new FollowedMatches(context, sessions);
    context.play().follow(followedMatches);
    context.play().onSeen(followedMatches::playedElsewhere);
    context.queues().listen(new LobbyNotices(sessions, context.hiddenNames()));
    OfferNotices offerNotices = new OfferNotices(context, sessions);
    context.matchmaking().offers().listen(offerNotices);
    context.play().follow(offerNotices);
    TournamentNotices tournamentNotices = new TournamentNotices(sessions);
    context.competitions().listen(tournamentNotices);
    tournamentNotices.recover(context.competitions().tournaments(), context.playTime());
    context.accounts().onSignOut(device -> sessions.tokenStopped(device.account()));
    context.accounts().onSignOut(device -> followedMatches.tokenStopped(device.account()));
    context.accounts().onRevoke(sessions::endIfDeleted);
    CommandRouter commands = new CommandRouter(context.accounts().members());
    new SessionCommands(
            context,
            sessions,
            followedMatches,
            new UnheardResults(context, sessions),
            new ReturnCodes(sessions, context.time()))
        .addTo(commands);
    LobbyCommands lobby = new LobbyCommands(context, sessions, followedMatches);
    lobby.addTo(commands);
    new GameCommands(context.play(), sessions, followedMatches).addTo(commands);
    new TournamentCommands(
            context.competitions().tournaments(), context.hiddenNames(), context.slowWork())
        .addTo(commands);
    new OfferCommands(context, sessions, lobby).addTo(commands);
    host = new LineConnection.Host(commands, sessions, new SharedLines(), context);
  }

  /** Serves the telnet port and {@code /ws}. */
  public LineDoor addTo(Network network) {
    network.onTelnet(
        (socket, hasRoom) -> {
          if (hasRoom) {
            accept(
                socket, new ClientInfo(true, socket.address(), network.site().baseUrl(null), null));
          } else {
            turnAway(socket);
          }
        });
    network
        .routes()
        .with(ErrorFormat.STANDARD)
        .serving(Routes.Audience.ANYONE)
        .get("/ws", request -> upgrade(request).now());
    return this;
  }

  private Reply upgrade(Request request) {
    String token = request.token().orElse(null);
    if (token != null && context.accounts().authenticate(token).isEmpty()) {
      throw new Refusal(
          Code.UNAUTHORIZED, "No account has that token. Leave it out to log in as a guest.");
    }
    ClientInfo caller = new ClientInfo(false, request.address(), request.baseUrl(), token);
    return WebSocketHandshake.answer(request, context.time(), socket -> accept(socket, caller));
  }

  /** Serves a new connection. For its loop. */
  public void accept(DuplexConnection connection, ClientInfo caller) {
    LineConnection client =
        new LineConnection(
            connection, loops.computeIfAbsent(connection.loop(), Mailbox::new), caller, host);
    clients.add(client);
    client.whenClosed().thenRun(() -> clients.remove(client));
    connection.receive(client);
    if (stopped) {
      client.dismiss(CloseReason.SHUTDOWN);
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
    own.forEach(client -> client.dismiss(CloseReason.DISCONNECTED));
    return own.size();
  }

  /** How many sessions this address has begun, connected or not. */
  @Override
  public Map<String, Integer> madeBy(String address) {
    return Map.of("line_sessions", host.sessions().from(address).size());
  }

  @Override
  public void removeMadeBy(String address) {
    host.sessions().endFrom(address);
  }

  /** Tells a new connection that there is no room for it, and closes it. For its loop. */
  private static void turnAway(DuplexConnection connection) {
    Outbox outbox = new Outbox(connection, 1, null, () -> {});
    outbox.add(CloseReason.SERVER_FULL.line());
    outbox.finish();
  }

  /** Tells every client that the server stops. Done once all have been sent that. */
  @Override
  public CompletableFuture<?> stop() {
    stopped = true;
    List<CompletableFuture<?>> done = new ArrayList<>(List.of(host.sessions().stop()));
    for (LineConnection client : clients) {
      client.dismiss(CloseReason.SHUTDOWN);
      done.add(client.whenClosed());
    }
    // A store that cannot write must not keep the server from stopping.
    return CompletableFuture.allOf(done.toArray(CompletableFuture[]::new))
        .exceptionally(failure -> null);
  }
}
