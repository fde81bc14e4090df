package parlor.account.signin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.account.Accounts;
import parlor.account.Members;
import parlor.base.Names;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;

/** Finds the account of a person whom an OpenID provider vouches for. For any thread. */
public record ProviderSignIns(AccountStore store, Accounts accounts, SignInLinks links, Time time) {
  private static final int MAX_NAMESAKES = 99;

  /**
   * What a valid ID token says.
   *
   * @param subject the issuer and the {@code sub} together
   * @param names those that the person goes by, best first
   */
  public record Identity(
      String subject, @Nullable String email, boolean emailVerified, List<String> names) {}

  /** Why a person whom the provider vouches for has no account here. */
  public enum Obstacle {
    NO_EMAIL,
    UNVERIFIED,
    NOT_ON_ROSTER,
    REVOKED
  }

  /** What {@link #admit} fails with for an {@link Obstacle}. */
  public static final class NotAdmitted extends RuntimeException {
    private final Obstacle obstacle;

    NotAdmitted(Obstacle obstacle) {
      super(obstacle.name(), null, false, false);
      this.obstacle = obstacle;
    }

    public Obstacle obstacle() {
      return obstacle;
    }
  }

  /**
   * Gives a code that signs the person in. A verified email on the roster comes first. On an open
   * server, anyone else has the account that their first visit made.
   *
   * @param creations counts a new account against the address
   */
  public CompletableFuture<SignInLinks.Made> admit(
      Identity identity, String address, RateLimit creations) {
    return store
        .inTurn(identity.subject(), () -> accountOf(identity, address, creations))
        .thenCompose(
            account -> {
              if (account.isRevoked()) {
                throw new NotAdmitted(Obstacle.REVOKED);
              }
              return links.makeAfterProvider(account.id());
            });
  }

  private CompletableFuture<Account> accountOf(
      Identity identity, String address, RateLimit creations) {
    Members members = accounts.members();
    Optional<Account> member = Optional.ofNullable(identity.email()).flatMap(members::byEmail);
    if (member.isPresent() && identity.emailVerified()) {
      return completedFuture(member.get());
    }
    if (member.isPresent() || members.settings().only()) {
      throw new NotAdmitted(whyNoMember(identity));
    }
    Optional<Account> known = store.bySubject(identity.subject());
    if (known.isPresent()) {
      return completedFuture(known.get());
    }
    creations.take(address);
    return create(identity, address);
  }

  /** Adding reserves the name before it returns, so two namesakes never pick the same one. */
  private synchronized CompletableFuture<Account> create(Identity identity, String address) {
    Account person =
        Account.person(freeName(identity.names()), address, time.date())
            .knownAs(identity.subject());
    return store.add(List.of(person)).thenApply(durable -> person);
  }

  private static Obstacle whyNoMember(Identity identity) {
    if (identity.email() == null) {
      return Obstacle.NO_EMAIL;
    }
    return identity.emailVerified() ? Obstacle.NOT_ON_ROSTER : Obstacle.UNVERIFIED;
  }

  private String freeName(List<String> wanted) {
    return wanted.stream()
        .flatMap(
            name ->
                IntStream.rangeClosed(1, MAX_NAMESAKES)
                    .mapToObj(number -> number == 1 ? name : name + " " + number))
        .flatMap(name -> allowed(name).stream())
        .filter(name -> !store.isTaken(name))
        .findFirst()
        .orElseGet(() -> "player-" + Tokens.randomHex(4));
  }

  private static Optional<String> allowed(String name) {
    try {
      return Optional.of(Names.clean(name));
    } catch (Refusal malformed) {
      return Optional.empty();
    }
  }
}
