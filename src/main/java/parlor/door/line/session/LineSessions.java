package parlor.door.line.session;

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
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.ConnectedPlayers;
import parlor.base.AddressQuota;
import parlor.base.DocumentStore;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.door.line.wire.CloseReason;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Examples;
import parlor.door.line.wire.LineError;
import parlor.lobby.Queues;
import parlor.match.Player;
import parlor.table.message.TableSignal;

/**
 * Every session, from its login to its end. Each is written at its login, and no move waits for it.
 * For any thread: one lock guards all changes, and no move takes it.
 */
public final class LineSessions {
  static final int MAX_SESSIONS = Heap.fit(200_000, 12);

  private final LineContext context;
  private final Duration reconnectTimeout;
  private final Queues queues;
  private final DocumentStore<Login> documents;
  private final ExpiredTokens expired;
  private final SessionIndex index = new SessionIndex();
  private final SessionSeats seats;
  private final GuestNames guestNames;
  private final AddressQuota quota = new AddressQuota(Limit.SESSIONS, MAX_SESSIONS, "sessions");

  /** Those whose new seat is being written, which another write of their login would undo. */
  private final Set<LineSession> claiming = ConcurrentHashMap.newKeySet();

  private boolean stopped;

  /** Reads the sessions back. Each counts as dropped, and waits afresh. */
  public LineSessions(LineContext context, Duration reconnectTimeout) {
    this.context = context;
    this.reconnectTimeout = reconnectTimeout;
    queues = context.queues();
    documents = context.sessions();
    seats = new SessionSeats(context, index);
    guestNames = new GuestNames(index, seats);
    expired = new ExpiredTokens(context.expiredTokens(), context.time());
    documents.load().entrySet().stream()
        .sorted(Comparator.comparingLong(row -> row.getValue().since()))
        .forEach(row -> recover(row.getKey(), row.getValue()));
  }

  private synchronized void recover(String hash, Login login) {
    // A crash can fall between the writing of an account's new session and the old one's removal.
    index.ofPlayer(login.player().id()).ifPresent(this::end);
    quota.restore(login.address());
    LineSession session = add(hash, login);
    session.awaitReturn(reconnectTimeout, () -> timedOut(session));
  }

  public Duration reconnectTimeout() {
    return reconnectTimeout;
  }

  public SessionSeats seats() {
    return seats;
  }

  public Collection<LineSession> all() {
    return index.all();
  }

  public Optional<LineSession> ofPlayer(String playerId) {
    return index.ofPlayer(playerId);
  }

  /** The sessions of the guests who have this name, connected or not. */
  public synchronized List<LineSession> guestsNamed(String name) {
    return index.guestsLike(Player.guest(name)).stream()
        .filter(session -> Names.fold(session.player().name()).equals(Names.fold(name)))
        .toList();
  }

  public List<LineSession> from(String address) {
    return all().stream().filter(session -> address.equals(session.login().address())).toList();
  }

  /** Ends the sessions that this address began, which lose their matches. */
  public synchronized void endFrom(String address) {
    for (LineSession session : from(address)) {
      session.client().ifPresent(client -> client.dismiss(CloseReason.DISCONNECTED));
      expire(session);
    }
  }

  /**
   * Logs a client in, once that is durable, and gives the session's token on the client's loop. An
   * account that has a session takes it over.
   */
  public CompletableFuture<String> logIn(
      SessionClient client, Player player, @Nullable String accountHash) {
    Login admitted = admit(player, accountHash, client.caller().address());
    Login login = client.speaksWords() ? admitted.inWords() : admitted;
    String token = client.speaksWords() ? ReturnCodes.random() : Tokens.random();
    String hash = Tokens.hash(token);
    return documents
        .put(hash, login)
        .thenApplyAsync(
            durable -> {
              client.bind(enter(client, hash, login), Received.UNKNOWN);
              return token;
            },
            client.loop());
  }

  private synchronized Login admit(Player player, @Nullable String accountHash, String address) {
    guestNames.check(player);
    LineSession known = index.ofPlayer(player.id()).orElse(null);
    return known == null
        ? new Login(player, accountHash, null, context.time().date(), address, List.of(), false)
        : known.login().takenOver(player, accountHash);
  }

