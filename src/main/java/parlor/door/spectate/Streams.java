package parlor.door.spectate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import parlor.account.Claim;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.net.Connection;
import parlor.door.net.Door;
import parlor.door.net.Errors;
import parlor.door.net.Routes;
import parlor.play.PlayService;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Player;
import parlor.table.Standing;

/**
 * The event stream: it begins, resumes and ends sessions, and changes what they follow. For any
 * thread.
 */
public final class Streams implements Door {

  private static final int MAX_SHARED_SNAPSHOTS = 1_024;

  /** The keys under {@code stream}, and how many sessions may be in their grace. */
  public record Settings(
      int ring,
      Duration resumeGrace,
      Duration keepAlive,
      Duration widgetInterval,
      int maxInGrace) {}

  /** A standing's snapshot and decisions, which hold for as long as its clocks read the same. */
  private record Joining(@Nullable List<Long> clocks, List<Frame> frames) {}

  private final PlayService play;
  private final Accounts accounts;
  private final SnapshotRequests snapshots;
  private final Listing listing;
  private final Registry registry;
  private final Feed feed = new Feed();
  private final Hub.Shared shared;
  private final Map<Executor, Hub> hubs = new ConcurrentHashMap<>();

  /** A crowd that joins between two moves shares one snapshot. */
  private final Cache<Standing, Joining> joinings =
      Caffeine.newBuilder()
          .weakKeys()
          .maximumSize(MAX_SHARED_SNAPSHOTS)
          .executor(Runnable::run)
          .build();

  /** Widgets are encoded on the executor. */
  public Streams(
      Settings settings, PlayService play, Accounts accounts, Time time, Executor executor) {
    this.play = play;
    this.accounts = accounts;
    snapshots = new SnapshotRequests(play);
    listing = new Listing(play);
    registry = new Registry(settings.maxInGrace());
    Wall wall = new Wall(play, feed, executor);
    shared = new Hub.Shared(settings, time, registry, feed, wall);
    play.follow(new Announcer(feed, wall, snapshots));
    accounts.onReissue(account -> registry.boundTo(account).forEach(this::end));
    time.every(settings.widgetInterval(), wall::flush);
  }

  /** {@code roomCheck} may refuse a subscription. */
  public Streams addTo(Routes routes, Runnable roomCheck) {
    new StreamRoutes(this, accounts, shared.time(), roomCheck).addTo(routes.with(Errors.STANDARD));
    return this;
  }

  /** Resumes the session that the id names, or else begins one. For the connection's loop. */
  public void open(Connection connection, @Nullable String lastEventId, Claim claim) {
    play.seen(claim);
    Optional<LastEventId> id = Optional.ofNullable(lastEventId).flatMap(LastEventId::parse);
    Session session = id.map(LastEventId::session).flatMap(registry::find).orElse(null);
    if (session == null) {
      begin(connection, claim);
    } else {
      long seenId = id.orElseThrow().frame();
      Hub destination = hubOf(connection);
      feed.order(session, hub -> resume(session, hub, destination, seenId, connection, claim));
    }
  }

  private void begin(Connection connection, Claim claim) {
    Hub hub = hubOf(connection);
    Session session = new Session(hub, shared.settings().ring(), connection.address());
    registry.add(session);
    if (bind(session, claim)) {
      session.subscriptions.claim(Topics.openedBy(claim, listing));
    }
    ArrayNode newest = listing.page(claim, Long.MAX_VALUE, Listing.USUAL_LENGTH);
    hub.connect(session, connection, Frames.hello(session.id, newest, listing.total(claim)), 0);
  }

  private void resume(
      Session session, Hub home, Hub destination, long seenId, Connection connection, Claim claim) {
    if (!session.closed
        && (seenId > session.ring.lastId() || !session.ring.holdsAllAfter(seenId))) {
      home.close(session);
    }
    if (session.closed) {
      connection.loop().execute(() -> begin(connection, claim));
      return;
    }
    home.giveUp(session);
    Consumer<Hub> arrival =
        hub -> {
          hub.adopt(session);
          if (bind(session, claim)) {
            hub.change(
                session, subscriptions -> subscriptions.claim(Topics.openedBy(claim, listing)));
          }
          hub.connect(session, connection, null, seenId);
        };
    if (destination == home) {
      arrival.accept(home);
    } else {
      feed.move(session, destination, arrival);
    }
  }

  /**
   * Has a session end with the account token that the claim is, or that fetched it. It comes before
   * the claim opens anything. False if the session has too many. For its hub.
   */
  private boolean bind(Session session, Claim claim) {
    String account = claim.playerId();
    if (account == null) {
      return accountBehind(claim).map(id -> registry.bind(session, id)).orElse(true);
    }
    boolean bound = registry.bind(session, account);
    // The token may have stopped since the request showed it.
    if (!accounts.hasToken(account, claim.tokenHash())) {
      end(session);
    }
    return bound;
  }

