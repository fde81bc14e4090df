package parlor.lobby;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.game.Catalog;
import parlor.game.GameInfo;
import parlor.table.Plan;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.Tables;
import parlor.table.TimeControl;

/**
 * The lobbies, which seat their ready players in the order in which they became ready. For any
 * thread: one lock guards them all, and members and the herald are called under it.
 *
 * @param <M> who waits
 */
public final class Queues<M extends Queues.Member> {
  private static final Duration RETRY = Duration.ofSeconds(1);

  /** Someone who can wait in a lobby. No method may wait, or call back. */
  public interface Member {
    Player player();

    /** What its place in a lobby, and a table that it completes, are counted against. */
    String address();

    boolean isPlaying();
  }

  /** Who is in a lobby, by name, and how many seats its game has. */
  public record Roster(List<String> players, List<String> ready, int min, int max) {}

  /** Tells members what happens in their lobby. It must only hand the news on. */
  public interface Herald<M> {
    void changed(Roster roster, Collection<M> members);

    void countdown(Duration left, Collection<M> members);
  }

  /**
   * What the lobbies are handed.
   *
   * @param clocks by game
   * @param creations counts a table against an address, or refuses
   */
  public record Parts(
      Catalog catalog,
      Tables tables,
      Function<String, TimeControl> clocks,
      Consumer<String> creations,
      Time time,
      Duration countdown) {}

  /** One lobby that has someone in it. */
  private final class Waiting {
    final Lobby lobby;
    final GameInfo game;
    final Set<M> players = new LinkedHashSet<>();
    final List<M> ready = new ArrayList<>();
    Time.@Nullable Timer countdown;
    long startsAt;

    Waiting(Lobby lobby) {
      this.lobby = lobby;
      game = parts.catalog().require(lobby.game()).info();
    }
  }

  private final Parts parts;
  private final Herald<M> herald;
  private final Map<Lobby, Waiting> lobbies = new HashMap<>();
  private final Map<M, Waiting> places = new HashMap<>();

  /** Those whose table is being opened, and whether each goes back to the lobby if that fails. */
  private final Map<M, Boolean> seating = new HashMap<>();

  public Queues(Parts parts, Herald<M> herald) {
    this.parts = parts;
    this.herald = herald;
  }

  /** Whether this member is in a match, or is being seated in one. */
  public synchronized boolean isBusy(M member) {
    return seating.containsKey(member) || member.isPlaying();
  }

  /**
   * Enters a lobby, and leaves any other. It is refused with {@link Code#CONFLICT} for a member who
   * is busy, and with {@link Code#AT_CAPACITY} if the lobby is full.
   */
  public synchronized void enter(M member, Lobby lobby) {
    boolean wasThere = isIn(member, lobby);
    Waiting waiting = admit(member, lobby);
    announce(waiting, wasThere ? List.of(member) : waiting.players);
    if (waiting.countdown != null) {
      herald.countdown(timeLeft(waiting), List.of(member));
    }
  }

  /**
   * Makes a member ready in a lobby, which it enters if need be. If that fills a table, the future
   * ends once every watcher has seen the match start, or fails with the member not ready.
   */
  public synchronized CompletableFuture<?> ready(M member, Lobby lobby) {
    boolean wasThere = isIn(member, lobby);
    Waiting waiting = admit(member, lobby);
    if (waiting.ready.contains(member)) {
      return completedFuture(true);
    }
    waiting.ready.add(member);
    announce(waiting, waiting.players);
    if (waiting.ready.size() == waiting.game.maxSeats()) {
      return seat(waiting, member);
    }
    if (waiting.countdown != null && !wasThere) {
      herald.countdown(timeLeft(waiting), List.of(member));
    }
    keepCountdown(waiting);
    return completedFuture(true);
  }

  /** Takes a member out of its lobby, if it is in one. */
  public synchronized void leave(M member) {
    seating.replace(member, false);
    Waiting waiting = places.remove(member);
    if (waiting != null) {
      waiting.players.remove(member);
      waiting.ready.remove(member);
      shrunk(waiting);
    }
  }

  public synchronized Optional<Lobby> lobbyOf(M member) {
    return Optional.ofNullable(places.get(member)).map(waiting -> waiting.lobby);
  }

  /** How many are in a game's public lobby. */
  public synchronized int waitingFor(String game) {
    Waiting waiting = lobbies.get(new Lobby(game, null));
    return waiting == null ? 0 : waiting.players.size();
  }

