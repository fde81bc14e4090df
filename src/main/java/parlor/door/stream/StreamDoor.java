package parlor.door.stream;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Time;
import parlor.door.Door;
import parlor.door.json.TableList;
import parlor.door.stream.frame.Frames;
import parlor.door.stream.frame.LastEventId;
import parlor.lobby.Matchmaking;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Routes;
import parlor.net.socket.Connection;
import parlor.play.PlayService;

/** The event stream: it begins, resumes and ends sessions. For any thread. */
public final class StreamDoor implements Door {

  /** The keys under {@code stream}, and how many sessions may be in their grace. */
  public record Settings(
      int ring,
      Duration resumeGrace,
      Duration keepAlive,
      Duration widgetInterval,
      int maxInGrace) {}

  private final PlayService play;
  private final Accounts accounts;
  private final SessionTokens tokens;
  private final SubscriptionRequests requests;
  private final TableList tableList;
  private final StreamSessions sessions;
  private final Broadcaster broadcaster = new Broadcaster();
  private final Hub.Shared shared;
  private final Map<Executor, Hub> hubs = new ConcurrentHashMap<>();

  /** Widgets are encoded on the executor. */
  public StreamDoor(
      Settings settings, PlayService play, Accounts accounts, Time time, Executor executor) {
    this.play = play;
    this.accounts = accounts;
    SnapshotRequests snapshots = new SnapshotRequests(play);
    tableList = new TableList(play);
    sessions = new StreamSessions(settings.maxInGrace());
    WallWidgets wall = new WallWidgets(play, broadcaster, executor);
    shared = new Hub.Shared(settings, time, sessions, broadcaster, wall);
    play.follow(new FramePublisher(broadcaster, wall, snapshots));
    tokens = new SessionTokens(play, accounts, sessions, broadcaster);
    requests = new SubscriptionRequests(play, shared, tokens, snapshots);
    accounts.onSignOut(tokens::stopped);
    time.every(settings.widgetInterval(), wall::flush);
  }

  /** {@code roomCheck} may refuse a subscription. */
  public StreamDoor addTo(Routes routes, Runnable roomCheck) {
    new StreamRoutes(this, accounts, shared.time(), roomCheck)
        .addTo(routes.with(ErrorFormat.STANDARD));
    return this;
  }

  /** Without this, a subscription to {@code me} brings nothing. */
  public StreamDoor publishingActivity(Matchmaking matchmaking) {
    new ActivityPublisher(broadcaster).follow(play, matchmaking);
    return this;
  }

  /** Resumes the session that the id names, or else begins one. For the connection's loop. */
  public void open(Connection connection, @Nullable String lastEventId, Credentials credentials) {
    play.seen(credentials);
    Optional<LastEventId> id = Optional.ofNullable(lastEventId).flatMap(LastEventId::parse);
    StreamSession session = id.map(LastEventId::session).flatMap(sessions::find).orElse(null);
    if (session == null) {
      begin(connection, credentials);
    } else {
      long seenId = id.orElseThrow().frame();
      Hub destination = hubOf(connection);
      broadcaster.order(
          session, hub -> resume(session, hub, destination, seenId, connection, credentials));
    }
  }

  private void begin(Connection connection, Credentials credentials) {
    Hub hub = hubOf(connection);
    StreamSession session = new StreamSession(hub, shared.settings().ring(), connection.address());
    sessions.add(session);
    if (tokens.bind(session, credentials)) {
      session.subscriptions.open(Topics.openedBy(credentials, tableList));
    }
    ArrayNode newest = tableList.page(credentials, Long.MAX_VALUE, TableList.USUAL_LENGTH);
    hub.connect(
        session, connection, Frames.hello(session.id, newest, tableList.total(credentials)), 0);
  }

  private void resume(
      StreamSession session,
      Hub home,
      Hub destination,
      long seenId,
      Connection connection,
      Credentials credentials) {
    if (!session.closed
        && (seenId > session.ring.lastId() || !session.ring.holdsAllAfter(seenId))) {
      home.close(session);
    }
    if (session.closed) {
      connection.loop().execute(() -> begin(connection, credentials));
      return;
    }
    home.giveUp(session);
    Consumer<Hub> arrival =
        hub -> {
          hub.adopt(session);
          if (tokens.bind(session, credentials)) {
            hub.change(
                session,
                subscriptions -> subscriptions.open(Topics.openedBy(credentials, tableList)));
          }
          hub.connect(session, connection, null, seenId);
        };
    if (destination == home) {
      arrival.accept(home);
    } else {
      broadcaster.move(session, destination, arrival);
    }
  }

  public SubscriptionRequests requests() {
    return requests;
  }

  private Hub hubOf(Connection connection) {
    return hubs.computeIfAbsent(
        connection.loop(),
        loop -> {
          Hub hub = new Hub(loop, shared);
          broadcaster.add(hub);
          return hub;
        });
  }

  /** Drops the frames that are kept ready. */
  @Override
  public void namesChanged() {
    requests.namesChanged();
    shared.wall().redraw();
  }

  /** How many sessions are connected, or in their grace. */
  int sessionCount() {
    return sessions.size();
  }

  @Override
  public Map<String, IntSupplier> sessions() {
    return Map.of("stream", this::sessionCount);
  }

  /** The sessions that were last connected from this address. */
  @Override
  public Map<String, Integer> madeBy(String address) {
    return Map.of("stream_sessions", sessions.from(address).size());
  }

  @Override
  public void removeMadeBy(String address) {
    sessions.from(address).forEach(broadcaster::close);
  }

  @Override
  public CompletableFuture<Void> stop() {
    return CompletableFuture.allOf(
        hubs.values().stream().map(Hub::endAll).toArray(CompletableFuture[]::new));
  }
}
