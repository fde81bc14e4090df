package parlor.door.line;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Shelf;
import parlor.base.Spelling;
import parlor.base.Tokens;
import parlor.lobby.Queues;
import parlor.table.Claim;
import parlor.table.Plan;
import parlor.table.Player;
import parlor.table.Table;

/**
 * Every session, from its login to its end. Each is written at its login, and no move waits for it.
 * For any thread: one lock guards all changes, and no move takes it.
 */
final class Sessions {
  static final int MAX_SESSIONS = Heap.fit(200_000, 12);

  private final LineDoor.Parts parts;
  private final Duration reconnectTimeout;
  private final Queues<Session> queues;
  private final Shelf<Login> shelf;
  private final ExpiredTokens expired;
  private final Claim.SeatTokens seatTokens;
  private final Map<String, Session> byToken = new HashMap<>();
  private final GuestNames guests = new GuestNames();
  private final AddressQuota quota = new AddressQuota(Limit.SESSIONS, MAX_SESSIONS, "sessions");
  private final Map<String, Session> byPlayer = new ConcurrentHashMap<>();
  private final Map<String, Session> bySeatToken = new ConcurrentHashMap<>();

  /** Those whose new seat is being written, which another write of their login would undo. */
  private final Set<Session> claiming = ConcurrentHashMap.newKeySet();

  private boolean stopped;

  /** Reads the sessions back. Each counts as dropped, and waits afresh. */
  Sessions(LineDoor.Parts parts, Duration reconnectTimeout, Queues<Session> queues) {
    this.parts = parts;
    this.reconnectTimeout = reconnectTimeout;
    this.queues = queues;
    shelf = parts.sessions();
    seatTokens = parts.accounts()::stillOpens;
    expired = new ExpiredTokens(parts.expiredTokens(), parts.time());
    shelf.load().entrySet().stream()
        .sorted(Comparator.comparingLong(row -> row.getValue().since()))
        .forEach(row -> recover(row.getKey(), row.getValue()));
  }

  private synchronized void recover(String hash, Login login) {
    // A crash can fall between the writing of an account's new session and the old one's removal.
    Optional.ofNullable(byPlayer.get(login.player().id())).ifPresent(this::end);
    quota.restore(login.address());
    Session session = add(hash, login);
    session.awaitReturn(reconnectTimeout, () -> timedOut(session));
  }

  boolean isEmpty() {
    return byPlayer.isEmpty();
  }

  /** The earliest date from which a result may be news to a session, if there is a session. */
  Optional<Long> oldestNews() {
    return byPlayer.values().stream().map(session -> session.login().since()).min(Long::compare);
  }

  Collection<Session> all() {
    return byPlayer.values();
  }

  List<Session> from(Predicate<String> address) {
    return all().stream().filter(session -> address.test(session.login().address())).toList();
  }

  /** Ends the sessions that these addresses began, which lose their matches. */
  synchronized void endFrom(Predicate<String> address) {
    for (Session session : from(address)) {
      session.client().ifPresent(client -> client.dismiss(Farewell.DISCONNECTED));
      expire(session);
    }
  }

  List<Client> clientsOf(String name) {
    String wanted = Names.fold(name);
    return byPlayer.values().stream()
        .filter(session -> Names.fold(session.player().name()).equals(wanted))
        .flatMap(session -> session.client().stream())
        .toList();
  }

  /** The session that plays this seat. A seat of the bot API is never one's. */
  Optional<Session> holderOf(Player seat) {
    Session joined =
        seat.tokenHash() == null || !parts.accounts().stillOpens(seat)
            ? null
            : bySeatToken.get(seat.tokenHash());
    return Optional.ofNullable(joined != null || seat.botApi() ? joined : byPlayer.get(seat.id()));
  }

  /** The tables that are not done at which a session plays, or waits to. */
  List<Table> tablesOf(Session session) {
    Optional<Table> joined =
        Optional.ofNullable(session.login().seatHash())
            .flatMap(parts.tables().directory()::ofToken);
    return Stream.concat(parts.tables().playing(session.player().id()).stream(), joined.stream())
        .distinct()
        .filter(table -> !table.standing().isDone())
        .filter(
            table ->
                table.standing().match().seats().stream()
                    .anyMatch(seat -> holderOf(seat).filter(session::equals).isPresent()))
        .toList();
  }

  /**
   * Logs a client in, once that is durable, and gives the session's token on the client's loop. An
   * account that has a session takes it over.
   */
  CompletableFuture<String> logIn(Client client, Player player, @Nullable String accountHash) {
    Login login = admit(player, accountHash, client.caller().address());
    String token = Tokens.random();
    String hash = Tokens.hash(token);
    return shelf
        .put(hash, login)
        .thenApplyAsync(
            durable -> {
              client.bind(enter(client, hash, login), Received.UNKNOWN);
              return token;
            },
            client.loop());
  }

