package parlor.lobby;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Heap;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.play.PlayService;

/**
 * Challenges and rematch offers between people. They are not stored, so a restart forgets them. One
 * that has ended stays a while, for its people to learn how. For any thread.
 */
public final class MatchOffers {
  static final Duration LIFE = Duration.ofMinutes(10);
  static final Duration KEPT_AFTER_END = Duration.ofSeconds(30);
  static final int MAX_MADE = 10;
  static final int MAX_RECEIVED = 50;
  static final int MAX_OFFERS = Heap.fit(20_000, 32);
  private static final Duration SWEEP = Duration.ofSeconds(5);

  private final PlayService play;
  private final Accounts accounts;
  private final Time time;
  private final List<Consumer<MatchOffer>> listeners = new CopyOnWriteArrayList<>();
  private final Map<String, MatchOffer> byId = new LinkedHashMap<>();

  /** The ids of offers, under each of their people's keys. */
  private final Map<String, Set<String>> byKey = new HashMap<>();

  private final AddressQuota quota = new AddressQuota(Limit.CHALLENGES, MAX_OFFERS, "offers");

  MatchOffers(PlayService play, Accounts accounts, Time time) {
    this.play = play;
    this.accounts = accounts;
    this.time = time;
    time.every(SWEEP, this::sweep);
  }

  /** The listener hears each new state of an offer under the lock, so it only hands work on. */
  public void listen(Consumer<MatchOffer> listener) {
    listeners.add(listener);
  }

  /** Those that the caller has made or been made, oldest first. */
  public synchronized List<MatchOffer> of(Credentials caller) {
    return under(caller.key()).filter(offer -> personOf(offer, caller).isPresent()).toList();
  }

  private Stream<MatchOffer> under(String key) {
    return byKey.getOrDefault(key, Set.of()).stream().map(id -> requireNonNull(byId.get(id)));
  }

  /** Who the caller is in an offer. */
  public Optional<Player> personOf(MatchOffer offer, Credentials caller) {
    return offer.people().stream().filter(person -> accounts.holds(caller, person)).findFirst();
  }

  /** Offers the plan to its other people, in place of the maker's earlier challenge to them. */
  public synchronized MatchOffer challenge(Plan plan, Player maker, String address) {
    Optional<MatchOffer> earlier =
        under(maker.id())
            .filter(
                offer ->
                    offer.rematchOf() == null
                        && offer.maker().id().equals(maker.id())
                        && idsOf(offer.plan()).equals(idsOf(plan)))
            .reduce((first, last) -> last);
    if (earlier.isPresent()
        && plan.key() != null
        && plan.key().equals(earlier.get().plan().key())) {
      return earlier.get();
    }
    earlier.ifPresent(this::refuseIfDeclined);
    earlier
        .filter(offer -> offer.state() == MatchOffer.State.PENDING)
        .ifPresent(offer -> end(offer, MatchOffer.State.WITHDRAWN));
    return post(plan, null, maker, address);
  }

  private static Set<String> idsOf(Plan plan) {
    return plan.seats().stream().map(Player::id).collect(Collectors.toSet());
  }

  /** Offers a table's rematch, or agrees to it if another of its people has offered it. */
  CompletableFuture<MatchOffer> rematch(long table, Plan plan, Player person, String address) {
    return open(agreeToRematch(table, plan, person, address), address);
  }

  private synchronized Agreement agreeToRematch(
      long table, Plan plan, Player person, String address) {
    Optional<MatchOffer> earlier =
        under(person.id())
            .filter(offer -> Objects.equals(offer.rematchOf(), table))
            .reduce((first, last) -> last);
    if (earlier.isPresent()
        && (!earlier.get().state().hasEnded() || earlier.get().table() != null)) {
      return agree(earlier.get(), person);
    }
    earlier
        .filter(offer -> offer.maker().id().equals(person.id()))
        .ifPresent(this::refuseIfDeclined);
    return agree(post(plan, table, person, address), person);
  }

  private void refuseIfDeclined(MatchOffer offer) {
    if (offer.state() == MatchOffer.State.DECLINED) {
      throw Limit.CHALLENGES.reached(
          "That has just been declined. Wait half a minute before you ask again.",
          SWEEP.plusMillis(Math.max(0, offer.expiresAt() - time.now())));
    }
  }

  private MatchOffer post(Plan plan, @Nullable Long rematchOf, Player maker, String address) {
    MatchOffer offer =
        new MatchOffer(
            OfferIds.next("offer"),
            plan,
            rematchOf,
            List.of(maker.id()),
            address,
            MatchOffer.State.PENDING,
            time.now() + LIFE.toMillis(),
            null);
    for (Player person : offer.people()) {
      if (hasLeft(person)) {
        throw new Refusal(
            Code.CONFLICT, accounts.hiddenNames().shown(person.name()) + " has left.");
      }
      requireRoom(offer, person);
    }
    quota.take(address);
    keysOf(offer)
        .forEach(
            key -> byKey.computeIfAbsent(key, unused -> new LinkedHashSet<>(2)).add(offer.id()));
    return put(offer);
  }

  /** A guest with no token is known only by their connection, so none can reach them without it. */
  private boolean hasLeft(Player person) {
    return person.kind() == Player.Kind.GUEST
        && person.tokenHash() == null
        && !accounts.presence().isConnected(person.id());
  }

