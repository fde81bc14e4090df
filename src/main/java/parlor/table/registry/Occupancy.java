package parlor.table.registry;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.table.Table;

/** Who sits at which unfinished table, and whether there is room for more. For any thread. */
final class Occupancy {
  /** What a table holds while it plays. */
  private record Places(String address, List<String> players) {}

  /** Of the heap. The rest is for connections, accounts, tournaments and the collector. */
  private static final double MATCHES_PART = 0.55;

  private final TableRegistry.Settings settings;
  private final HeapBudget<Table> heap;
  private final TableRegistry.Capacity capacity;
  private final Map<Table, Places> places = new HashMap<>();
  private final Map<String, Set<Table>> byPlayer = new HashMap<>();
  private final Map<String, Integer> byAddress = new HashMap<>();

  /** Those whose end is about to be shown, or has just been. */
  private final Set<Table> ending = new HashSet<>();

  Occupancy(TableRegistry.Settings settings, TableRegistry.Capacity capacity) {
    this.settings = settings;
    this.capacity = capacity;
    long bytes = (long) (MATCHES_PART * Heap.BYTES);
    // An operator who lets one address have over half of the matches means their memory too.
    double share =
        Math.max(0.5, (double) settings.liveMatchesPerAddress() / settings.liveMatches());
    heap = new HeapBudget<>(bytes, (long) (share * bytes));
  }

  /** Takes the places of tables that open together, or refuses them all. */
  synchronized void reserve(List<Table> tables) {
    releaseDone();
    Match match = tables.get(0).snapshot().match();
    String address = match.header().openedFrom();
    if (places.size() + tables.size() > settings.liveMatches()) {
      throw Limit.LIVE_MATCHES.reached(
          "The server is full: limits.live-matches is " + settings.liveMatches() + ".");
    }
    if (!address.equals(AddressQuota.NO_ADDRESS)
        && byAddress.getOrDefault(address, 0) + tables.size() > settings.liveMatchesPerAddress()) {
      throw Limit.LIVE_MATCHES_PER_ADDRESS.reachedByAddress(
          "Your address has too many live matches: limits.live-matches-per-address is "
              + settings.liveMatchesPerAddress()
              + ".");
    }
    heap.requireRoom(address, tables.size() * tables.get(0).heapBytes());
    match.seats().forEach(player -> checkCapacity(player, match));
    tables.forEach(this::add);
  }

  HeapBudget<Table> heap() {
    return heap;
  }

  synchronized void add(Table table) {
    String address = table.snapshot().match().header().openedFrom();
    heap.add(table, address, table.heapBytes());
    places.put(table, new Places(address, new ArrayList<>(2)));
    byAddress.merge(address, 1, Integer::sum);
    table.snapshot().match().seats().forEach(player -> seat(table, player));
  }

  /** Takes the place of a player who is about to use an invite. */
  synchronized void reserve(Table table, Player player) {
    releaseDone();
    checkCapacity(player, table.snapshot().match());
    seat(table, player);
  }

  private void seat(Table table, Player player) {
    Places held = places.get(table);
    if (held != null && !player.isHouse() && !player.isOpen()) {
      held.players().add(player.id());
      byPlayer.computeIfAbsent(player.id(), id -> new LinkedHashSet<>(2)).add(table);
    }
  }

  synchronized void release(Table table, Player player) {
    Places held = places.get(table);
    if (held != null
        && held.players().remove(player.id())
        && !held.players().contains(player.id())) {
      unseat(table, player.id());
    }
  }

  /**
   * Frees a table's places at the instant that it shows its end. Whoever sees the end then has room
   * for another match, and whoever finds the match gone from a list sees its end.
   */
  synchronized void releaseOnceDone(Table table) {
    ending.add(table);
  }

  private void releaseDone() {
    if (!ending.isEmpty()) {
      ending.stream().filter(table -> table.snapshot().isDone()).toList().forEach(this::release);
    }
  }

  synchronized void release(Table table) {
    ending.remove(table);
    heap.release(table);
    Places held = places.remove(table);
    if (held != null) {
      byAddress.computeIfPresent(held.address(), (address, count) -> count == 1 ? null : count - 1);
      held.players().forEach(player -> unseat(table, player));
    }
  }

  private void unseat(Table table, String playerId) {
    byPlayer.computeIfPresent(
        playerId, (id, tables) -> tables.remove(table) && tables.isEmpty() ? null : tables);
  }

  synchronized List<Table> tablesOf(String playerId) {
    releaseDone();
    return List.copyOf(byPlayer.getOrDefault(playerId, Set.of()));
  }

  synchronized int size() {
    releaseDone();
    return places.size();
  }

  /** A mirror pair counts as one. */
  synchronized int load(String playerId) {
    releaseDone();
    return load(playerId, header -> true);
  }

  private int load(String playerId, Predicate<Header> counts) {
    return (int)
        byPlayer.getOrDefault(playerId, Set.of()).stream()
            .map(table -> table.snapshot().match().header())
            .filter(counts)
            .map(header -> Math.min(header.id(), requireNonNullElse(header.mirror(), header.id())))
            .distinct()
            .count();
  }

  private void checkCapacity(Player player, Match match) {
    int allowed = capacity.of(player, match.plan());
    if (allowed < Integer.MAX_VALUE
        && load(player.id(), header -> header.plan().kind() != Plan.Kind.TOURNAMENT) >= allowed) {
      throw new Refusal(
          Code.AT_CAPACITY,
          match.hiddenNames().shown(player.name())
              + " is at its capacity of "
              + allowed
              + " games at once. Try again later.");
    }
  }
}