  private synchronized Login admit(Player player, @Nullable String accountHash, String address) {
    checkName(player);
    Session known = byPlayer.get(player.id());
    return known == null
        ? new Login(player, accountHash, null, parts.time().date(), address, List.of())
        : known.login().takenOver(player, accountHash);
  }

  /** Gives the dropped sessions that have a guest's name, or its looks, and no more use for it. */
  private List<Session> checkName(Player player) {
    List<Session> holders =
        player.kind() == Player.Kind.GUEST ? guests.like(player.name()) : List.of();
    for (Session holder : holders) {
      if (holder.client().isPresent() || queues.isBusy(holder) || hasMatchesToCome(holder)) {
        boolean same = Names.fold(holder.player().name()).equals(Names.fold(player.name()));
        throw new Rejection(
            LineCode.AUTH_FAILED,
            "The name "
                + Spelling.quote(player.name())
                + (same ? " is in use." : " looks like one that is in use.")
                + " Choose another or, if it is yours, send session.reconnect with your session_token.");
      }
    }
    return holders;
  }

  private synchronized Session enter(Client client, String hash, Login login) {
    try {
      if (isRevoked(login)) {
        throw new Rejection(LineCode.AUTH_FAILED, "That token has just been replaced.");
      }
      checkName(login.player()).forEach(this::expire);
      if (!byPlayer.containsKey(login.player().id())) {
        quota.take(login.address());
      }
    } catch (Rejection | Refusal refused) {
      shelf.remove(List.of(hash));
      throw refused;
    }
    Session session = byPlayer.get(login.player().id());
    if (session == null) {
      session = add(hash, login);
    } else {
      shelf.remove(List.of(session.tokenHash()));
      byToken.remove(session.tokenHash());
      byToken.put(hash, session);
      session.reissue(hash);
      session.update(session.login().takenOver(login.player(), login.accountHash()));
    }
    attach(session, client);
    return session;
  }

  private Session add(String hash, Login login) {
    Session session = new Session(hash, login, parts.playTime(), seatTokens);
    byToken.put(hash, session);
    byPlayer.put(login.player().id(), session);
    if (login.seatHash() != null) {
      bySeatToken.put(login.seatHash(), session);
    }
    if (login.player().kind() == Player.Kind.GUEST) {
      guests.add(session);
    }
    return session;
  }

  /** The session that this token opens. */
  synchronized Session find(String token) {
    String hash = Tokens.hash(token);
    Session session = byToken.get(hash);
    if (session != null && !isRevoked(session.login())) {
      return session;
    }
    throw expired.contains(hash)
        ? new Rejection(
            LineCode.SESSION_EXPIRED,
            "That session was away too long, and has ended. Log in again.",
            SessionCommands.LOGIN)
        : new Rejection(
            LineCode.AUTH_FAILED, "No session has that token. Log in.", SessionCommands.LOGIN);
  }

  private boolean isRevoked(Login login) {
    return login.accountHash() != null
        && !parts.accounts().hasToken(login.player().id(), login.accountHash());
  }

  synchronized void tokenStopped(String accountId) {
    Optional.ofNullable(byPlayer.get(accountId))
        .flatMap(Session::client)
        .ifPresent(client -> client.dismiss(Farewell.DISCONNECTED));
  }

  /** Gives a session back to its player. For the client's loop. */
  synchronized void reconnect(Client client, String token, Optional<Long> after) {
    Session session = find(token);
    Received known = attach(session, client);
    client.bind(session, after.map(Received::upTo).orElse(known));
  }

  private Received attach(Session session, Client client) {
    session.client().ifPresent(old -> old.dismiss(Farewell.REPLACED));
    leaveLobby(session);
    Received known = session.attach(client);
    for (Place place : session.places()) {
      if (!place.isOver()) {
        place.party().table().seen(place.seat());
        place.party().wakePlayers();
      }
    }
    return known;
  }

  void leaveLobby(Session session) {
    if (queues.lobbyOf(session).isPresent()) {
      session.setLastLobby(null);
    }
    queues.leave(session);
  }

  /** Has a session play the seat that this token holds, once that is durable. */
  synchronized CompletableFuture<?> claimSeat(Session session, String seatHash) {
    claiming.add(session);
    return shelf
        .put(session.tokenHash(), session.login().withSeat(seatHash))
        .thenRun(() -> claimed(session, seatHash))
        .whenComplete((done, failure) -> claiming.remove(session));
  }

