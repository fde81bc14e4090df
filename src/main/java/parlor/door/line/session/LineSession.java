package parlor.door.line.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.Credentials;
import parlor.base.AddressQuota;
import parlor.base.Time;
import parlor.door.line.wire.Notice;
import parlor.lobby.Lobby;
import parlor.lobby.Queues;
import parlor.match.Plan;
import parlor.match.Player;

/**
 * A player who has logged in, with or without a connection. It may be read on any thread; {@link
 * LineSessions} changes who holds it, under its lock.
 */
public final class LineSession {
  /** Of the matches that ended while a player was away, this many are told when they return. */
  static final int MAX_FINISHED = 16;

  /** A notice, and which matches are told after it. */
  public record Posted(Notice notice, Predicate<FollowedMatch> precedes) {}

  private final Time playTime;
  private volatile Login login;
  private volatile String tokenHash;
  private volatile @Nullable String formerTokenHash;
  private volatile @Nullable SessionClient client;
  private volatile String address = AddressQuota.NO_ADDRESS;
  private volatile List<SeatBinding> bindings = List.of();

  /** Its matches from before a restart, of which it has yet to be given the results. */
  private volatile List<Long> archived;

  private volatile @Nullable Lobby lastLobby;
  private volatile long awayUntil;
  private Time.Timer timer = Time.Timer.NONE;
  private Received received = Received.UNKNOWN;
  private List<Posted> kept = List.of();

  LineSession(String tokenHash, Login login, Time playTime) {
    archived = login.results();
    this.tokenHash = tokenHash;
    this.login = login;
    this.playTime = playTime;
  }

  public Player player() {
    return login.player();
  }

  public String address() {
    return address;
  }

  public boolean isPlaying() {
    return bindings.stream()
        .anyMatch(binding -> !binding.isOver() || binding.followed().isSeriesOn());
  }

  /** Whether it plays, and only matches that wait for it however long it is away. */
  public boolean playsOnlyTheHouse() {
    return playing().isPresent()
        && bindings.stream().allMatch(binding -> binding.isOver() || binding.outlastsDrop());
  }

  public Queues.Member member() {
    return new Queues.Member(player(), address);
  }

  Login login() {
    return login;
  }

  String tokenHash() {
    return tokenHash;
  }

  /** What it shows for itself at a table. */
  public Credentials credentials() {
    return new Credentials(login.seatHash(), player().id());
  }

  void update(Login newLogin) {
    login = newLogin;
  }

  void reissue(String newTokenHash) {
    formerTokenHash = tokenHash;
    tokenHash = newTokenHash;
  }

  public boolean hasToken(String hash) {
    return hash.equals(tokenHash);
  }

  /** Whether its player has come to it in plain words. */
  public boolean speaksWords() {
    return login.words();
  }

  /** Whether this is its token, or was until the last login to its account. */
  public boolean isOrWas(String hash) {
    return hasToken(hash) || hash.equals(formerTokenHash);
  }

  public Optional<SessionClient> client() {
    return Optional.ofNullable(client);
  }

  public boolean isHeldBy(SessionClient candidate) {
    return candidate.equals(client);
  }

  /** Gives it to a client, and says what the one before is known to have been told. */
  synchronized Received attach(SessionClient newClient) {
    Received known = received;
    timer.cancel();
    received = Received.UNKNOWN;
    client = newClient;
    address = newClient.caller().address();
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
  public Optional<Duration> timeToReturn() {
    return client != null
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(Math.max(0, awayUntil - playTime.now())));
  }

  /** A notice for a session without a connection is dropped. */
  public void post(Notice notice) {
    client().ifPresent(now -> now.post(new Posted(notice, toCome())));
  }

  /**
   * The latest with each key is kept, since a connection may be gone without anyone knowing yet.
   *
   * @param announces the matches that it comes before, even if they have begun
   */
  public synchronized void postAndKeep(Notice notice, Predicate<FollowedMatch> announces) {
    Posted posted = new Posted(notice, announces.or(toCome()));
    forgetNotices(earlier -> earlier.notice().key().equals(notice.key()));
    kept =
        Stream.concat(kept.stream(), Stream.of(posted))
            .skip(kept.size() == MAX_FINISHED ? 1 : 0)
            .toList();
    client().ifPresent(now -> now.post(posted));
  }

