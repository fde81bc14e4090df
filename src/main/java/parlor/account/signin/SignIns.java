package parlor.account.signin;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.SignedIn;
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;

/** Signing people up, in and out. For any thread. A method may refuse at once. */
public record SignIns(AccountStore store, Accounts accounts, Passwords passwords, Time time) {
  /**
   * Where a request comes from.
   *
   * @param label what the new device is to be listed as
   */
  public record Origin(String address, String label) {}

  public CompletableFuture<Accounts.Issued> signUp(
      String typedName, @Nullable String password, Origin origin) {
    accounts.members().requireMayPlay(null);
    String name = Names.clean(typedName);
    if (store.isTaken(name)) {
      throw AccountStore.taken(name);
    }
    Account person = Account.person(name, origin.address(), time.date());
    String token = Tokens.random();
    return (password == null
            ? completedFuture(person)
            : passwords
                .hash(password, origin.address())
                .thenApply(hash -> person.with(person.secrets().withPassword(hash))))
        .thenApply(account -> account.signedIn(token, origin.label(), false, time.date()))
        .thenCompose(
            account ->
                store
                    .add(List.of(account))
                    .thenApply(durable -> new Accounts.Issued(account, token)));
  }

  public CompletableFuture<Accounts.Issued> withPassword(
      String name, String password, Origin origin) {
    Account account = accounts.byAnyName(name).orElse(null);
    String stored = account == null ? null : account.secrets().passwordHash();
    String token = Tokens.random();
    return passwords
        .check(name, password, stored, origin.address())
        .thenCompose(
            right -> {
              if (!right) {
                throw wrongPassword();
              }
              return store.update(
                  requireNonNull(account).id(),
                  now -> {
                    // It may have been changed or revoked while it was checked.
                    if (!Objects.equals(stored, now.secrets().passwordHash())) {
                      throw wrongPassword();
                    }
                    return now.signedIn(token, origin.label(), false, time.date());
                  });
            })
        .thenApply(signedIn -> new Accounts.Issued(signedIn, token));
  }

  private static Refusal wrongPassword() {
    return new Refusal(Code.UNAUTHORIZED, "The name or the password is wrong.");
  }

  public CompletableFuture<Account> setPassword(SignedIn user, String password, String address) {
    return passwords
        .hash(password, address)
        .thenCompose(hash -> user.change(store, secrets -> secrets.withPassword(hash)));
  }

  /** Ends one of the caller's devices, with its links and all that it has opened. */
  public CompletableFuture<Account> signOut(SignedIn user, int device) {
    return user.change(
        store,
        secrets -> {
          if (!secrets.hasDevice(device)) {
            throw new Refusal(
                Code.NOT_FOUND, "You have no such device. It may have signed out already.");
          }
          return secrets.withoutDevices(one -> one.number() == device);
        });
  }
}
