package parlor.lobby;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.game.GameInfo;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.table.message.TableSnapshot;

/**
 * The lobbies, which seat their ready players in the order in which they became ready. For any
 * thread: one lock guards them all, and listeners are called under it.
 */
public final class Queues {
  private static final Duration RETRY = Duration.ofSeconds(1);

  /**
   * Someone who waits in a lobby, and is known there by their player's id.
   *
   * @param address what their place, and a table that they complete, are counted against
   */
  public record Member(Player player, String address) {
    String id() {
      return player.id();
    }
  }

  /** Who is in a lobby, by name, and how many seats its game has. */
  public record Attendance(List<String> players, List<String> ready, int min, int max) {}

  /** Where a member waits, and how long until the match starts if a countdown runs. */
  public record Place(
      Member member, Lobby lobby, Attendance attendance, Optional<Duration> startsIn) {}

  /** Hears what these members are to be told of their lobby. It must only hand that on. */
  public interface Listener {
    void changed(Attendance attendance, List<Member> members);

    void countdown(Duration left, List<Member> members);
  }

  /** One lobby that has someone in it. */
  private final class Waiting {
    final Lobby lobby;
    final GameInfo game;
    final Map<String, Member> players = new LinkedHashMap<>();
    final List<Member> ready = new ArrayList<>();
    Time.@Nullable Timer countdown;
    long startsAt;

    Waiting(Lobby lobby) {
      this.lobby = lobby;
      game = parts.catalog().require(lobby.game()).info();
    }
  }

  private final Matchmaking.Parts parts;
  private final Duration countdown;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final Map<Lobby, Waiting> lobbies = new LinkedHashMap<>();
  private final Map<String, Waiting> places = new HashMap<>();

  /** Those whose table is being opened, with the place that each goes back to if that fails. */
  private final Map<String, Optional<Place>> seating = new HashMap<>();

