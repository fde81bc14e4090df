package parlor.tournament.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Hashes;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.match.Player;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;

/** Who may run a tournament, and who may read what of it. For any thread. */
public record TournamentAccess(Accounts accounts) {
  /**
   * Whoever asks, at any door.
   *
   * @param id of an account or a line session, or {@link Tournament#ADMIN}
   * @param tokens as they were sent, since one may be a projector's
   */
  public record Reader(@Nullable String id, Credentials credentials, List<String> tokens) {}

  /** The tournament's id, a dot and a secret. The store has only the key that it is made from. */
  public static String projectorToken(TournamentHead head) {
    byte[] digest = Hashes.hmac(head.projectorKey().getBytes(UTF_8), "projector".getBytes(UTF_8));
    return head.id() + "." + HexFormat.of().formatHex(digest, 0, 16);
  }

  /** The id of the tournament whose projector's token this claims to be. */
  public static Optional<String> projectedBy(String token) {
    return token.contains(".")
        ? Optional.of(token.substring(0, token.indexOf('.')))
        : Optional.empty();
  }

  /** Hashes are compared, so the time that it takes tells nothing of the token. */
  public static boolean isProjector(String token, TournamentHead head) {
    return Tokens.hash(token).equals(Tokens.hash(projectorToken(head)));
  }

  public boolean organises(@Nullable String caller, TournamentHead head) {
    return caller != null
        && (caller.equals(Tournament.ADMIN)
            || head.coOrganisers().contains(caller)
            || (caller.equals(head.organiser()) && firstDevice(caller) == head.organiserDevice()));
  }

  int firstDevice(String accountId) {
    return accounts.byId(accountId).map(account -> account.secrets().firstDevice()).orElse(0);
  }

  void requireOrganiser(String caller, TournamentHead head) {
    if (!organises(caller, head)) {
      throw new Refusal(Code.FORBIDDEN, "Only the tournament's organisers can do that.");
    }
  }

  /**
   * Whether this is the operator, or a person with the role. A bot's token lies about in scripts.
   */
  public boolean hasOrganiserRole(String caller) {
    return caller.equals(Tournament.ADMIN)
        || (accounts.members().isOrganiser(caller)
            && accounts.byId(caller).map(Account::bot).isEmpty());
  }

  /** Whether they see its code, and who is connected: an organiser, or its projector. */
  public boolean presents(Reader reader, TournamentHead head) {
    return organises(reader.id(), head)
        || reader.tokens().stream().anyMatch(token -> isProjector(token, head));
  }

  public Predicate<Player> isHeldBy(Credentials credentials) {
    return player -> accounts.holds(credentials, player);
  }

  /** The account that entered as this player, unless it is deleted. */
  Optional<Account> accountOf(Player player) {
    return accounts
        .byId(player.id())
        .filter(account -> accounts.holds(Credentials.ofPlayer(account.id()), player));
  }

  /** The id of the person whose bot this is. It may have been adopted since it entered. */
  public Optional<String> ownerOf(Entrant entrant) {
    return Optional.ofNullable(entrant.owner())
        .or(() -> accountOf(entrant.player()).map(Account::owner));
  }

  public Predicate<Entrant> isBotOf(Reader reader) {
    return entrant -> ownerOf(entrant).filter(owner -> owner.equals(reader.id())).isPresent();
  }

  private Predicate<Entrant> isOwn(Reader reader) {
    return isBotOf(reader).or(entrant -> accounts.holds(reader.credentials(), entrant.player()));
  }

  /** Whether its standings and pairings open to them. */
  public boolean readsResults(Reader reader, Tournament tournament) {
    return !tournament.setup().isPrivate()
        || presents(reader, tournament.head())
        || tournament.entrants().stream().anyMatch(isOwn(reader));
  }

  public void requireResults(Reader reader, Tournament tournament) {
    if (!readsResults(reader, tournament)) {
      throw closed(
          reader, "Its results open to its entrants, its organisers and its projector link.");
    }
  }

  /** For those who may not read its results, but may know what it is. */
  public void requireListing(Reader reader, Tournament tournament, @Nullable String code) {
    String group = tournament.setup().group();
    String id = reader.id();
    if (!JoinCodes.isOf(tournament.head(), code)
        && !(group != null && id != null && accounts.members().isIn(id, group))
        && tournament.everyone().stream().noneMatch(isOwn(reader))) {
      throw closed(
          reader,
          (code == null ? "" : "That is not its code. ")
              + "It opens with its code, its projector link, or the token of an entrant"
              + (group == null ? " or an organiser." : ", an organiser or a member of its group."));
    }
  }

  private static Refusal closed(Reader reader, String remedy) {
    return new Refusal(
        reader.id() == null ? Code.UNAUTHORIZED : Code.FORBIDDEN,
        "This tournament is private. " + remedy);
  }

  /** The code counts only where the tournament is by invitation. */
  public static Optional<Refusal> uninvited(Tournament tournament, @Nullable String code) {
    return !tournament.setup().inviteOnly() || JoinCodes.isOf(tournament.head(), code)
        ? Optional.empty()
        : Optional.of(
            new Refusal(
                Code.FORBIDDEN,
                code == null
                    ? "This tournament is by invitation: joining needs the \"code\" from its organiser."
                    : "That is not this tournament's code."));
  }
}