  /** Those that have ended count too, or making and withdrawing them would have no bound. */
  private void requireRoom(MatchOffer offer, Player person) {
    boolean isMaker = offer.hasAgreed(person);
    List<MatchOffer> counted =
        under(person.id())
            .filter(
                other -> other.table() == null && other.maker().id().equals(person.id()) == isMaker)
            .toList();
    if (isMaker && counted.size() >= MAX_MADE) {
      throw Limit.CHALLENGES.reached(
          "You have " + MAX_MADE + " offers that are pending or have just ended. Wait a minute.");
    }
    if (counted.size() >= MAX_RECEIVED
        || counted.stream().filter(other -> other.address().equals(offer.address())).count()
            >= AddressQuota.share(MAX_RECEIVED)) {
      throw Limit.CHALLENGES.reached(
          accounts.hiddenNames().shown(person.name())
              + " has too many offers to answer. Try again later.");
    }
  }

  private static Stream<String> keysOf(MatchOffer offer) {
    return offer.people().stream().flatMap(person -> person.keys().stream());
  }

  private MatchOffer put(MatchOffer offer) {
    byId.put(offer.id(), offer);
    listeners.forEach(listener -> listener.accept(offer));
    return offer;
  }

  /** Agreeing twice is agreeing once. A table that is refused leaves the offer as it was. */
  public CompletableFuture<MatchOffer> accept(String id, Credentials caller, String address) {
    return open(agreeTo(id, caller), address);
  }

  private synchronized Agreement agreeTo(String id, Credentials caller) {
    MatchOffer offer = own(id, caller);
    if (offer.state().hasEnded() && offer.table() == null) {
      throw new Refusal(Code.CONFLICT, "That offer has been declined or withdrawn, or has lapsed.");
    }
    return agree(offer, personOf(offer, caller).orElseThrow());
  }

  /** {@code before} is there if this agreement was the last that the offer needed. */
  private record Agreement(MatchOffer offer, Optional<MatchOffer> before) {}

  private Agreement agree(MatchOffer offer, Player person) {
    MatchOffer agreed = offer.agreedBy(person);
    if (offer.state() == MatchOffer.State.PENDING && agreed.isAgreed()) {
      return new Agreement(
          put(agreed.with(MatchOffer.State.OPENING, offer.expiresAt(), null)), Optional.of(offer));
    }
    return new Agreement(agreed.equals(offer) ? offer : put(agreed), Optional.empty());
  }

  private CompletableFuture<MatchOffer> open(Agreement agreement, String address) {
    MatchOffer offer = agreement.offer();
    return agreement
        .before()
        .map(
            before ->
                play.open(offer.plan(), address)
                    .whenComplete(
                        (opened, failure) -> {
                          if (failure != null) {
                            reopen(before);
                          }
                        })
                    .thenApply(opened -> opened(offer, opened.table())))
        .orElse(completedFuture(offer));
  }

  private synchronized void reopen(MatchOffer before) {
    put(before);
  }

  private synchronized MatchOffer opened(MatchOffer offer, long table) {
    return put(
        offer.with(MatchOffer.State.ACCEPTED, time.now() + KEPT_AFTER_END.toMillis(), table));
  }

  /** Its maker withdraws it by this. Declining one that has come to nothing does nothing. */
  public synchronized void decline(String id, Credentials caller) {
    MatchOffer offer = own(id, caller);
    if (offer.isAgreed()) {
      throw new Refusal(Code.CONFLICT, "That offer has been accepted, and its match has started.");
    }
    if (offer.state() == MatchOffer.State.PENDING) {
      end(
          offer,
          accounts.holds(caller, offer.maker())
              ? MatchOffer.State.WITHDRAWN
              : MatchOffer.State.DECLINED);
    }
  }

  private MatchOffer own(String id, Credentials caller) {
    return Optional.ofNullable(byId.get(id))
        .filter(offer -> personOf(offer, caller).isPresent())
        .orElseThrow(
            () -> new Refusal(Code.NOT_FOUND, "You have no such offer: it may have lapsed."));
  }

  private void end(MatchOffer offer, MatchOffer.State how) {
    put(offer.with(how, time.now() + KEPT_AFTER_END.toMillis(), null));
  }

  private synchronized List<MatchOffer> pending(Predicate<MatchOffer> wanted) {
    return byId.values().stream()
        .filter(offer -> offer.state() == MatchOffer.State.PENDING)
        .filter(wanted)
        .toList();
  }

  private synchronized void lapse(Predicate<MatchOffer> unwanted) {
    pending(unwanted).forEach(offer -> end(offer, MatchOffer.State.LAPSED));
  }

  public int countMadeBy(String address) {
    return pending(offer -> offer.address().equals(address)).size();
  }

  public void removeMadeBy(String address) {
    lapse(offer -> offer.address().equals(address));
  }

  void withdrawAllOf(String playerId) {
    lapse(offer -> offer.plan().seatOf(playerId).isPresent());
  }

  /** Nobody may be seated opposite someone who agreed and has gone since. */
  private synchronized void sweep() {
    long now = time.now();
    lapse(
        offer ->
            offer.expiresAt() <= now
                || offer.people().stream().anyMatch(this::hasLeft)
                || !offer.agreed().stream().allMatch(accounts.presence()::isConnected));
    byId.values().stream()
        .filter(offer -> offer.state().hasEnded() && offer.expiresAt() <= now)
        .toList()
        .forEach(this::forget);
  }

  private void forget(MatchOffer offer) {
    byId.remove(offer.id());
    quota.release(offer.address());
    keysOf(offer)
        .forEach(
            key ->
                byKey.computeIfPresent(
                    key, (unused, ids) -> ids.remove(offer.id()) && ids.isEmpty() ? null : ids));
  }
}