  private synchronized LineSession enter(SessionClient client, String hash, Login login) {
    try {
      if (isRevoked(login)) {
        throw new LineError(ErrorCode.AUTH_FAILED, "That token has just been replaced.");
      }
      guestNames.check(login.player()).forEach(this::expire);
      if (index.ofPlayer(login.player().id()).isEmpty()) {
        quota.take(login.address());
      }
    } catch (LineError | Refusal refused) {
      documents.remove(List.of(hash));
      throw refused;
    }
    LineSession session = index.ofPlayer(login.player().id()).orElse(null);
    if (session == null) {
      session = add(hash, login);
    } else {
      documents.remove(List.of(session.tokenHash()));
      index.replaceToken(session, hash);
      session.update(session.login().takenOver(login.player(), login.accountHash()));
    }
    attach(session, client);
    return session;
  }

  private LineSession add(String hash, Login login) {
    LineSession session = new LineSession(hash, login, context.playTime());
    index.add(session);
    return session;
  }

  /** The session that this token opens. */
  public synchronized LineSession find(String token) {
    String hash = Tokens.hash(token);
    LineSession session = index.ofToken(hash).orElse(null);
    if (session != null && !isRevoked(session.login())) {
      return session;
    }
    throw expired.contains(hash)
        ? new LineError(
                ErrorCode.SESSION_EXPIRED,
                "That session was away too long, and has ended. Log in again.",
                Examples.LOGIN)
            .inWords("You were away too long, and that code has ended. Begin again with your name.")
        : new LineError(ErrorCode.AUTH_FAILED, "No session has that token. Log in.", Examples.LOGIN)
            .inWords("Nobody has that code. Check it, or begin again with your name.");
  }

  /** It may also be a stranger's, from before the server was closed to them. */
  private boolean isRevoked(Login login) {
    Accounts accounts = context.accounts();
    String id = login.player().id();
    return !accounts.members().mayWatch(id)
        || (login.accountHash() != null && !accounts.hasToken(id, login.accountHash()));
  }

  public synchronized void tokenStopped(String accountId) {
    index
        .ofPlayer(accountId)
        .filter(session -> isRevoked(session.login()))
        .flatMap(LineSession::client)
        .ifPresent(client -> client.dismiss(CloseReason.DISCONNECTED));
  }

  /** Another bot may get a deleted one's id, and must not take over what its session has kept. */
  public synchronized void endIfDeleted(String accountId) {
    if (context.accounts().byId(accountId).filter(Account::isBeingDeleted).isPresent()) {
      index.ofPlayer(accountId).ifPresent(this::end);
    }
  }

  /** Gives a session back to its player. For the client's loop. */
  public synchronized void reconnect(SessionClient client, String token, Optional<Long> after) {
    LineSession session = find(token);
    Received known = attach(session, client);
    client.bind(session, after.map(Received::upTo).orElse(known));
  }

  private Received attach(LineSession session, SessionClient client) {
    session.client().ifPresent(old -> old.dismiss(CloseReason.REPLACED));
    leaveLobby(session);
    if (client.speaksWords() && !session.speaksWords()) {
      session.update(session.login().inWords());
      storeResults(List.of(session));
    }
    Received known = session.attach(client);
    setPresent(session, true);
    for (SeatBinding binding : session.bindings()) {
      if (!binding.isOver()) {
        context.play().signal(new TableSignal.Seen(binding.id()));
        binding.followed().wakePlayers();
      }
    }
    return known;
  }

  private void setPresent(LineSession session, boolean connected) {
    context
        .accounts()
        .presence()
        .set(session.player().id(), ConnectedPlayers.Channel.LINE, connected);
    if (!context.accounts().presence().isConnected(session.player().id())) {
      seats.withdrawOffers(session);
    }
  }

  public void leaveLobby(LineSession session) {
    if (queues.lobbyOf(session.player().id()).isPresent()) {
      session.setLastLobby(null);
    }
    queues.leave(session.player().id());
  }

