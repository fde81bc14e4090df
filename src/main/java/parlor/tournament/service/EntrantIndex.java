package parlor.tournament.service;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.tournament.Tournament;

/** Who is in which tournament, and has more to play there. For any thread. */
public final class EntrantIndex {
  /** A tournament in which a player has a part. */
  public record Part(String id, String name, Tournament.State state) {}

  private final Accounts accounts;

  /** By player id, then by tournament id. */
  private final Map<String, Map<String, Part>> parts = new HashMap<>();

  private final Map<String, List<Player>> playersByTournament = new HashMap<>();

  public EntrantIndex(Accounts accounts) {
    this.accounts = accounts;
  }

  synchronized void update(Tournament tournament) {
    String id = tournament.id();
    for (Player player : requireNonNullElse(playersByTournament.remove(id), List.<Player>of())) {
      parts.computeIfPresent(
          player.id(), (unused, own) -> own.remove(id) != null && own.isEmpty() ? null : own);
    }
    List<Player> players =
        tournament
            .contenders()
            .mapToObj(at -> tournament.entrants().get(at).player())
            .filter(player -> !player.isHouse())
            .toList();
    Part part = new Part(id, tournament.setup().name(), tournament.state());
    for (Player player : players) {
      parts.computeIfAbsent(player.id(), unused -> new TreeMap<>()).put(id, part);
    }
    if (!players.isEmpty()) {
      playersByTournament.put(id, players);
    }
  }

  public synchronized boolean has(String playerId) {
    return parts.containsKey(playerId);
  }

  /** A tournament that this player has a part in. */
  public Optional<Part> anyOf(String playerId) {
    return find(playerId, part -> true);
  }

  /** A tournament that keeps this player out of the lobbies. */
  public Optional<Part> keepingFromLobby(String playerId) {
    return find(playerId, part -> part.state() != Tournament.State.PAUSED);
  }

  private synchronized Optional<Part> find(String playerId, Predicate<Part> counts) {
    return parts.getOrDefault(playerId, Map.of()).values().stream().filter(counts).findFirst();
  }

  /** A player's matches, and the place that a tournament keeps while it is empty. */
  public int placesTaken(String playerId, PlayService play) {
    boolean keptEmpty =
        has(playerId)
            && play.seatsOf(playerId).stream()
                .noneMatch(seat -> seat.match().plan().kind() == Plan.Kind.TOURNAMENT);
    return play.load(playerId) + (keptEmpty ? 1 : 0);
  }

  /** How many other matches a player may have: one place is kept for its tournament matches. */
  public int capacity(Player player, Plan plan) {
    int own =
        plan.kind() == Plan.Kind.TOURNAMENT ? Integer.MAX_VALUE : accounts.capacity(player.id());
    Optional<Part> entered =
        own == Integer.MAX_VALUE ? Optional.empty() : find(player.id(), part -> true);
    if (entered.isPresent() && own == 1) {
      throw new Refusal(
          Code.AT_CAPACITY,
          accounts.hiddenNames().shown(player.name())
              + " has a capacity of 1 game, which is kept for the tournament "
              + Spelling.quote(accounts.hiddenNames().shown(entered.get().name()))
              + ".");
    }
    return entered.isPresent() ? own - 1 : own;
  }
}