  private Predicate<FollowedMatch> toCome() {
    List<SeatBinding> now = bindings;
    long latest = now.stream().mapToLong(binding -> binding.followed().id()).max().orElse(0);
    return match -> !match.isArchived() && match.id() > latest;
  }

  /** The notices that may not have arrived, oldest first. */
  public synchronized List<Posted> kept() {
    return kept;
  }

  /** Whoever acts in a match has had the notices and the results that came before it. */
  public synchronized void actsIn(long match) {
    if (bindings.size() > 1) {
      forget(binding -> binding.endedBefore(match));
    }
    if (!kept.isEmpty()) {
      bindings.stream()
          .map(SeatBinding::followed)
          .filter(followed -> followed.id() == match)
          .forEach(followed -> forgetNotices(notice -> notice.precedes().test(followed)));
    }
  }

  private void forgetNotices(Predicate<Posted> arrived) {
    kept = kept.stream().filter(arrived.negate()).toList();
  }

  /** The date from which an end may still be news to it. */
  public long since() {
    return login.since();
  }

  /** Its live matches, and those that ended whose results may not have arrived; oldest first. */
  public List<SeatBinding> bindings() {
    return bindings;
  }

  public Optional<SeatBinding> playing() {
    return bindings.stream().filter(binding -> !binding.isOver()).findFirst();
  }

  synchronized void add(SeatBinding binding) {
    List<SeatBinding> more = new ArrayList<>(bindings);
    more.forEach(earlier -> earlier.followedBy(binding.followed().id()));
    List<SeatBinding> finished = more.stream().filter(SeatBinding::isOver).toList();
    more.removeAll(finished.subList(0, Math.max(0, finished.size() - MAX_FINISHED)));
    more.add(binding);
    bindings = List.copyOf(more);
  }

  /** Puts a match from before a restart in front of those that followed it. */
  synchronized void addArchived(SeatBinding binding) {
    List<SeatBinding> more = new ArrayList<>(bindings);
    int index = 0;
    while (index < more.size() && more.get(index).followed().id() < binding.followed().id()) {
      index++;
    }
    PlayedMatch ended = PlayedMatch.of(binding);
    for (SeatBinding other : more) {
      if (ended.follows(PlayedMatch.of(other))) {
        other.followedBy(binding.followed().id());
      } else if (PlayedMatch.of(other).follows(ended)) {
        binding.followedBy(other.followed().id());
      }
    }
    more.add(index, binding);
    bindings = List.copyOf(more);
  }

  List<Long> archived() {
    return archived;
  }

  synchronized void setArchived(Stream<Long> matches) {
    archived = latest(matches);
  }

  /** The finished matches whose results may not have arrived, oldest first. */
  List<Long> unheard() {
    if (bindings.isEmpty()) {
      return archived;
    }
    return latest(
        Stream.concat(
            archived.stream(),
            bindings.stream()
                .map(SeatBinding::followed)
                .filter(followed -> followed.match().isOver())
                .map(FollowedMatch::id)));
  }

  private static List<Long> latest(Stream<Long> matches) {
    return matches
        .distinct()
        .sorted(Comparator.reverseOrder())
        .limit(MAX_FINISHED)
        .sorted()
        .toList();
  }

  public synchronized void forget(Predicate<SeatBinding> done) {
    bindings = bindings.stream().filter(done.negate()).toList();
  }

  /** The lobby that {@code lobby.ready} enters again after a match. */
  public Optional<Lobby> lastLobby() {
    return Optional.ofNullable(lastLobby);
  }

  /** The last lobby is not stored, so after a restart a public match stands for its game's. */
  void recallLobby(Plan plan) {
    if (!plan.isPrivate() && plan.kind() == Plan.Kind.ORDINARY) {
      lastLobby = new Lobby(plan.game(), null);
    }
  }

  public void setLastLobby(@Nullable Lobby lobby) {
    lastLobby = lobby;
  }
}