  private synchronized void claimed(Session session, String seatHash) {
    bySeatToken.remove(requireNonNullElse(session.login().seatHash(), ""), session);
    session.update(session.login().withSeat(seatHash));
    Session earlier = bySeatToken.put(seatHash, session);
    if (earlier != null) {
      earlier.update(earlier.login().withSeat(null));
      shelf.put(earlier.tokenHash(), earlier.login());
    }
  }

  /** Stores the results that sessions may not have heard, where those have changed. */
  void noteResults() {
    List<Session> changed =
        all().stream()
            .filter(session -> !session.unheard().equals(session.login().results()))
            .toList();
    if (!changed.isEmpty()) {
      storeResults(changed);
    }
  }

  private synchronized void storeResults(List<Session> changed) {
    Map<String, Login> logins = new HashMap<>();
    for (Session session : changed) {
      if (isOpen(session) && !stopped && !claiming.contains(session)) {
        logins.put(session.tokenHash(), session.login().withResults(session.unheard()));
      }
    }
    shelf.write(logins, List.of()).thenRun(() -> noted(logins));
  }

  private synchronized void noted(Map<String, Login> logins) {
    logins.forEach(
        (hash, stored) ->
            Optional.ofNullable(byToken.get(hash))
                .ifPresent(
                    session -> session.update(session.login().withResults(stored.results()))));
  }

  synchronized void dropped(Session session, Client client, Received known) {
    if (!isOpen(session)) {
      // It may have entered a lobby as the operator ended it.
      queues.leave(session);
    } else if (session.isHeldBy(client) && !stopped) {
      session.detach(known, reconnectTimeout, () -> timedOut(session));
      leaveLobby(session);
      session.places().forEach(place -> place.party().wakePlayers());
    }
  }

  private boolean isOpen(Session session) {
    return session.equals(byToken.get(session.tokenHash()));
  }

  private synchronized void timedOut(Session session) {
    if (!isOpen(session) || session.timeToReturn().filter(Duration::isZero).isEmpty()) {
      return;
    }
    if (hasMatchesToCome(session)) {
      session.awaitReturn(reconnectTimeout, () -> timedOut(session));
      loseSeats(session);
    } else {
      expire(session);
    }
  }

  private static CompletableFuture<?> loseSeats(Session session) {
    return CompletableFuture.allOf(
        session.places().stream()
            .filter(
                place -> !place.isOver() && place.party().match().plan().kind() != Plan.Kind.EVENT)
            .map(place -> place.party().table().disconnect(place.party().id(), place.seat()))
            .toArray(CompletableFuture[]::new));
  }

  /** Whether a session has a seat that being away does not cost it. */
  boolean hasMatchesToCome(Session session) {
    return parts.arena().roster().has(session.player().id())
        || tablesOf(session).stream()
            .map(table -> table.standing().match())
            .anyMatch(
                match ->
                    !match.isStarted()
                        || match.plan().isSeries()
                        || match.plan().kind() == Plan.Kind.EVENT);
  }

  /**
   * The store keeps it until its seats are lost and its expiry is noted, or a crash could leave a
   * seat with no wait, or a real token unknown.
   */
  private void expire(Session session) {
    CompletableFuture<?> noted = expired.add(session.tokenHash());
    forget(session);
    loseSeats(session).runAfterBoth(noted, () -> shelf.remove(List.of(session.tokenHash())));
  }

  /** Ends a session, whose token then opens nothing. */
  synchronized void end(Session session) {
    forget(session);
    shelf.remove(List.of(session.tokenHash()));
  }

  private void forget(Session session) {
    session.stopWaiting();
    queues.leave(session);
    if (byToken.remove(session.tokenHash(), session)) {
      quota.release(session.login().address());
    }
    byPlayer.remove(session.player().id(), session);
    guests.remove(session);
    bySeatToken.remove(requireNonNullElse(session.login().seatHash(), ""), session);
  }

  /** From now on nobody counts as dropped. Those who have had every result are not told again. */
  synchronized CompletableFuture<?> stop() {
    stopped = true;
    Map<String, Login> told = new HashMap<>();
    byToken.forEach(
        (hash, session) -> {
          if (session.client().isPresent() && session.places().isEmpty()) {
            told.put(hash, session.login().toldUntil(parts.time().date() + 1));
          } else if (!session.unheard().equals(session.login().results())) {
            told.put(hash, session.login().withResults(session.unheard()));
          }
        });
    return told.isEmpty() ? completedFuture(true) : shelf.write(told, List.of());
  }
}
