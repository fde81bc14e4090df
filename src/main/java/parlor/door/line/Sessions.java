package parlor.door.line;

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
import parlor.account.Claim;
import parlor.base.AddressQuota;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Shelf;
import parlor.base.Spelling;
import parlor.base.Tokens;
import parlor.lobby.Queues;
import parlor.play.Seat;
import parlor.table.Plan;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.TableCommand;
import parlor.table.TableSignal;

/**
 * Every session, from its login to its end. Each is written at its login, and no move waits for it.
 * For any thread: one lock guards all changes, and no move takes it.
 */
final class Sessions {
  static final int MAX_SESSIONS = Heap.fit(200_000, 12);

  private final LineContext context;
  private final Duration reconnectTimeout;
  private final Queues queues;
  private final Shelf<Login> shelf;
  private final ExpiredTokens expired;

  private final SessionIndex index = new SessionIndex();

  private final AddressQuota quota = new AddressQuota(Limit.SESSIONS, MAX_SESSIONS, "sessions");

  /** Those whose new seat is being written, which another write of their login would undo. */
  private final Set<Session> claiming = ConcurrentHashMap.newKeySet();

  private boolean stopped;

  /** Reads the sessions back. Each counts as dropped, and waits afresh. */
  Sessions(LineContext context, Duration reconnectTimeout) {
    this.context = context;
    this.reconnectTimeout = reconnectTimeout;
    queues = context.queues();
    shelf = context.sessions();

    expired = new ExpiredTokens(context.expiredTokens(), context.time());
    shelf.load().entrySet().stream()
        .sorted(Comparator.comparingLong(row -> row.getValue().since()))
        .forEach(row -> recover(row.getKey(), row.getValue()));
  }

  private synchronized void recover(String hash, Login login) {
    // A crash can fall between the writing of an account's new session and the old one's removal.
    index.ofPlayer(login.player().id()).ifPresent(this::end);
    quota.restore(login.address());
    Session session = add(hash, login);
    session.awaitReturn(reconnectTimeout, () -> timedOut(session));
  }

  Collection<Session> all() {
    return index.all();
  }

