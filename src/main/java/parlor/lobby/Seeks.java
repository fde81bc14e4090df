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
import parlor.table.Plan;
import parlor.table.Player;
import parlor.table.Table;
import parlor.table.Tables;
import parlor.table.TimeControl;

/**
 * Bots' offers of a game to whoever comes first. They are not stored, so a restart forgets them.
 * For any thread.
 */
public final class Seeks {
  /** A seek is dropped when its maker has not asked after it for this long. */
  public static final Duration LIFE = Duration.ofMinutes(2);

  public static final int MAX_OPEN_PER_BOT = 3;
  static final int MAX_SEEKS = Heap.fit(20_000, 32);
  private static final Duration SWEEP = Duration.ofSeconds(5);

  public record Seek(String id, Player maker, String game, TimeControl clock) {}

  /** A new seek, with the secret by which its maker asks after it. */
  public record Posted(Seek seek, String secret) {}

  /** The game that a seek has led to, and its maker's seat there. */
  public record Matched(String game, long match, int seat) {}

  private static final class Notice {
    final Seek seek;
    final String secretHash;
    final String address;
    long expiresAt;
    boolean taken;
    @Nullable Matched matched;

    Notice(Seek seek, String secretHash, String address) {
      this.address = address;
      this.seek = seek;
      this.secretHash = secretHash;
    }
  }

  private final Tables tables;
  private final Time time;
  private final BooleanSupplier coin;
  private final Map<String, Notice> notices = new LinkedHashMap<>();
  private final Map<String, Integer> unmatchedByMaker = new HashMap<>();
  private final AddressQuota quota = new AddressQuota(Limit.SEEKS, MAX_SEEKS, "seeks");

  /** The coin decides who has the first seat. */
  public Seeks(Tables tables, Time time, BooleanSupplier coin) {
    this.tables = tables;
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
    Notice notice =
        new Notice(
            new Seek(OfferIds.next("seek"), maker, game, clock), Tokens.hash(secret), address);
    renew(notice);
    notices.put(notice.seek.id(), notice);
    unmatchedByMaker.merge(maker.id(), 1, Integer::sum);
    return new Posted(notice.seek, secret);
  }

  /**
   * There is room once the first of those that count is dropped, unless its maker keeps it alive.
   */
  private Refusal tooMany(String message, Predicate<Notice> counts) {
    long first =
        notices.values().stream()
            .filter(counts)
            .mapToLong(notice -> notice.expiresAt)
            .min()
            .orElseThrow();
    return Limit.SEEKS.reached(message, SWEEP.plusMillis(Math.max(0, first - time.now())));
  }

  public synchronized int countFrom(Predicate<String> address) {
    return (int) notices.values().stream().filter(notice -> address.test(notice.address)).count();
  }

  public synchronized void removeFrom(Predicate<String> address) {
    removeIf(notice -> address.test(notice.address));
  }

  public synchronized void withdrawAllOf(String playerId) {
    removeIf(notice -> notice.seek.maker().id().equals(playerId));
  }

  /** Those that nobody has taken, oldest first. */
  public synchronized List<Seek> open() {
    return notices.values().stream().filter(notice -> !notice.taken).map(n -> n.seek).toList();
  }

  /** What has become of a seek. Asking keeps an open one alive. */
  public synchronized Optional<Matched> poll(String id, String secret) {
    Notice notice = own(id, secret);
    if (notice.matched == null) {
      renew(notice);
    }
    return Optional.ofNullable(notice.matched);
  }

  public synchronized void withdraw(String id, String secret) {
    Notice notice = own(id, secret);
    if (notice.taken) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    remove(notice);
  }

  /** Opens the seek's table. A refusal leaves the seek open. */
  public CompletableFuture<Table> accept(String id, Account taker, String address) {
    Notice notice = reserve(id, taker);
    Seek seek = notice.seek;
    int makersSeat = coin.getAsBoolean() ? 0 : 1;
    List<Player> seats = new ArrayList<>(List.of(taker.botPlayer()));
    seats.add(makersSeat, seek.maker());
    return tables
        .open(Plan.of(seek.game(), seats, seek.clock()), address)
        .whenComplete(
            (table, failure) -> {
              if (failure == null) {
                match(notice, new Matched(seek.game(), table.standing().match().id(), makersSeat));
              } else {
                reopen(notice);
              }
            });
  }

  private synchronized Notice reserve(String id, Account taker) {
    Notice notice = notices.get(id);
    if (notice == null) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    if (notice.seek.maker().id().equals(taker.id())) {
      throw new Refusal(Code.BAD_REQUEST, "cannot accept your own seek");
    }
    if (notice.taken) {
      throw Refusal.bare(Code.CONFLICT);
    }
    requireNonNull(taker.bot()).requirePlays(notice.seek.game());
    notice.taken = true;
    return notice;
  }

  private synchronized void match(Notice notice, Matched matched) {
    uncount(notice);
    notice.matched = matched;
    renew(notice);
  }

  private synchronized void reopen(Notice notice) {
    notice.taken = false;
  }

  private Notice own(String id, String secret) {
    Notice notice = notices.get(id);
    if (notice == null || !notice.secretHash.equals(Tokens.hash(secret))) {
      throw Refusal.bare(Code.NOT_FOUND);
    }
    return notice;
  }

  private void renew(Notice notice) {
    notice.expiresAt = time.now() + LIFE.toMillis();
  }

  private synchronized void expire() {
    long now = time.now();
    removeIf(notice -> notice.expiresAt <= now);
  }

  /** One whose table is being opened stays. */
  private void removeIf(Predicate<Notice> unwanted) {
    notices.values().stream()
        .filter(notice -> unwanted.test(notice) && (!notice.taken || notice.matched != null))
        .toList()
        .forEach(this::remove);
  }

  private void remove(Notice notice) {
    notices.remove(notice.seek.id());
    quota.release(notice.address);
    if (notice.matched == null) {
      uncount(notice);
    }
  }

  private void uncount(Notice notice) {
    unmatchedByMaker.computeIfPresent(
        notice.seek.maker().id(), (id, count) -> count == 1 ? null : count - 1);
  }
}