  private boolean isIn(M member, Lobby lobby) {
    return lobbyOf(member).filter(lobby::equals).isPresent();
  }

  private Waiting admit(M member, Lobby lobby) {
    if (isBusy(member)) {
      throw new Refusal(Code.CONFLICT, "Your match is starting.");
    }
    Waiting waiting = lobbies.computeIfAbsent(lobby, Waiting::new);
    if (!waiting.players.contains(member)) {
      int room = lobby.room() == null ? Lobby.MAX_PUBLIC_PLAYERS : waiting.game.maxSeats();
      if (waiting.players.size() >= room) {
        throw new Refusal(
            Code.AT_CAPACITY,
            "This lobby holds " + room + " players, and is full. Try later, or in another room.");
      }
      int share = AddressQuota.share(Lobby.MAX_PUBLIC_PLAYERS);
      if (waiting.players.stream().filter(other -> other.address().equals(member.address())).count()
          >= share) {
        throw new Refusal(
            Code.AT_CAPACITY,
            "Your address has "
                + share
                + " players in this lobby, half of what it holds. Try later, or in a room.");
      }
      leave(member);
      waiting.players.add(member);
      places.put(member, waiting);
    }
    return waiting;
  }

  private void shrunk(Waiting waiting) {
    keepCountdown(waiting);
    if (waiting.players.isEmpty()) {
      lobbies.remove(waiting.lobby, waiting);
    } else {
      announce(waiting, waiting.players);
    }
  }

  private void announce(Waiting waiting, Collection<M> to) {
    GameInfo game = waiting.game;
    herald.changed(
        new Roster(names(waiting.players), names(waiting.ready), game.minSeats(), game.maxSeats()),
        to);
  }

  private List<String> names(Collection<M> members) {
    return members.stream().map(member -> member.player().name()).toList();
  }

  /** A countdown runs while enough are ready, and only then. */
  private void keepCountdown(Waiting waiting) {
    if (waiting.ready.size() < waiting.game.minSeats()) {
      stopCountdown(waiting);
    } else if (waiting.countdown == null) {
      // A full table waits here only after it could not be opened.
      boolean full = waiting.ready.size() >= waiting.game.maxSeats();
      Duration wait = full ? RETRY : parts.countdown();
      waiting.startsAt = parts.time().now() + wait.toMillis();
      waiting.countdown = parts.time().after(wait, () -> countedDown(waiting));
      if (!full) {
        herald.countdown(wait, waiting.players);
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
  private CompletableFuture<?> seat(Waiting waiting, @Nullable M last) {
    stopCountdown(waiting);
    List<M> first =
        waiting.ready.subList(0, Math.min(waiting.ready.size(), waiting.game.maxSeats()));
    List<M> seated = List.copyOf(first);
    first.clear();
    for (M member : seated) {
      waiting.players.remove(member);
      places.remove(member);
      seating.put(member, true);
    }
    shrunk(waiting);
    return completedFuture(seated)
        .thenCompose(members -> open(waiting.lobby, members))
        .whenComplete((standing, failure) -> settle(waiting.lobby, seated, last, failure));
  }

  private CompletableFuture<Standing> open(Lobby lobby, List<M> members) {
    String address = members.get(members.size() - 1).address();
    parts.creations().accept(address);
    Plan plan =
        Plan.of(
            lobby.game(),
            members.stream().map(Member::player).toList(),
            parts.clocks().apply(lobby.game()));
    CompletableFuture<Standing> shown = new CompletableFuture<>();
    return parts
        .tables()
        .open(lobby.room() == null ? plan : plan.asPrivate(), address)
        .thenCompose(
            table -> {
              table.inOrder(shown::complete);
              return shown;
            });
  }

  private synchronized void settle(
      Lobby lobby, List<M> seated, @Nullable M last, @Nullable Throwable failure) {
    List<M> staying =
        seated.stream()
            .filter(member -> seating.getOrDefault(member, false))
            .collect(Collectors.toCollection(ArrayList::new));
    seated.forEach(seating::remove);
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
    waiting.players.addAll(staying);
    staying.forEach(member -> places.put(member, waiting));
    waiting.ready.addAll(
        0,
        staying.stream()
            .filter(member -> !member.equals(last) && (!botIsFull || member.player().isHuman()))
            .toList());
    announce(waiting, waiting.players);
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
