package parlor.account;

import static java.util.Objects.requireNonNullElseGet;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accounts as they are durable, by all that they are looked up by. For any thread. */
final class AccountIndex {
  /** What finds one account, beside its id, its name and its tokens. */
  enum Lookup {
    LINK,
    EMAIL,
    SUBJECT
  }

  private record LookupKey(Lookup by, String value) {}

  private final Map<String, Account> byId = new ConcurrentHashMap<>();
  private final Map<String, String> idByToken = new ConcurrentHashMap<>();
  private final Map<LookupKey, String> idByKey = new ConcurrentHashMap<>();
  private final Map<String, Set<String>> botsByOwner = new ConcurrentHashMap<>();

  Optional<Account> byId(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  Optional<Account> byToken(String tokenHash) {
    return Optional.ofNullable(idByToken.get(tokenHash)).map(byId::get);
  }

  Optional<Account> by(Lookup by, String value) {
    return Optional.ofNullable(idByKey.get(new LookupKey(by, value))).map(byId::get);
  }

  Stream<Account> botsOf(String owner) {
    return botsByOwner.getOrDefault(owner, Set.of()).stream().flatMap(id -> byId(id).stream());
  }

  Stream<Account> all() {
    return byId.values().stream();
  }

  /** What the old and the new share is found throughout. */
  void put(Account account) {
    Account old = byId.put(account.id(), account);
    Set<String> tokens = tokens(account);
    Set<LookupKey> keys = keys(account);
    tokens.forEach(hash -> idByToken.put(hash, account.id()));
    keys.forEach(key -> idByKey.put(key, account.id()));
    if (account.owner() != null) {
      botsByOwner.compute(
          account.owner(),
          (owner, bots) -> {
            Set<String> all = requireNonNullElseGet(bots, ConcurrentHashMap::newKeySet);
            all.add(account.id());
            return all;
          });
    }
    if (old != null) {
      drop(old, tokens, keys, account.owner());
    }
  }

  void remove(Account account) {
    drop(account, Set.of(), Set.of(), null);
    byId.remove(account.id());
  }

  private void drop(
      Account old, Set<String> keptTokens, Set<LookupKey> keptKeys, @Nullable String keptOwner) {
    tokens(old).stream().filter(hash -> !keptTokens.contains(hash)).forEach(idByToken::remove);
    keys(old).stream()
        .filter(key -> !keptKeys.contains(key))
        .forEach(key -> idByKey.remove(key, old.id()));
    if (old.owner() != null && !old.owner().equals(keptOwner)) {
      botsByOwner.computeIfPresent(
          old.owner(), (owner, bots) -> bots.remove(old.id()) && bots.isEmpty() ? null : bots);
    }
  }

  private static Set<String> tokens(Account account) {
    Set<String> hashes = new HashSet<>();
    account.secrets().devices().forEach(device -> hashes.add(device.tokenHash()));
    return hashes;
  }

  private static Set<LookupKey> keys(Account account) {
    Set<LookupKey> keys = new HashSet<>();
    account
        .secrets()
        .links()
        .forEach(link -> keys.add(new LookupKey(Lookup.LINK, link.codeHash())));
    if (account.member() != null && account.member().email() != null) {
      keys.add(new LookupKey(Lookup.EMAIL, account.member().email()));
    }
    if (account.subject() != null) {
      keys.add(new LookupKey(Lookup.SUBJECT, account.subject()));
    }
    return keys;
  }
}