  Optional<Session> ofPlayer(String playerId) {
    return index.ofPlayer(playerId);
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

  /** The session that plays this seat. A seat of the bot API is one's only by its seat token. */
  Optional<Session> holderOf(Player seat) {
    Optional<Session> joined =
        Optional.ofNullable(seat.tokenHash())
            .filter(hash -> context.accounts().stillOpens(seat))
            .flatMap(index::ofSeatToken);
    return joined.isPresent() || seat.botApi() ? joined : index.ofPlayer(seat.id());
  }

  /**
   * Of the seats that its credentials open in a match, those that no other session or bot plays.
   */
  List<Seat> seatsIn(Standing standing, Session session) {
    return context.play().seatsIn(standing, session.claim()).stream()
        .filter(seat -> holderOf(seat.player()).filter(session::equals).isPresent())
        .toList();
  }

  /** The tables that are not done at which a session plays, or waits to. One may come twice. */
  List<Standing> tablesOf(Session session) {
    return Stream.of(
            Claim.ofPlayer(session.player().id()), new Claim(session.login().seatHash(), null))
        .flatMap(claim -> context.play().tablesOf(claim).stream())
        .filter(standing -> !standing.isDone() && !seatsIn(standing, session).isEmpty())
        .toList();
  }

  /** Whether it is in a match, or is being seated in one. */
  boolean isBusy(Session session) {
    return queues.isBeingSeated(session.player().id()) || session.isPlaying();
  }

  /**
   * Logs a client in, once that is durable, and gives the session's token on the client's loop. An
   * account that has a session takes it over.
   */
  CompletableFuture<String> logIn(
      SessionClient client, Player player, @Nullable String accountHash) {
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
    Session known = index.ofPlayer(player.id()).orElse(null);
    return known == null
        ? new Login(player, accountHash, null, context.time().date(), address, List.of())
        : known.login().takenOver(player, accountHash);
  }

  /** Gives the dropped sessions that have a guest's name, or its looks, and no more use for it. */
  private List<Session> checkName(Player player) {
    List<Session> holders = index.guestsLike(player);
    for (Session holder : holders) {
      if (holder.client().isPresent() || isBusy(holder) || hasMatchesToCome(holder)) {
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

  private synchronized Session enter(SessionClient client, String hash, Login login) {
    try {
      if (isRevoked(login)) {
        throw new Rejection(LineCode.AUTH_FAILED, "That token has just been replaced.");
      }
      checkName(login.player()).forEach(this::expire);
      if (index.ofPlayer(login.player().id()).isEmpty()) {
        quota.take(login.address());
      }
    } catch (Rejection | Refusal refused) {
      shelf.remove(List.of(hash));
      throw refused;
    }
    Session session = index.ofPlayer(login.player().id()).orElse(null);
    if (session == null) {
      session = add(hash, login);
    } else {
      shelf.remove(List.of(session.tokenHash()));
      index.replaceToken(session, hash);
      session.update(session.login().takenOver(login.player(), login.accountHash()));
    }
    attach(session, client);
    return session;
  }

  private Session add(String hash, Login login) {
    Session session = new Session(hash, login, context.playTime());
    index.add(session);
    return session;
  }

  /** The session that this token opens. */
  synchronized Session find(String token) {
    String hash = Tokens.hash(token);
    Session session = index.ofToken(hash).orElse(null);
    if (session != null && !isRevoked(session.login())) {
      return session;
    }
    throw expired.contains(hash)
        ? new Rejection(
            LineCode.SESSION_EXPIRED,
            "That session was away too long, and has ended. Log in again.",
            Examples.LOGIN)
        : new Rejection(LineCode.AUTH_FAILED, "No session has that token. Log in.", Examples.LOGIN);
  }

  private boolean isRevoked(Login login) {
    return login.accountHash() != null
        && !context.accounts().hasToken(login.player().id(), login.accountHash());
  }

  synchronized void tokenStopped(String accountId) {
    index
        .ofPlayer(accountId)
        .flatMap(Session::client)
        .ifPresent(client -> client.dismiss(Farewell.DISCONNECTED));
  }

  /** Gives a session back to its player. For the client's loop. */
  synchronized void reconnect(SessionClient client, String token, Optional<Long> after) {
    Session session = find(token);
    Received known = attach(session, client);
    client.bind(session, after.map(Received::upTo).orElse(known));
  }

  private Received attach(Session session, SessionClient client) {
    session.client().ifPresent(old -> old.dismiss(Farewell.REPLACED));
    leaveLobby(session);
    Received known = session.attach(client);
    for (Place place : session.places()) {
      if (!place.isOver()) {
        context.play().signal(new TableSignal.Seen(place.id()));
        place.party().wakePlayers();
      }
    }
    return known;
  }

  void leaveLobby(Session session) {
    if (queues.lobbyOf(session.player().id()).isPresent()) {
      session.setLastLobby(null);
    }
    queues.leave(session.player().id());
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
    Session earlier = index.replaceSeatToken(session, seatHash).orElse(null);
    if (earlier != null) {
      earlier.update(earlier.login().withSeat(null));
      shelf.put(earlier.tokenHash(), earlier.login());
    }
  }

  /** Stores the results that these may not have heard. */
  synchronized void storeResults(List<Session> changed) {
    Map<String, Login> logins = new HashMap<>();
    for (Session session : changed) {
      if (index.isOpen(session) && !stopped && !claiming.contains(session)) {
        logins.put(session.tokenHash(), session.login().withResults(session.unheard()));
      }
    }
    shelf.write(logins, List.of()).thenRun(() -> noted(logins));
  }

  private synchronized void noted(Map<String, Login> logins) {
    logins.forEach(
        (hash, stored) ->
            index
                .ofToken(hash)
                .ifPresent(
                    session -> session.update(session.login().withResults(stored.results()))));
  }

  synchronized void dropped(Session session, SessionClient client, Received known) {
    if (index.ofPlayer(session.player().id()).isEmpty()) {
      // It may have entered a lobby as the operator ended it.
      queues.leave(session.player().id());
    } else if (index.isOpen(session) && session.isHeldBy(client) && !stopped) {
      session.detach(known, reconnectTimeout, () -> timedOut(session));
      leaveLobby(session);
      session.places().forEach(place -> place.party().wakePlayers());
    }
  }

  private synchronized void timedOut(Session session) {
    if (!index.isOpen(session) || session.timeToReturn().filter(Duration::isZero).isEmpty()) {
      return;
    }
    if (hasMatchesToCome(session)) {
      session.awaitReturn(reconnectTimeout, () -> timedOut(session));
      loseSeats(session);
    } else {
      expire(session);
    }
  }

  /** A refusal says only that the seat is lost already. */
  private CompletableFuture<?> loseSeats(Session session) {
    return CompletableFuture.allOf(
        session.places().stream()
            .filter(
                place -> !place.isOver() && place.party().match().plan().kind() != Plan.Kind.EVENT)
            .map(
                place ->
                    context
                        .play()
                        .send(new TableCommand.Disconnect(place.id()))
                        .exceptionally(over -> null))
            .toArray(CompletableFuture[]::new));
  }

  /** Whether a session has a seat that being away does not cost it. */
  boolean hasMatchesToCome(Session session) {
    return context.arena().roster().has(session.player().id())
        || tablesOf(session).stream()
            .map(Standing::match)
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
    queues.leave(session.player().id());
    if (index.remove(session)) {
      quota.release(session.login().address());
    }
  }

  /** From now on nobody counts as dropped. Those who have had every result are not told again. */
  synchronized CompletableFuture<?> stop() {
    stopped = true;
    Map<String, Login> told = new HashMap<>();
    for (Session session : all()) {
      String hash = session.tokenHash();
      if (session.client().isPresent() && session.places().isEmpty()) {
        told.put(hash, session.login().toldUntil(context.time().date() + 1));
      } else if (!session.unheard().equals(session.login().results())) {
        told.put(hash, session.login().withResults(session.unheard()));
      }
    }
    return told.isEmpty() ? completedFuture(true) : shelf.write(told, List.of());
  }
}
