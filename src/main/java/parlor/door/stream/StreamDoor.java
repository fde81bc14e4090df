package parlor.door.stream;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.Door;
import parlor.door.json.TableList;
import parlor.door.stream.frame.Frame;
import parlor.door.stream.frame.Frames;
import parlor.door.stream.frame.JoiningFrames;
import parlor.door.stream.frame.LastEventId;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Player;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Routes;
import parlor.net.socket.Connection;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/**
 * The event stream: it begins, resumes and ends sessions, and changes what they follow. For any
 * thread.
 */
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
  private final SnapshotRequests snapshots;
  private final TableList tableList;
  private final StreamSessions sessions;
  private final Broadcaster broadcaster = new Broadcaster();
  private final Hub.Shared shared;
  private final Map<Executor, Hub> hubs = new ConcurrentHashMap<>();

  private final JoiningFrames joinings = new JoiningFrames();

  /** Widgets are encoded on the executor. */
  public StreamDoor(
      Settings settings, PlayService play, Accounts accounts, Time time, Executor executor) {
    this.play = play;
    this.accounts = accounts;
    snapshots = new SnapshotRequests(play);
    tableList = new TableList(play);
    sessions = new StreamSessions(settings.maxInGrace());
    WallWidgets wall = new WallWidgets(play, broadcaster, executor);
    shared = new Hub.Shared(settings, time, sessions, broadcaster, wall);
    play.follow(new FramePublisher(broadcaster, wall, snapshots));
    accounts.onReissue(account -> sessions.boundTo(account).forEach(this::end));
    time.every(settings.widgetInterval(), wall::flush);
  }

  /** {@code roomCheck} may refuse a subscription. */
  public StreamDoor addTo(Routes routes, Runnable roomCheck) {
    new StreamRoutes(this, accounts, shared.time(), roomCheck)
        .addTo(routes.with(ErrorFormat.STANDARD));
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
    if (bind(session, credentials)) {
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
          if (bind(session, credentials)) {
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

  /**
   * Has a session end with the account token that is shown, or that fetched it. It comes before
   * that opens anything. False if the session has too many. For its hub.
   */
  private boolean bind(StreamSession session, Credentials credentials) {
    String account = credentials.playerId();
    if (account == null) {
      return accountBehind(credentials).map(id -> sessions.bind(session, id)).orElse(true);
    }
    boolean bound = sessions.bind(session, account);
    // The token may have stopped since the request showed it.
    if (!accounts.hasToken(account, credentials.tokenHash())) {
      end(session);
    }
    return bound;
  }

  /** The account that was given this seat token, whether or not the token still works. */
  private Optional<String> accountBehind(Credentials credentials) {
    String hash = credentials.tokenHash();
    return Optional.ofNullable(hash).flatMap(play::ofToken).stream()
        .flatMap(snapshot -> snapshot.match().seats().stream())
        .filter(seat -> seat.kind() == Player.Kind.ACCOUNT || seat.isBot())
        .filter(seat -> Objects.equals(hash, seat.tokenHash()))
        .map(Player::id)
        .findFirst();
  }

  private void end(StreamSession session) {
    broadcaster.order(session, hub -> hub.close(session));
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

  /** Follows a table, or with {@code *} all that the session may know of. It may refuse at once. */
  public CompletableFuture<Void> subscribe(
      String sessionId, String id, SubscriptionMode mode, Credentials credentials) {
    if (id.equals(Topics.ALL_PUBLIC) && mode == SubscriptionMode.FOCUS) {
      throw new Refusal(
          Code.BAD_REQUEST, "\"mode\" must be \"overview\" for \"*\". Focus on tables one by one.");
    }
    StreamSession session = sessions.find(sessionId).orElseThrow(StreamSessions::noSession);
    play.seen(credentials);
    if (id.equals(Topics.ALL_PUBLIC)) {
      return onHub(
          session,
          hub -> {
            requireBound(session, credentials);
            follow(hub, session, id, mode, credentials);
          });
    }
    CompletableFuture<TableSnapshot> announced = new CompletableFuture<>();
    CompletableFuture<Void> joined =
        announced.thenCompose(now -> join(session, id, now, mode, credentials));
    snapshots.add(Ids.parseTable(id), announced);
    return joined;
  }

  /** Within the table's announcement. */
  private CompletableFuture<Void> join(
      StreamSession session,
      String id,
      TableSnapshot now,
      SubscriptionMode mode,
      Credentials credentials) {
    Match match = now.match();
    if (play.table(now.table()).isEmpty()) {
      throw TableList.noTable();
    }

    List<Frame> first = mode == SubscriptionMode.FOCUS ? joinings.of(now) : List.of();
    // The table must announce its next change even if the hub has not got to this order by then.
    String topic = mode == SubscriptionMode.FOCUS ? Topics.focusOn(id) : id;
    broadcaster.follow(topic);
    return onHub(
            session,
            hub -> {
              requireBound(session, credentials);
              if (!play.admits(match.plan(), credentials)
                  && !session.subscriptions.hasOpenedAny(Topics.overviewOf(match))) {
                throw TableList.noTable();
              }
              follow(hub, session, id, mode, credentials);
              hub.send(session, first);
            })
        .whenComplete((done, refusal) -> broadcaster.unfollow(topic));
  }

  private void requireBound(StreamSession session, Credentials credentials) {
    if (!bind(session, credentials)) {
      throw Limit.SUBSCRIPTIONS.reached(
          "A session takes the tokens of at most "
              + Subscriptions.MAX_PRIVATE_TOPICS
              + " accounts.",
          Duration.ZERO);
    }
  }

  private void follow(
      Hub hub, StreamSession session, String id, SubscriptionMode mode, Credentials credentials) {
    hub.change(
        session,
        subscriptions -> {
          subscriptions.subscribe(id, mode);
          subscriptions.open(Topics.openedBy(credentials, tableList));
        });
    if (mode == SubscriptionMode.OVERVIEW) {
      hub.introduce(
          session, id.equals(Topics.ALL_PUBLIC) ? session.subscriptions.topics() : Set.of(id));
    }
  }

  /** It may refuse at once. */
  CompletableFuture<Void> unsubscribe(String sessionId, String id) {
    StreamSession session = sessions.find(sessionId).orElseThrow(StreamSessions::noSession);
    return onHub(
        session, hub -> hub.change(session, subscriptions -> subscriptions.unsubscribe(id)));
  }

  private CompletableFuture<Void> onHub(StreamSession session, Consumer<Hub> work) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    broadcaster.order(
        session,
        hub -> {
          try {
            if (session.closed) {
              throw StreamSessions.noSession();
            }
            work.accept(hub);
            done.complete(null);
          } catch (RuntimeException failure) {
            done.completeExceptionally(failure);
          }
        });
    return done;
  }

  /** Drops the frames that are kept ready. */
  @Override
  public void namesChanged() {
    joinings.clear();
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

  /** The sessions that were last connected from these addresses. */
  @Override
  public Map<String, Integer> madeBy(Predicate<String> address) {
    return Map.of("stream_sessions", sessions.from(address).size());
  }

  @Override
  public void removeMadeBy(Predicate<String> address) {
    sessions.from(address).forEach(this::end);
  }

  @Override
  public CompletableFuture<Void> stop() {
    return CompletableFuture.allOf(
        hubs.values().stream().map(Hub::endAll).toArray(CompletableFuture[]::new));
  }
}
