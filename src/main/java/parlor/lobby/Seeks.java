package parlor.lobby;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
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

  private static final class Posting {
    final Seek seek;
    final String secretHash;
    final String address;
    long expiresAt;
    boolean taken;
    @Nullable Matched matched;

    Posting(Seek seek, String secretHash, String address) {
      this.address = address;
      this.seek = seek;
      this.secretHash = secretHash;
    }
  }

  private final PlayService play;
  private final Time time;
  private final BooleanSupplier coin;
  private final Map<String, Posting> postings = new LinkedHashMap<>();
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
    Posting posting =
        new Posting(
            new Seek(OfferIds.next("seek"), maker, game, clock), Tokens.hash(secret), address);
    renew(posting);
    postings.put(posting.seek.id(), posting);
    unmatchedByMaker.merge(maker.id(), 1, Integer::sum);
    return new Posted(posting.seek, secret);
  }

  /**
   * There is room once the first of those that count is dropped, unless its maker keeps it alive.
   */
  private Refusal tooMany(String message, Predicate<Posting> counts) {
    long first =
        postings.values().stream()
            .filter(counts)
            .mapToLong(posting -> posting.expiresAt)
            .min()
            .orElseThrow();
    return Limit.SEEKS.reached(message, SWEEP.plusMillis(Math.max(0, first - time.now())));
  }

  public synchronized int countFrom(Predicate<String> address) {
    return (int)
        postings.values().stream().filter(posting -> address.test(posting.address)).count();
  }

  public synchronized void removeFrom(Predicate<String> address) {
    removeIf(posting -> address.test(posting.address));
  }

  synchronized void withdrawAllOf(String playerId) {
    removeIf(posting -> posting.seek.maker().id().equals(playerId));
  }

  /** Those that nobody has taken, oldest first. */
  public synchronized List<Seek> open() {
    return postings.values().stream().filter(posting -> !posting.taken).map(n -> n.seek).toList();
  }

  /** What has become of a seek. Asking keeps an open one alive. */
  public synchronized Optional<Matched> poll(String id, String secret) {
    Posting posting = own(id, secret);
    if (posting.matched == null) {
      renew(posting);
    }
    return Optional.ofNullable(posting.matched);
  }

  public synchronized void withdraw(String id, String secret) {
    Posting posting = own(id, secret);
    if (posting.taken) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    remove(posting);
  }

  /** Opens the seek's table. A refusal leaves the seek open. */
  public CompletableFuture<TableSnapshot> accept(String id, Account taker, String address) {
    Posting posting = reserve(id, taker);
    Seek seek = posting.seek;
    int makersSeat = coin.getAsBoolean() ? 0 : 1;
    List<Player> seats = new ArrayList<>(List.of(taker.botPlayer()));
    seats.add(makersSeat, seek.maker());
    return play.open(Plan.of(seek.game(), seats, seek.clock()), address)
        .whenComplete(
            (opened, failure) -> {
              if (failure == null) {
                match(posting, new Matched(seek.game(), opened.match().id(), makersSeat));
              } else {
                reopen(posting);
              }
            });
  }

  private synchronized Posting reserve(String id, Account taker) {
    Posting posting = postings.get(id);
    if (posting == null) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    if (posting.seek.maker().id().equals(taker.id())) {
      throw new Refusal(Code.BAD_REQUEST, "cannot accept your own seek");
    }
    if (posting.taken) {
      throw Refusal.bare(Code.CONFLICT);
    }
    requireNonNull(taker.bot()).requirePlays(posting.seek.game());
    posting.taken = true;
    return posting;
  }

  private synchronized void match(Posting posting, Matched matched) {
    uncount(posting);
    posting.matched = matched;
    renew(posting);
  }

  private synchronized void reopen(Posting posting) {
    posting.taken = false;
  }

  private Posting own(String id, String secret) {
    Posting posting = postings.get(id);
    if (posting == null || !posting.secretHash.equals(Tokens.hash(secret))) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    return posting;
  }

  private void renew(Posting posting) {
    posting.expiresAt = time.now() + LIFE.toMillis();
  }

  private synchronized void expire() {
    long now = time.now();
    removeIf(posting -> posting.expiresAt <= now);
  }

  /** One whose table is being opened stays. */
  private void removeIf(Predicate<Posting> unwanted) {
    postings.values().stream()
        .filter(posting -> unwanted.test(posting) && (!posting.taken || posting.matched != null))
        .toList()
        .forEach(this::remove);
  }

  private void remove(Posting posting) {
    postings.remove(posting.seek.id());
    quota.release(posting.address);
    if (posting.matched == null) {
      uncount(posting);
    }
  }

  private void uncount(Posting posting) {
    unmatchedByMaker.computeIfPresent(
        posting.seek.maker().id(), (id, count) -> count == 1 ? null : count - 1);
  }
}