  /** The account that was given this seat token, whether or not the token still works. */
  private Optional<String> accountBehind(Claim claim) {
    String hash = claim.tokenHash();
    return Optional.ofNullable(hash).flatMap(play::ofToken).stream()
        .flatMap(standing -> standing.match().seats().stream())
        .filter(seat -> seat.kind() == Player.Kind.ACCOUNT || seat.isBot())
        .filter(seat -> Objects.equals(hash, seat.tokenHash()))
        .map(Player::id)
        .findFirst();
  }

  private void end(Session session) {
    feed.order(session, hub -> hub.close(session));
  }

  private Hub hubOf(Connection connection) {
    return hubs.computeIfAbsent(
        connection.loop(),
        loop -> {
          Hub hub = new Hub(loop, shared);
          feed.add(hub);
          return hub;
        });
  }

  /** Follows a table, or with {@code *} all that the session may know of. It may refuse at once. */
  public CompletableFuture<Void> subscribe(String sessionId, String id, Mode mode, Claim claim) {
    if (id.equals(Topics.ALL_PUBLIC) && mode == Mode.FOCUS) {
      throw new Refusal(
          Code.BAD_REQUEST, "\"mode\" must be \"overview\" for \"*\". Focus on tables one by one.");
    }
    Session session = registry.find(sessionId).orElseThrow(Registry::noSession);
    play.seen(claim);
    if (id.equals(Topics.ALL_PUBLIC)) {
      return onHub(
          session,
          hub -> {
            requireBound(session, claim);
            follow(hub, session, id, mode, claim);
          });
    }
    CompletableFuture<Standing> announced = new CompletableFuture<>();
    CompletableFuture<Void> joined =
        announced.thenCompose(now -> join(session, id, now, mode, claim));
    snapshots.add(Ids.parseTable(id), announced);
    return joined;
  }

  /** Within the table's announcement. */
  private CompletableFuture<Void> join(
      Session session, String id, Standing now, Mode mode, Claim claim) {
    Match match = now.match();
    if (play.table(now.table()).isEmpty()) {
      throw Listing.noTable();
    }

    List<Frame> first = mode == Mode.FOCUS ? joining(now) : List.of();
    // The table must announce its next change even if the hub has not got to this order by then.
    String topic = mode == Mode.FOCUS ? Topics.focusOn(id) : id;
    feed.follow(topic);
    return onHub(
            session,
            hub -> {
              requireBound(session, claim);
              if (!play.admits(match.plan(), claim)
                  && !session.subscriptions.claimsAny(Topics.overviewOf(match))) {
                throw Listing.noTable();
              }
              follow(hub, session, id, mode, claim);
              hub.send(session, first);
            })
        .whenComplete((done, refusal) -> feed.unfollow(topic));
  }

  private List<Frame> joining(Standing now) {
    List<Long> clocks = now.clocks().shown();
    Joining joining = joinings.getIfPresent(now);
    if (joining == null || !Objects.equals(joining.clocks(), clocks)) {
      joining = new Joining(clocks, Frames.joining(now));
      joinings.put(now, joining);
    }
    return joining.frames();
  }

  private void requireBound(Session session, Claim claim) {
    if (!bind(session, claim)) {
      throw Limit.SUBSCRIPTIONS.reached(
          "A session takes the tokens of at most " + Subscriptions.MAX_CLAIMS + " accounts.",
          Duration.ZERO);
    }
  }

  private void follow(Hub hub, Session session, String id, Mode mode, Claim claim) {
    hub.change(
        session,
        subscriptions -> {
          subscriptions.subscribe(id, mode);
          subscriptions.claim(Topics.openedBy(claim, listing));
        });
    if (mode == Mode.OVERVIEW) {
      hub.introduce(
          session, id.equals(Topics.ALL_PUBLIC) ? session.subscriptions.topics() : Set.of(id));
    }
  }

  /** It may refuse at once. */
  public CompletableFuture<Void> unsubscribe(String sessionId, String id) {
    Session session = registry.find(sessionId).orElseThrow(Registry::noSession);
    return onHub(
        session, hub -> hub.change(session, subscriptions -> subscriptions.unsubscribe(id)));
  }

  private CompletableFuture<Void> onHub(Session session, Consumer<Hub> work) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    feed.order(
        session,
        hub -> {
          try {
            if (session.closed) {
              throw Registry.noSession();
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
    joinings.invalidateAll();
    shared.wall().redraw();
  }

  /** How many sessions are connected, or in their grace. */
  public int sessionCount() {
    return registry.size();
  }

  @Override
  public Map<String, IntSupplier> sessions() {
    return Map.of("stream", this::sessionCount);
  }

  /** The sessions that were last connected from these addresses. */
  @Override
  public Map<String, Integer> madeBy(Predicate<String> address) {
    return Map.of("stream_sessions", registry.from(address).size());
  }

  @Override
  public void removeMadeBy(Predicate<String> address) {
    registry.from(address).forEach(this::end);
  }

  @Override
  public CompletableFuture<Void> stop() {
    return CompletableFuture.allOf(
        hubs.values().stream().map(Hub::endAll).toArray(CompletableFuture[]::new));
  }
}