  /** Has a session play the seat that this token holds, once that is durable. */
  public synchronized CompletableFuture<?> claimSeat(LineSession session, String seatHash) {
    claiming.add(session);
    return documents
        .put(session.tokenHash(), session.login().withSeat(seatHash))
        .thenRun(() -> claimed(session, seatHash))
        .whenComplete((done, failure) -> claiming.remove(session));
  }

  private synchronized void claimed(LineSession session, String seatHash) {
    LineSession earlier = index.replaceSeatToken(session, seatHash).orElse(null);
    if (earlier != null) {
      earlier.update(earlier.login().withSeat(null));
      documents.put(earlier.tokenHash(), earlier.login());
    }
  }

  /** Stores the results that these may not have heard. */
  synchronized void storeResults(List<LineSession> changed) {
    Map<String, Login> logins = new HashMap<>();
    for (LineSession session : changed) {
      if (index.isOpen(session) && !stopped && !claiming.contains(session)) {
        logins.put(session.tokenHash(), session.login().withResults(session.unheard()));
      }
    }
    documents.write(logins, List.of()).thenRun(() -> noted(logins));
  }

  private synchronized void noted(Map<String, Login> logins) {
    logins.forEach(
        (hash, stored) ->
            index
                .ofToken(hash)
                .ifPresent(
                    session -> session.update(session.login().withResults(stored.results()))));
  }

  public synchronized void dropped(LineSession session, SessionClient client, Received known) {
    if (index.ofPlayer(session.player().id()).isEmpty()) {
      // It may have entered a lobby as the operator ended it.
      queues.leave(session.player().id());
    } else if (index.isOpen(session) && session.isHeldBy(client) && !stopped) {
      session.detach(known, reconnectTimeout, () -> timedOut(session));
      setPresent(session, false);
      leaveLobby(session);
      session.bindings().forEach(binding -> binding.followed().wakePlayers());
    }
  }

  private synchronized void timedOut(LineSession session) {
    if (!index.isOpen(session) || session.timeToReturn().filter(Duration::isZero).isEmpty()) {
      return;
    }
    if (seats.hasMatchesToCome(session)
        || session.bindings().stream().anyMatch(SeatBinding::outlastsDrop)) {
      session.awaitReturn(reconnectTimeout, () -> timedOut(session));
      seats.lose(session, true);
    } else {
      expire(session);
    }
  }

  /**
   * The store keeps it until its seats are lost and its expiry is noted, or a crash could leave a
   * seat with no wait, or a real token unknown.
   */
  private void expire(LineSession session) {
    CompletableFuture<?> noted = expired.add(session.tokenHash());
    forget(session);
    seats
        .lose(session, false)
        .runAfterBoth(noted, () -> documents.remove(List.of(session.tokenHash())));
  }

  /** Ends a session at its player's wish, and with it the device that its code made. */
  public void logOut(LineSession session) {
    end(session);
    String hash = session.login().accountHash();
    if (hash != null) {
      context
          .accounts()
          .byId(session.player().id())
          .ifPresent(account -> context.links().endLineDevice(account, hash));
    }
  }

  /** Ends a session, whose token then opens nothing. */
  private synchronized void end(LineSession session) {
    forget(session);
    documents.remove(List.of(session.tokenHash()));
  }

  private void forget(LineSession session) {
    session.stopWaiting();
    queues.leave(session.player().id());
    if (index.remove(session)) {
      setPresent(session, false);
      quota.release(session.login().address());
    }
  }

  /** From now on nobody counts as dropped. Those who have had every result are not told again. */
  public synchronized CompletableFuture<?> stop() {
    stopped = true;
    Map<String, Login> told = new HashMap<>();
    for (LineSession session : all()) {
      String hash = session.tokenHash();
      if (session.client().isPresent() && session.bindings().isEmpty()) {
        told.put(hash, session.login().toldUntil(context.time().date() + 1));
      } else if (!session.unheard().equals(session.login().results())) {
        told.put(hash, session.login().withResults(session.unheard()));
      }
    }
    return told.isEmpty() ? completedFuture(true) : documents.write(told, List.of());
  }
}
