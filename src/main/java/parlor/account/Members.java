package parlor.account;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.match.Player;

/** Who belongs, and what that allows. A bot has its owner's rights. For any thread. */
public final class Members {
  /** The key under which members change one after another, so that no two get one email. */
  public static final String TURN = "members";

  /**
   * The keys under {@code members}.
   *
   * @param only whether nobody else may play, sign up or organise
   * @param watch whether others may still watch and read results
   */
  public record Settings(boolean only, boolean watch) {
    public static final Settings OPEN = new Settings(false, false);

    public boolean strangersWatch() {
      return !only || watch;
    }
  }

  private final Settings settings;
  private final AccountStore store;

  Members(Settings settings, AccountStore store) {
    this.settings = settings;
    this.store = store;
  }

  public Settings settings() {
    return settings;
  }

  /** The account itself, or a bot's owner. */
  public Optional<Account> personBehind(Account account) {
    return account.bot() == null
        ? Optional.of(account)
        : Optional.ofNullable(account.owner()).flatMap(store.index()::byId);
  }

  /** The membership of the player with this id, or of its owner. */
  public Optional<Membership> of(@Nullable String playerId) {
    return Optional.ofNullable(playerId)
        .flatMap(store.index()::byId)
        .flatMap(this::personBehind)
        .filter(person -> !person.isRevoked())
        .map(Account::member);
  }

  public boolean mayPlay(@Nullable String playerId) {
    return !settings.only() || of(playerId).isPresent();
  }

  public boolean mayWatch(@Nullable String playerId) {
    return settings.strangersWatch() || of(playerId).isPresent();
  }

  /** {@code null} stands for someone who has no account. */
  public void requireMayPlay(@Nullable String playerId) {
    if (!mayPlay(playerId)) {
      throw stranger();
    }
  }

  public static Refusal stranger() {
    return new Refusal(
        Code.FORBIDDEN,
        "This server is for its members and their bots. Whoever runs it can make you one, and give you a sign-in link.");
  }

  public boolean isOrganiser(String accountId) {
    return of(accountId).filter(member -> member.role() == Membership.Role.ORGANISER).isPresent();
  }

  /** Anyone may on an open server. */
  public boolean mayOrganise(String accountId) {
    return !settings.only() || isOrganiser(accountId);
  }

  public boolean isIn(String playerId, String group) {
    return of(playerId).filter(member -> member.isIn(group)).isPresent();
  }

  /** A group's ratings go on its final sheet, so its members' own bots may not feed them. */
  public boolean mayBeRated(List<Player> seats) {
    List<Account> graded =
        seats.stream()
            .flatMap(seat -> store.index().byId(seat.id()).flatMap(this::personBehind).stream())
            .filter(person -> person.member() != null && person.member().group() != null)
            .toList();
    return graded.stream().map(Account::id).distinct().count() == graded.size();
  }

  public Optional<Account> byEmail(String email) {
    return store.index().by(AccountIndex.Lookup.EMAIL, Membership.foldEmail(email));
  }

  /** It reads every account, so it is for no I/O thread. */
  public Stream<Account> all() {
    return store.index().all().filter(account -> account.member() != null);
  }

  /** Makes a person a member, or changes what is said of one. */
  public CompletableFuture<Account> set(String accountId, Membership member) {
    return store.inTurn(
        TURN,
        () ->
            store.update(
                accountId,
                account -> {
                  if (account.bot() != null) {
                    throw new Refusal(
                        Code.BAD_REQUEST, "A bot is no member. It has its owner's rights.");
                  }
                  Optional.ofNullable(member.email())
                      .flatMap(this::byEmail)
                      .filter(other -> !other.id().equals(accountId))
                      .ifPresent(
                          other -> {
                            throw new Refusal(
                                Code.CONFLICT,
                                "The member "
                                    + Spelling.quote(other.name())
                                    + " has that email already.");
                          });
                  return account.asMember(member);
                }));
  }
}