  Queues(Matchmaking.Parts parts, Duration countdown) {
    this.parts = parts;
    this.countdown = countdown;
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  /** Whether this player's table is being opened. It holds until every door has heard of that. */
  public synchronized boolean isBeingSeated(String playerId) {
    return seating.containsKey(playerId);
  }

  /**
   * Enters a lobby, and leaves any other. It is refused with {@link Code#CONFLICT} for a member who
   * is being seated, and with {@link Code#AT_CAPACITY} if the lobby is full.
   */
  public synchronized void enter(Member member, Lobby lobby) {
    boolean wasThere = isIn(member, lobby);
    Waiting waiting = admit(member, lobby);
    announce(waiting, wasThere ? List.of(member) : waiting.players.values());
    if (waiting.countdown != null) {
      announceCountdown(timeLeft(waiting), List.of(member));
    }
  }

  /**
   * Makes a member ready in a lobby, which it enters if need be. If that fills a table, the future
   * ends once every listener has seen the match start, or fails with the member not ready.
   */
  public synchronized CompletableFuture<?> ready(Member member, Lobby lobby) {
    boolean wasThere = isIn(member, lobby);
    Waiting waiting = admit(member, lobby);
    if (waiting.ready.stream().map(Member::id).anyMatch(member.id()::equals)) {
      return completedFuture(true);
    }
    waiting.ready.add(member);
    announce(waiting, waiting.players.values());
    if (waiting.ready.size() == waiting.game.maxSeats()) {
      return seat(waiting, member);
    }
    if (waiting.countdown != null && !wasThere) {
      announceCountdown(timeLeft(waiting), List.of(member));
    }
    keepCountdown(waiting);
    return completedFuture(true);
  }

  /** Takes a member out of its lobby, if it is in one. */
  public synchronized void leave(String playerId) {
    seating.replace(playerId, Optional.empty());
    Waiting waiting = places.remove(playerId);
    if (waiting != null) {
      waiting.players.remove(playerId);
      waiting.ready.removeIf(member -> member.id().equals(playerId));
      shrunk(waiting);
    }
  }

  public synchronized Optional<Lobby> lobbyOf(String playerId) {
    return Optional.ofNullable(places.get(playerId)).map(waiting -> waiting.lobby);
  }

  /** A member keeps its place until every door has heard of its table. */
  synchronized Optional<Place> placeOf(String playerId) {
    return Optional.ofNullable(places.get(playerId))
        .map(
            waiting ->
                new Place(
                    requireNonNull(waiting.players.get(playerId)),
                    waiting.lobby,
                    attendance(waiting),
                    Optional.ofNullable(waiting.countdown).map(running -> timeLeft(waiting))))
        .or(() -> seating.getOrDefault(playerId, Optional.empty()));
  }

  /** The first so many public lobbies in which someone is ready. */
  public synchronized Map<Lobby, Attendance> withReadyPlayers(int most) {
    Map<Lobby, Attendance> found = new LinkedHashMap<>();
    lobbies.values().stream()
        .filter(waiting -> waiting.lobby.room() == null && !waiting.ready.isEmpty())
        .limit(most)
        .forEach(waiting -> found.put(waiting.lobby, attendance(waiting)));
    return found;
  }

  /** Whoever chooses the game's usual clock meets those who chose none. */
  public Lobby publicLobby(String game, Optional<TimeControl> clock) {
    return new Lobby(
        game,
        null,
        clock.filter(chosen -> !chosen.equals(parts.play().usualClock(game))).orElse(null));
  }

  /** How many are in a game's public lobby. */
  public synchronized int waitingFor(String game) {
    Waiting waiting = lobbies.get(new Lobby(game, null));
    return waiting == null ? 0 : waiting.players.size();
  }

  private boolean isIn(Member member, Lobby lobby) {
    return lobbyOf(member.id()).filter(lobby::equals).isPresent();
  }

  private Waiting admit(Member member, Lobby lobby) {
    if (isBeingSeated(member.id())) {
      throw new Refusal(Code.CONFLICT, "Your match is starting.");
    }
    Waiting waiting = lobbies.computeIfAbsent(lobby, Waiting::new);
    if (!waiting.players.containsKey(member.id())) {
      int room = lobby.room() == null ? Lobby.MAX_PUBLIC_PLAYERS : waiting.game.maxSeats();
      if (waiting.players.size() >= room) {
        throw new Refusal(
            Code.AT_CAPACITY,
            "This lobby holds " + room + " players, and is full. Try later, or in another room.");
      }
      int share = AddressQuota.share(Lobby.MAX_PUBLIC_PLAYERS);
      if (waiting.players.values().stream()
              .filter(other -> other.address().equals(member.address()))
              .count()
          >= share) {
        throw new Refusal(
            Code.AT_CAPACITY,
            "Your address has "
                + share
                + " players in this lobby, half of what it holds. Try later, or in a room.");
      }
      leave(member.id());
      add(waiting, member);
    }
    return waiting;
  }

  private void shrunk(Waiting waiting) {
    keepCountdown(waiting);
    if (waiting.players.isEmpty()) {
      lobbies.remove(waiting.lobby, waiting);
    } else {
      announce(waiting, waiting.players.values());
    }
  }

  private void add(Waiting waiting, Member member) {
    waiting.players.put(member.id(), member);
    places.put(member.id(), waiting);
  }

  private void announce(Waiting waiting, Collection<Member> to) {
    Attendance attendance = attendance(waiting);
    listeners.forEach(listener -> listener.changed(attendance, List.copyOf(to)));
  }

  private Attendance attendance(Waiting waiting) {
    GameInfo game = waiting.game;
    return new Attendance(
        names(waiting.players.values()), names(waiting.ready), game.minSeats(), game.maxSeats());
  }

  private void announceCountdown(Duration left, Collection<Member> to) {
    listeners.forEach(listener -> listener.countdown(left, List.copyOf(to)));
  }

  private List<String> names(Collection<Member> members) {
    return members.stream().map(member -> member.player().name()).toList();
  }

  /** A countdown runs while enough are ready, and only then. */
  private void keepCountdown(Waiting waiting) {
    if (waiting.ready.size() < waiting.game.minSeats()) {
      stopCountdown(waiting);
    } else if (waiting.countdown == null) {
      // A full table waits here only after it could not be opened.
      boolean full = waiting.ready.size() >= waiting.game.maxSeats();
      Duration wait = full ? RETRY : countdown;
      waiting.startsAt = parts.time().now() + wait.toMillis();
      waiting.countdown = parts.time().after(wait, () -> countedDown(waiting));
      if (!full) {
        announceCountdown(wait, waiting.players.values());
      }
    }
  }

  private void stopCountdown(Waiting waiting) {
    if (waiting.countdown != null) {
      waiting.countdown.cancel();
      waiting.countdown = null;
    }
  }

  private Duration timeLeft(Waiting waiting) {
    return Duration.ofMillis(Math.max(0, waiting.startsAt - parts.time().now()));
  }

  private synchronized void countedDown(Waiting waiting) {
    if (waiting.countdown != null && timeLeft(waiting).isZero()) {
      seat(waiting, null);
    }
  }

  /** {@code last} is the member whose request filled the table, if one did. */
  private CompletableFuture<?> seat(Waiting waiting, @Nullable Member last) {
    stopCountdown(waiting);
    List<Member> first =
        waiting.ready.subList(0, Math.min(waiting.ready.size(), waiting.game.maxSeats()));
    List<Member> seated = List.copyOf(first);
    first.clear();
    Attendance full =
        new Attendance(
            names(seated), names(seated), waiting.game.minSeats(), waiting.game.maxSeats());
    for (Member member : seated) {
      waiting.players.remove(member.id());
      places.remove(member.id());
      seating.put(
          member.id(),
          Optional.of(new Place(member, waiting.lobby, full, Optional.of(Duration.ZERO))));
    }
    shrunk(waiting);
    return completedFuture(seated)
        .thenCompose(members -> open(waiting.lobby, members))
        .whenComplete((snapshot, failure) -> settle(waiting.lobby, seated, last, failure));
  }

  private CompletableFuture<TableSnapshot> open(Lobby lobby, List<Member> members) {
    String address = members.get(members.size() - 1).address();
    parts.creations().accept(address);
    List<Player> seats = members.stream().map(Member::player).toList();
    Plan plan =
        lobby.clock() == null
            ? parts.play().usualPlan(lobby.game(), seats)
            : Plan.of(lobby.game(), seats, lobby.clock());
    return parts.play().open(lobby.room() == null ? plan : plan.asPrivate(), address);
  }

  private synchronized void settle(
      Lobby lobby, List<Member> seated, @Nullable Member last, @Nullable Throwable failure) {
    List<Member> staying =
        seated.stream()
            .filter(member -> placeOf(member.id()).isPresent())
            .collect(Collectors.toCollection(ArrayList::new));
    seated.forEach(member -> seating.remove(member.id()));
    if (failure == null || staying.isEmpty()) {
      return;
    }
    Code code = Refusal.of(failure).code();
    // A bot with no free place would fail every table that it is offered.
    boolean botIsFull = code == Code.AT_CAPACITY;
    if (code == Code.RATE_LIMITED) {
      // The table counts against the last one's address, so the next try is on another's.
      Collections.rotate(staying, 1);
    }
    Waiting waiting = lobbies.computeIfAbsent(lobby, Waiting::new);
    staying.forEach(member -> add(waiting, member));
    waiting.ready.addAll(
        0,
        staying.stream()
            .filter(member -> !member.equals(last) && (!botIsFull || member.player().isHuman()))
            .toList());
    announce(waiting, waiting.players.values());
    if (last != null) {
      keepCountdown(waiting);
    } else {
      parts.time().after(RETRY, () -> tryAgain(waiting));
    }
  }

  private synchronized void tryAgain(Waiting waiting) {
    keepCountdown(waiting);
  }
}
