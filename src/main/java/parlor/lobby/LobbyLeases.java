package parlor.lobby;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Time;
import parlor.match.Player;

/**
 * Places in lobbies for players who hold no connection there. Each lasts while its player keeps
 * asking after it, so that nobody is seated opposite a browser that has closed. For any thread.
 */
public final class LobbyLeases {
  static final Duration LIFE = Duration.ofSeconds(20);
  static final int MAX_LEASES = Heap.fit(20_000, 32);
  private static final Duration SWEEP = Duration.ofSeconds(1);

  private record Lease(Queues.Member member, long expiresAt) {}

  private final Queues queues;
  private final Time time;

  /** By player id, the next to expire first. A lease may outlast the place that it was for. */
  private final Map<String, Lease> leases = new LinkedHashMap<>();

  private final AddressQuota quota = new AddressQuota(Limit.SEEKS, MAX_LEASES, "players waiting");
  private final List<Consumer<Player>> onEnd = new CopyOnWriteArrayList<>();

  LobbyLeases(Queues queues, Time time) {
    this.queues = queues;
    this.time = time;
    time.every(SWEEP, this::expire);
  }

  /** The listener hears of each lease that has ended, under the lock. */
  public void onEnd(Consumer<Player> listener) {
    onEnd.add(listener);
  }

  /** As {@link Queues#ready}, in place of any other wait of the same player. */
  public CompletableFuture<?> enter(Queues.Member member, Lobby lobby) {
    return take(member, lobby)
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                leave(member.id());
              }
            });
  }

  private synchronized CompletableFuture<?> take(Queues.Member member, Lobby lobby) {
    if (renew(member.id())
        .filter(place -> place.member().player().equals(member.player()))
        .isPresent()) {
      return completedFuture(true);
    }
    leave(member.id());
    quota.take(member.address());
    extend(member);
    // Or a line session of the same account would keep the place.
    queues.leave(member.id());
    return queues.ready(member, lobby);
  }

  /** Where this player waits, which then lasts a while longer. */
  public synchronized Optional<Queues.Place> renew(String playerId) {
    Optional<Queues.Place> place = placeOf(leases.get(playerId));
    place.ifPresent(held -> extend(held.member()));
    return place;
  }

  private Optional<Queues.Place> placeOf(@Nullable Lease lease) {
    return Optional.ofNullable(lease)
        .map(Lease::member)
        .flatMap(
            member -> queues.placeOf(member.id()).filter(place -> place.member().equals(member)));
  }

  private void extend(Queues.Member member) {
    leases.remove(member.id());
    leases.put(member.id(), new Lease(member, time.now() + LIFE.toMillis()));
  }

  /** A table that is being opened for this player opens all the same. */
  public synchronized void leave(String playerId) {
    Lease lease = leases.remove(playerId);
    if (lease != null) {
      quota.release(lease.member().address());
      if (placeOf(lease).isPresent()) {
        queues.leave(playerId);
      }
      onEnd.forEach(listener -> listener.accept(lease.member().player()));
    }
  }

  private synchronized void expire() {
    long now = time.now();
    leases.values().stream()
        .takeWhile(lease -> lease.expiresAt() <= now)
        .toList()
        .forEach(lease -> leave(lease.member().id()));
  }
}
