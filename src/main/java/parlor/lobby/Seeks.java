package parlor.lobby;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/**
 * Bots' offers of a game to whoever comes first. They are not stored, so a restart forgets them.
 * For any thread.
 */
public final class Seeks {
  /** A seek is dropped when its maker has not asked after it for this long. */
  static final Duration LIFE = Duration.ofMinutes(2);

  static final int MAX_OPEN_PER_BOT = 3;
  static final int MAX_SEEKS = Heap.fit(20_000, 32);
  private static final Duration SWEEP = Duration.ofSeconds(5);

  public record Seek(String id, Player maker, String game, TimeControl clock) {}

  /** A new seek, with the secret by which its maker asks after it. */
  public record Posted(Seek seek, String secret) {}

  /** The game that a seek has led to, and its maker's seat there. */
  public record Matched(String game, long match, int seat) {}

  private static final class State {
    final Seek seek;
    final String secretHash;
    final String address;
    long expiresAt;
    boolean taken;
    @Nullable Matched matched;

    State(Seek seek, String secretHash, String address) {
      this.address = address;
      this.seek = seek;
      this.secretHash = secretHash;
    }
  }

  private final PlayService play;
  private final Time time;
  private final BooleanSupplier coin;
  private final Map<String, State> states = new LinkedHashMap<>();
  private final Map<String, Integer> unmatchedByMaker = new HashMap<>();
  private final AddressQuota quota = new AddressQuota(Limit.SEEKS, MAX_SEEKS, "seeks");

  /** The coin decides who has the first seat. */
  Seeks(PlayService play, Time time, BooleanSupplier coin) {
    this.play = play;
    this.time = time;
    this.coin = coin;
    time.every(SWEEP, this::expire);
  }

  public synchronized Posted post(Player maker, String game, TimeControl clock, String address) {
    if (unmatchedByMaker.getOrDefault(maker.id(), 0) >= MAX_OPEN_PER_BOT) {
      throw tooMany(
          "You have " + MAX_OPEN_PER_BOT + " open seeks. Withdraw one first.",
          other -> other.matched == null && other.seek.maker().id().equals(maker.id()));
    }
    try {
      quota.take(address);
    } catch (Refusal refusal) {
      throw tooMany(refusal.getMessage(), other -> quota.isFull() || other.address.equals(address));
    }
    String secret = Tokens.random();
    State state =
        new State(
            new Seek(OfferIds.next("seek"), maker, game, clock), Tokens.hash(secret), address);
    renew(state);
    states.put(state.seek.id(), state);
    unmatchedByMaker.merge(maker.id(), 1, Integer::sum);
    return new Posted(state.seek, secret);
  }

  /**
   * There is room once the first of those that count is dropped, unless its maker keeps it alive.
   */
  private Refusal tooMany(String message, Predicate<State> counts) {
    long first =
        states.values().stream()
            .filter(counts)
            .mapToLong(state -> state.expiresAt)
            .min()
            .orElseThrow();
    return Limit.SEEKS.reached(message, SWEEP.plusMillis(Math.max(0, first - time.now())));
  }

  public synchronized int countMadeBy(String address) {
    return (int) states.values().stream().filter(state -> address.equals(state.address)).count();
  }

  public synchronized void removeMadeBy(String address) {
    removeIf(state -> address.equals(state.address));
  }

  synchronized void withdrawAllOf(String playerId) {
    removeIf(state -> state.seek.maker().id().equals(playerId));
  }

  /** Those that nobody has taken, oldest first. */
  public synchronized List<Seek> open() {
    return states.values().stream().filter(state -> !state.taken).map(n -> n.seek).toList();
  }

  /** What has become of a seek. Asking keeps an open one alive. */
  public synchronized Optional<Matched> poll(String id, String secret) {
    State state = own(id, secret);
    if (state.matched == null) {
      renew(state);
    }
    return Optional.ofNullable(state.matched);
  }

  public synchronized void withdraw(String id, String secret) {
    State state = own(id, secret);
    if (state.taken) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    remove(state);
  }

  /**
   * Opens the seek's table. A refusal leaves the seek open.
   *
   * @param takerOf seats the taker in a game, or refuses
   */
  public CompletableFuture<TableSnapshot> accept(
      String id, String takerId, Function<String, Player> takerOf, String address) {
    Taken taken = reserve(id, takerId, takerOf);
    State state = taken.state();
    Seek seek = state.seek;
    int makersSeat = coin.getAsBoolean() ? 0 : 1;
    List<Player> seats = new ArrayList<>(List.of(taken.taker()));
    seats.add(makersSeat, seek.maker());
    return play.open(Plan.of(seek.game(), seats, seek.clock()), address)
        .whenComplete(
            (opened, failure) -> {
              if (failure == null) {
                match(state, new Matched(seek.game(), opened.match().id(), makersSeat));
              } else {
                reopen(state);
              }
            });
  }

  private record Taken(State state, Player taker) {}

  private synchronized Taken reserve(String id, String takerId, Function<String, Player> takerOf) {
    State state = states.get(id);
    if (state == null) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    if (state.seek.maker().id().equals(takerId)) {
      throw new Refusal(Code.BAD_REQUEST, "cannot accept your own seek");
    }
    if (state.taken) {
      throw Refusal.bare(Code.CONFLICT);
    }
    Player taker = takerOf.apply(state.seek.game());
    state.taken = true;
    return new Taken(state, taker);
  }

  private synchronized void match(State state, Matched matched) {
    uncount(state);
    state.matched = matched;
    renew(state);
  }

  private synchronized void reopen(State state) {
    state.taken = false;
  }

  private State own(String id, String secret) {
    State state = states.get(id);
    if (state == null || !state.secretHash.equals(Tokens.hash(secret))) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    return state;
  }

  private void renew(State state) {
    state.expiresAt = time.now() + LIFE.toMillis();
  }

  private synchronized void expire() {
    long now = time.now();
    removeIf(state -> state.expiresAt <= now);
  }

  /** One whose table is being opened stays. */
  private void removeIf(Predicate<State> unwanted) {
    states.values().stream()
        .filter(state -> unwanted.test(state) && (!state.taken || state.matched != null))
        .toList()
        .forEach(this::remove);
  }

  private void remove(State state) {
    states.remove(state.seek.id());
    quota.release(state.address);
    if (state.matched == null) {
      uncount(state);
    }
  }

  private void uncount(State state) {
    unmatchedByMaker.computeIfPresent(
        state.seek.maker().id(), (id, count) -> count == 1 ? null : count - 1);
  }
}
