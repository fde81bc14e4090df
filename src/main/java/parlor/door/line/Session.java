package parlor.door.line;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.Claim;
import parlor.base.AddressQuota;
import parlor.base.Time;
import parlor.lobby.Lobby;
import parlor.lobby.Queues;
import parlor.table.Plan;
import parlor.table.Player;

/**
 * A player who has logged in, with or without a connection. It may be read on any thread; {@link
 * Sessions} changes who holds it, under its lock.
 */
final class Session {
  /** Of the matches that ended while a player was away, this many are told when they return. */
  private static final int MAX_FINISHED = 16;

  /** A notice, with the matches that its session had by then, which are told first. */
  record Posted(Notice notice, List<Place> earlier) {}

  private final Time playTime;
  private volatile Login login;
  private volatile String tokenHash;
  private volatile @Nullable String formerTokenHash;
  private volatile @Nullable SessionClient client;
  private volatile String address = AddressQuota.NO_ADDRESS;
  private volatile List<Place> places = List.of();

  /** Its matches from before a restart, of which it has yet to be given the results. */
  private volatile List<Long> archived;

  private volatile @Nullable Lobby lastLobby;
  private volatile long awayUntil;
  private Time.Timer timer = Time.Timer.NONE;
  private Received received = Received.UNKNOWN;
  private @Nullable Posted kept;

  Session(String tokenHash, Login login, Time playTime) {
    archived = login.results();
    this.tokenHash = tokenHash;
    this.login = login;
    this.playTime = playTime;
  }

  Player player() {
    return login.player();
  }

  String address() {
    return address;
  }

  boolean isPlaying() {
    return places.stream().anyMatch(place -> !place.isOver() || place.party().isSeriesOn());
  }

  Queues.Member member() {
    return new Queues.Member(player(), address);
  }

  Login login() {
    return login;
  }

  String tokenHash() {
    return tokenHash;
  }

  /** What it shows for itself at a table. */
  Claim claim() {
    return new Claim(login.seatHash(), player().id());
  }

  void update(Login newLogin) {
    login = newLogin;
  }

  void reissue(String newTokenHash) {
    formerTokenHash = tokenHash;
    tokenHash = newTokenHash;
  }

  /** Whether this is its token, or was until the last login to its account. */
  boolean isOrWas(String hash) {
    return hash.equals(tokenHash) || hash.equals(formerTokenHash);
  }

  Optional<SessionClient> client() {
    return Optional.ofNullable(client);
  }

  boolean isHeldBy(SessionClient candidate) {
    return candidate.equals(client);
  }

  /** Gives it to a client, and says what the one before is known to have been told. */
  synchronized Received attach(SessionClient newClient) {
    Received known = received;
    timer.cancel();
    received = Received.UNKNOWN;
    client = newClient;
    address = newClient.caller().address();
    if (kept != null) {
      newClient.post(kept);
      kept = null;
    }
    return known;
  }

  /** Lets its client go, and starts the wait for the next. */
  void detach(Received known, Duration wait, Runnable whenOver) {
    received = known;
    awaitReturn(wait, whenOver);
    client = null;
  }

  void awaitReturn(Duration wait, Runnable whenOver) {
    timer.cancel();
    awayUntil = playTime.now() + wait.toMillis();
    timer = playTime.after(wait, whenOver);
  }

  void stopWaiting() {
    timer.cancel();
  }

  /** How long its player still has to come back, while it has no connection. */
  Optional<Duration> timeToReturn() {
    return client != null
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(Math.max(0, awayUntil - playTime.now())));
  }

  void wake() {
    SessionClient now = client;
    if (now != null) {
      now.wake();
    }
  }

  /** A notice for a session without a connection is dropped. */
  void post(Notice notice) {
    client().ifPresent(now -> now.post(new Posted(notice, places)));
  }

  /** Of the notices that come this way while it has no connection, the last waits for one. */
  synchronized void postOrKeep(Notice notice) {
    kept = client == null ? new Posted(notice, places) : null;
    post(notice);
  }

  /** Its live matches, and those that ended whose results may not have arrived; oldest first. */
  List<Place> places() {
    return places;
  }

  Optional<Place> playing() {
    return places.stream().filter(place -> !place.isOver()).findFirst();
  }

  synchronized void add(Place place) {
    List<Place> more = new ArrayList<>(places);
    more.forEach(earlier -> earlier.followedBy(place.party().id()));
    List<Place> finished = more.stream().filter(Place::isOver).toList();
    more.removeAll(finished.subList(0, Math.max(0, finished.size() - MAX_FINISHED)));
    more.add(place);
    places = List.copyOf(more);
  }

  /** Puts a match from before a restart in front of those that followed it. */
  synchronized void addArchived(Place place) {
    List<Place> more = new ArrayList<>(places);
    int index = 0;
    while (index < more.size() && more.get(index).party().id() < place.party().id()) {
      more.get(index++).followedBy(place.party().id());
    }
    if (index < more.size()) {
      place.followedBy(more.get(index).party().id());
    }
    more.add(index, place);
    places = List.copyOf(more);
  }

  List<Long> archived() {
    return archived;
  }

  synchronized void setArchived(Stream<Long> matches) {
    archived = latest(matches);
  }

  /** The finished matches whose results may not have arrived, oldest first. */
  List<Long> unheard() {
    if (places.isEmpty()) {
      return archived;
    }
    return latest(
        Stream.concat(
            archived.stream(),
            places.stream()
                .map(Place::party)
                .filter(party -> party.match().isOver())
                .map(Party::id)));
  }

  private static List<Long> latest(Stream<Long> matches) {
    return matches
        .distinct()
        .sorted(Comparator.reverseOrder())
        .limit(MAX_FINISHED)
        .sorted()
        .toList();
  }

  synchronized void forget(Predicate<Place> done) {
    places = places.stream().filter(done.negate()).toList();
  }

  /** The lobby that {@code lobby.ready} enters again after a match. */
  Optional<Lobby> lastLobby() {
    return Optional.ofNullable(lastLobby);
  }

  /** The last lobby is not stored, so after a restart a public match stands for its game's. */
  void recallLobby(Plan plan) {
    if (!plan.isPrivate() && plan.kind() == Plan.Kind.ORDINARY) {
      lastLobby = new Lobby(plan.game(), null);
    }
  }

  void setLastLobby(@Nullable Lobby lobby) {
    lastLobby = lobby;
  }
}
