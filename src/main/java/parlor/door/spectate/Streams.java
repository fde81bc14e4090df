package parlor.door.spectate;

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
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.net.Connection;
import parlor.table.Claim;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.Table;
import parlor.table.Tables;

/** The event stream's sessions. For any thread. */
public final class Streams {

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

  private final Tables tables;
  private final BiPredicate<String, String> hasToken;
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

  /**
   * Widgets are encoded on the executor.
   *
   * @param hasToken whether the account with an id still has the token with a hash
   */
  public Streams(
      Settings settings,
      Tables tables,
      BiPredicate<String, String> hasToken,
      Time time,
      Executor executor) {
    this.tables = tables;
    this.hasToken = hasToken;
    listing = new Listing(tables);
    registry = new Registry(settings.maxInGrace());
    Wall wall = new Wall(tables, feed, executor);
    shared = new Hub.Shared(settings, time, registry, feed, wall);
    tables.watchAll(new Announcer(feed, wall));
    time.every(settings.widgetInterval(), wall::flush);
  }

  /** Resumes the session that the id names, or else begins one. For the connection's loop. */
  public void open(Connection connection, @Nullable String lastEventId, Claim claim) {
    listing.seen(claim);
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
      session.subscriptions.claim(listing.topics(claim));
    }
    hub.connect(session, connection, listing.hello(session.id, claim), 0);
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
            hub.change(session, subscriptions -> subscriptions.claim(listing.topics(claim)));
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
    if (!hasToken.test(account, claim.tokenHash())) {
      end(session);
    }
    return bound;
  }

  /** The account that was given this seat token, whether or not the token still works. */
  private Optional<String> accountBehind(Claim claim) {
    String hash = claim.tokenHash();
    return Optional.ofNullable(hash).flatMap(tables.directory()::ofToken).stream()
        .flatMap(table -> table.standing().match().seats().stream())
        .filter(seat -> seat.kind() == Player.Kind.ACCOUNT || seat.kind() == Player.Kind.BOT)
        .filter(seat -> Objects.equals(hash, seat.tokenHash()))
        .map(Player::id)
        .findFirst();
  }

  /**
   * Ends the sessions that have shown this account's token or a seat token of its, those in their
   * grace too.
   */
  public void tokenStopped(String account) {
    registry.boundTo(account).forEach(this::end);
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
    listing.seen(claim);
    if (id.equals(Topics.ALL_PUBLIC)) {
      return onHub(
          session,
          hub -> {
            requireBound(session, claim);
            follow(hub, session, id, mode, claim);
          });
    }
    Table table = tables.directory().table(Ids.parseTable(id)).orElseThrow(Listing::noTable);
    CompletableFuture<CompletableFuture<Void>> ordered = new CompletableFuture<>();
    table.inOrder(
        now -> ordered.completeAsync(() -> join(session, id, now, mode, claim), Runnable::run));
    return ordered.thenCompose(done -> done);
  }

  /** On the table's mailbox, so that the snapshot and the next burst cannot change places. */
  private CompletableFuture<Void> join(
      Session session, String id, Standing now, Mode mode, Claim claim) {
    Match match = now.match();
    if (tables.directory().table(match.header().table()).isEmpty()) {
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
              if (!match.plan().admits(claim)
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
          subscriptions.claim(listing.topics(claim));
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

  /** Drops the frames that are kept ready, since a name in them shows differently now. */
  public void namesChanged() {
    joinings.invalidateAll();
    shared.wall().redraw();
  }

  /** How many sessions are connected, or in their grace. */
  public int sessionCount() {
    return registry.size();
  }

  /** How many sessions were last connected from these addresses. */
  public int countFrom(Predicate<String> address) {
    return registry.from(address).size();
  }

  public void endFrom(Predicate<String> address) {
    registry.from(address).forEach(this::end);
  }

  /** Ends every stream properly. */
  public CompletableFuture<Void> stop() {
    return CompletableFuture.allOf(
        hubs.values().stream().map(Hub::endAll).toArray(CompletableFuture[]::new));
  }
}
