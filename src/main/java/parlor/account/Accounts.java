package parlor.account;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.DocumentStore;
import parlor.base.Heap;
import parlor.base.HiddenNames;
import parlor.base.Limit;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.match.Player;

/** Every account, in memory. A change shows once it is durable. For any thread. */
public final class Accounts {
  public static final int MAX_ACCOUNTS = Heap.fit(100_000, 8);
  public static final String COLLECTION = "accounts";
  static final Duration ANONYMOUS_LIFE = Duration.ofHours(24);

  /** A token's use is written down at most this often, and an expiry is put off by as much. */
  private static final Duration USE_PRECISION = Duration.ofMinutes(5);

  private static final Pattern BOT_NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,31}");
  private static final int MAX_LABEL = 20;
  private static final List<String> RESERVED_TEAMS = List.of(Bot.ANONYMOUS_TEAM, Bot.HOUSE_TEAM);

  /** An account with its token, which is never seen again. */
  public record Issued(Account account, String token) {}

  private final DocumentStore<Account> documents;
  private final HiddenNames hiddenNames;
  private final Time time;
  private final Map<String, Account> byId = new ConcurrentHashMap<>();
  private final Map<String, String> idByToken = new ConcurrentHashMap<>();
  private final AccountNames names = new AccountNames();
  private final AddressQuota quota = new AddressQuota(Limit.IDENTITIES, MAX_ACCOUNTS, "identities");

  /** The last change of each account that is being changed: the next one waits for it. */
  private final Map<String, CompletableFuture<?>> changing = new ConcurrentHashMap<>();

  private final List<Predicate<Account>> keepers = new CopyOnWriteArrayList<>();
  private final Set<String> connected = ConcurrentHashMap.newKeySet();
  private final List<Consumer<String>> onReissue = new CopyOnWriteArrayList<>();
  private final List<Consumer<String>> onRevoke = new CopyOnWriteArrayList<>();

  public Accounts(DocumentStore<Account> documents, HiddenNames hiddenNames, Time time) {
    this.documents = documents;
    this.hiddenNames = hiddenNames;
    this.time = time;
    for (Account account : documents.load().values()) {
      names.add(account.name(), account.id());
      quota.restore(account.madeBy());
      show(account);
    }
    hiddenNames.exemptAccounts(name -> byOwnName(name).isPresent());
  }

  public HiddenNames hiddenNames() {
    return hiddenNames;
  }

  /** An anonymous bot does not expire while this holds for it, as when it is in a match. */
  public void keepWhile(Predicate<Account> inUse) {
    keepers.add(inUse);
  }

  /** Nor does one while it holds a stream. */
  public void setConnected(String id, boolean holdsStream) {
    if (holdsStream) {
      connected.add(id);
    } else {
      connected.remove(id);
    }
  }

  /** The listener hears an account's id once its old token has stopped, before the new is told. */
  public void onReissue(Consumer<String> listener) {
    onReissue.add(listener);
  }

  /** The listener hears an account's id once the operator has stopped its token for good. */
  public void onRevoke(Consumer<String> listener) {
    onRevoke.add(listener);
  }

  public CompletableFuture<Issued> createPerson(String typedName, String address) {
    return create("user:" + UUID.randomUUID(), Names.clean(typedName), null, address);
  }

  public CompletableFuture<Issued> createAnonymousBot(
      @Nullable String label, List<String> games, String address) {
    String stem =
        requireNonNullElse(label, "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9-]+", "-")
            .replaceAll("^-+|(?<!-)-+$", "");
    String name =
        stem.isEmpty()
            ? UUID.randomUUID().toString()
            : stem.substring(0, Math.min(MAX_LABEL, stem.length())) + "-" + Tokens.randomHex(4);
    return createBot(Bot.ANONYMOUS_TEAM, name, games, Integer.MAX_VALUE, address);
  }

  public CompletableFuture<Issued> registerBot(
      String team, String name, List<String> games, String address) {
    if (!BOT_NAME.matcher(team).matches() || !BOT_NAME.matcher(name).matches()) {
      throw new Refusal(Code.BAD_REQUEST, "team and name must each match " + BOT_NAME.pattern());
    }
    if (RESERVED_TEAMS.stream().anyMatch(reserved -> Names.lookAlike(team, reserved))
        || HiddenNames.looksLikeStandIn(team + "/" + name)) {
      throw new Refusal(Code.BAD_REQUEST, "this team is reserved");
    }
    return createBot(team, name, games, 1, address);
  }

  private CompletableFuture<Issued> createBot(
      String team, String name, List<String> games, int capacity, String address) {
    Bot bot = new Bot(team, name, List.copyOf(games), capacity, false, null);
    return create(Bot.id(team, name), team + "/" + name, bot, address);
  }

  private CompletableFuture<Issued> create(
      String id, String name, @Nullable Bot bot, String address) {
    quota.take(address);
    if (hiddenNames.isHidden(name) || !names.reserve(name, id)) {
      quota.release(address);
      throw new Refusal(
          Code.CONFLICT,
          bot == null
              ? "The name "
                  + Spelling.quote(name)
                  + " is taken, or looks like one that is. Choose another."
              : "this bot identity is already taken");
    }
    String token = Tokens.random();
    Account account =
        new Account(id, name, Tokens.hash(token), time.date(), bot, address, 0, false);
    return save(account)
        .whenComplete(
            (saved, failure) -> {
              if (failure != null) {
                release(account);
              }
            })
        .thenApply(saved -> new Issued(account, token));
  }

  /** The account whose token this is. It counts as a use. */
  public Optional<Account> authenticate(String token) {
    Optional<Account> found = Optional.ofNullable(idByToken.get(Tokens.hash(token))).map(byId::get);
    found.filter(Account::isAnonymous).ifPresent(this::noteUse);
    return found;
  }

  /** What a token stands for at a table: an account, or else a seat or a spectator. */
  public Credentials credentials(@Nullable String token) {
    return token == null
        ? Credentials.NOBODY
        : new Credentials(Tokens.hash(token), authenticate(token).map(Account::id).orElse(null));
  }

  /** Whether these are the seat's. A seat token stops with the account token that fetched it. */
  public boolean holds(Credentials credentials, Player seat) {
    String hash = credentials.tokenHash();
    return !seat.isOpen()
        && (seat.id().equals(credentials.playerId())
            || (hash != null && hash.equals(seat.tokenHash()) && stillOpens(seat)));
  }

  /** Whether this seat's own token works: its account, if it has one, has kept its token since. */
  public boolean stillOpens(Player seat) {
    Account account = byId.get(seat.id());
    return account == null
        ? seat.kind() == Player.Kind.GUEST
        : account.tokenEpoch() == seat.tokenEpoch();
  }

  /** Whether this is the hash of the token that the account has now. */
  public boolean hasToken(String id, @Nullable String tokenHash) {
    return byId(id).filter(account -> account.tokenHash().equals(tokenHash)).isPresent();
  }

  public Optional<Account> byId(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** By the name that it is shown under, in any case: a hidden one by its stand-in alone. */
  public Optional<Account> byName(String name) {
    return hiddenNames.behind(name).flatMap(this::byOwnName);
  }

  /** By its name whether that is hidden or not, which is for the operator alone. */
  public Optional<Account> byOwnName(String name) {
    return names.idOf(name).map(byId::get);
  }

  public Stream<Account> all() {
    return byId.values().stream();
  }

  /**
   * The name that a guest typed, as it is shown; refused if it is malformed or like an account's.
   */
  public String guestName(String typed) {
    String name = Names.clean(typed);
    if (names.isTaken(name)) {
      throw new Refusal(
          Code.CONFLICT,
          "The name "
              + Spelling.quote(name)
              + (names.idOf(name).isPresent()
                  ? " belongs to an account. Use its token, or another name."
                  : " looks like the name of an account. Choose another."));
    }
    return hiddenNames.forNewcomer(name);
  }

  /** How many matches this player may have at once. */
  public int capacity(String playerId) {
    return byId(playerId).map(Account::bot).map(Bot::capacity).orElse(Integer.MAX_VALUE);
  }

  public CompletableFuture<Account> updateBot(String id, BotChange change) {
    return update(id, old -> old.withBot(change));
  }

  /**
   * Gives the account a new token. The old one stops, and so do the seat tokens that it fetched.
   */
  public CompletableFuture<Issued> reissue(String id) {
    return replaceToken(id, false);
  }

  /** The same with a token that nobody is told, so the account can be given back later. */
  public CompletableFuture<Void> revoke(String id) {
    return replaceToken(id, true).thenRun(() -> onRevoke.forEach(listener -> listener.accept(id)));
  }

  private CompletableFuture<Issued> replaceToken(String id, boolean untold) {
    String token = Tokens.random();
    return update(id, old -> old.withToken(Tokens.hash(token), untold))
        .thenApply(
            account -> {
              onReissue.forEach(listener -> listener.accept(id));
              return new Issued(account, token);
            });
  }

  /** Deletes an account, whose name is then free. Its tokens stop. */
  public CompletableFuture<Void> delete(String id) {
    return inTurn(id, () -> forget(byId.get(id)))
        .thenRun(() -> onReissue.forEach(listener -> listener.accept(id)));
  }

  private boolean isUseNoted(Account account) {
    return time.date() - account.lastUsed() <= USE_PRECISION.toMillis();
  }

  private void noteUse(Account account) {
    if (!isUseNoted(account) && !changing.containsKey(account.id())) {
      long now = time.date();
      update(account.id(), old -> old.usedOn(now));
    }
  }

  private CompletableFuture<Account> update(String id, UnaryOperator<Account> change) {
    return inTurn(
        id,
        () ->
            save(
                change.apply(
                    byId(id)
                        .orElseThrow(
                            () -> new Refusal(Code.UNAUTHORIZED, "The token has expired.")))));
  }

  private <T> CompletableFuture<T> inTurn(String id, Supplier<CompletableFuture<T>> change) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    CompletableFuture<?> earlier =
        requireNonNullElse(changing.put(id, done), completedFuture(true));
    return earlier
        .thenCompose(ready -> change.get())
        .whenComplete(
            (result, failure) -> {
              changing.remove(id, done);
              done.complete(true);
            });
  }

  private CompletableFuture<Account> save(Account account) {
    return documents.put(account.id(), account).thenApply(durable -> show(account));
  }

  private Account show(Account account) {
    Account old = byId.put(account.id(), account);
    idByToken.put(account.tokenHash(), account.id());
    if (old != null && !old.tokenHash().equals(account.tokenHash())) {
      idByToken.remove(old.tokenHash());
    }
    return account;
  }

  /**
   * Deletes the anonymous bots that have gone unused. Being kept counts as a use, so that a bot has
   * its whole day once it lets go. It reads every account, so it is for no I/O or timer thread.
   */
  public void expireAnonymousBots() {
    for (Account account : all().filter(one -> one.isAnonymous() && !isUseNoted(one)).toList()) {
      if (connected.contains(account.id())
          || keepers.stream().anyMatch(keeper -> keeper.test(account))) {
        noteUse(account);
      } else if (time.date() - account.lastUsed() > ANONYMOUS_LIFE.plus(USE_PRECISION).toMillis()) {
        inTurn(account.id(), () -> forget(account));
      }
    }
  }

  /** Unless it has changed since, or is gone. */
  private CompletableFuture<Void> forget(@Nullable Account account) {
    if (account == null || !account.equals(byId.get(account.id()))) {
      return completedFuture(null);
    }
    return documents
        .remove(List.of(account.id()))
        .thenRun(
            () -> {
              idByToken.remove(account.tokenHash());
              byId.remove(account.id());
              release(account);
            });
  }

  private void release(Account account) {
    names.remove(account.name());
    quota.release(account.madeBy());
  }
}
