package parlor.account;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.DocumentStore;
import parlor.base.Heap;
import parlor.base.HiddenNames;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * Every account, in memory and written through. A change shows once it is durable, and those of one
 * account come one after another. For any thread.
 */
public final class AccountStore {
  public static final int MAX_ACCOUNTS = Heap.fit(100_000, 8);
  public static final String COLLECTION = "accounts";

  private final DocumentStore<Account> documents;
  private final HiddenNames hiddenNames;
  private final AccountIndex index = new AccountIndex();
  private final AccountNames names = new AccountNames();
  private final AddressQuota quota = new AddressQuota(Limit.IDENTITIES, MAX_ACCOUNTS, "identities");

  /** The last piece of work under each key that has some: the next one waits for it. */
  private final Map<String, CompletableFuture<?>> changing = new ConcurrentHashMap<>();

  private final List<Consumer<DeviceId>> onSignOut = new CopyOnWriteArrayList<>();

  public AccountStore(DocumentStore<Account> documents, HiddenNames hiddenNames) {
    this.documents = documents;
    this.hiddenNames = hiddenNames;
    for (Account account : documents.load().values()) {
      names.add(account.name(), account.id());
      quota.restore(account.madeBy());
      index.put(account);
    }
    hiddenNames.exemptAccounts(name -> byOwnName(name).isPresent());
  }

  AccountIndex index() {
    return index;
  }

  AccountNames names() {
    return names;
  }

  HiddenNames hiddenNames() {
    return hiddenNames;
  }

  Optional<Account> byShownName(String name) {
    return hiddenNames.behind(name).flatMap(this::byOwnName);
  }

  void onSignOut(Consumer<DeviceId> listener) {
    onSignOut.add(listener);
  }

  Optional<Account> byOwnName(String name) {
    return names.idOf(name).flatMap(index::byId);
  }

  public Optional<Account> byLink(String codeHash) {
    return index.by(AccountIndex.Lookup.LINK, codeHash);
  }

  public Optional<Account> bySubject(String subject) {
    return index.by(AccountIndex.Lookup.SUBJECT, subject);
  }

  /** Whether no new account can have this name. */
  public boolean isTaken(String name) {
    return hiddenNames.isHidden(name) || names.isTaken(name);
  }

  public static Refusal taken(String name) {
    return new Refusal(
        Code.CONFLICT,
        "The name "
            + Spelling.quote(name)
            + " is taken, or looks like one that is. Choose another, or sign in if it is yours.");
  }

  /** Stores new accounts in one commit: all of them, or none. It may refuse at once. */
  public CompletableFuture<Void> add(List<Account> accounts) {
    Map<String, Account> reserved = new HashMap<>();
    try {
      for (Account account : accounts) {
        reserve(account);
        reserved.put(account.id(), account);
      }
    } catch (Refusal refusal) {
      reserved.values().forEach(this::release);
      throw refusal;
    }
    return documents
        .write(reserved, List.of())
        .whenComplete(
            (durable, failure) -> accounts.forEach(failure == null ? index::put : this::release));
  }

  private void reserve(Account account) {
    quota.take(account.madeBy());
    if (hiddenNames.isHidden(account.name()) || !names.reserve(account.name(), account.id())) {
      quota.release(account.madeBy());
      throw account.bot() == null
          ? taken(account.name())
          : new Refusal(Code.CONFLICT, "this bot identity is already taken");
    }
  }

  private void release(Account account) {
    names.remove(account.name());
    quota.release(account.madeBy());
  }

  /**
   * The change may refuse. What its ended devices had opened is closed before the future is done.
   */
  public CompletableFuture<Account> update(String id, UnaryOperator<Account> change) {
    return inTurn(
        id,
        () -> {
          Account old =
              usable(id)
                  .orElseThrow(
                      () ->
                          new Refusal(
                              Code.UNAUTHORIZED, "The account has expired, or was deleted."));
          return save(old, change.apply(old));
        });
  }

  /** One that is gone, or going, is stopped already. */
  CompletableFuture<?> stop(String id, Account.Access why) {
    return inTurn(
        id,
        () ->
            usable(id)
                .map(old -> save(old, old.stopped(why)))
                .orElseGet(() -> completedFuture(null)));
  }

  private Optional<Account> usable(String id) {
    return index.byId(id).filter(account -> !account.isBeingDeleted());
  }

  private CompletableFuture<Account> save(Account old, Account changed) {
    return documents
        .put(old.id(), changed)
        .thenApply(
            durable -> {
              index.put(changed);
              announce(old, changed.secrets());
              return changed;
            });
  }

  /** Deletes an account if it is there and the test holds for it. Its name is then free. */
  CompletableFuture<Void> removeIf(String id, Predicate<Account> test) {
    return inTurn(
        id,
        () ->
            index
                .byId(id)
                .filter(test)
                .map(
                    account ->
                        documents
                            .remove(List.of(id))
                            .thenRun(
                                () -> {
                                  index.remove(account);
                                  release(account);
                                  announce(account, account.secrets().cleared());
                                }))
                .orElseGet(() -> completedFuture(null)));
  }

  private void announce(Account old, AccountSecrets now) {
    for (Device device : old.secrets().devices()) {
      if (!now.hasDevice(device.number())) {
        onSignOut.forEach(listener -> listener.accept(new DeviceId(old.id(), device.number())));
      }
    }
  }

  boolean isChanging(String id) {
    return changing.containsKey(id);
  }

  /** Begins the work once all that came before it under this key is done. */
  public <T> CompletableFuture<T> inTurn(String key, Supplier<CompletableFuture<T>> work) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    CompletableFuture<?> earlier =
        requireNonNullElse(changing.put(key, done), completedFuture(true));
    return earlier
        .thenCompose(ready -> work.get())
        .whenComplete(
            (result, failure) -> {
              changing.remove(key, done);
              done.complete(true);
            });
  }
}
