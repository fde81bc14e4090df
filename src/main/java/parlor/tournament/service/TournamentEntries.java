package parlor.tournament.service;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.bots.house.HouseBots;
import parlor.match.Player;
import parlor.tournament.Admissions;
import parlor.tournament.Applicant;
import parlor.tournament.Entrant;
import parlor.tournament.EntrantNames;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentQuotas;
import parlor.tournament.pairing.LateEntry;

/** Joining, asking and leaving, and an organiser's answer to a request. For any thread. */
public final class TournamentEntries {
  /** So that nobody's bots take the places, or the requests, of a whole class. */
  static final int MAX_BOTS_OF_A_PERSON = 16;

  private final Competitions.Parts parts;
  private final Accounts accounts;
  private final TournamentService tournaments;

  TournamentEntries(Competitions.Parts parts, TournamentService tournaments) {
    this.parts = parts;
    this.tournaments = tournaments;
    accounts = parts.accounts();
  }

  /** Entering twice is entering once, after the start too. */
  public CompletableFuture<Boolean> join(
      String id, Player player, @Nullable String code, String address) {
    return apply(
        id,
        player,
        address,
        (tournament, newcomer) -> {
          Optional<Refusal> obstacle = obstacle(tournament, newcomer, code);
          if (obstacle.isPresent()) {
            throw withRemedy(obstacle.get(), tournament, player);
          }
          requireMayPlay(tournament, player);
          return Admissions.enter(tournament, newcomer);
        });
  }

  /** Files a request. Whoever needs no leave to join is entered at once. */
  public CompletableFuture<Boolean> ask(
      String id, Player player, @Nullable String code, String address) {
    return apply(
        id,
        player,
        address,
        (tournament, asker) -> {
          requireAdmissible(tournament, player);
          return obstacle(tournament, asker, code).isEmpty()
              ? Admissions.enter(tournament, asker)
              : Admissions.ask(tournament, asker);
        });
  }

  /** Takes a player's own way in, within the limits, unless they are in already. */
  private CompletableFuture<Boolean> apply(
      String id, Player player, String address, BiFunction<Tournament, Entrant, Tournament> wayIn) {
    return tournaments.change(
        id,
        (tournament, draft) -> {
          if (isIn(tournament, player)) {
            return tournament;
          }
          Entrant entrant = entrant(player, address);
          requireOwnersShare(tournament, entrant);
          return withinQuotas(tournament, wayIn.apply(tournament, entrant), address, draft);
        });
  }

  /** Whether joining is refused to them, and an organiser could let them in. */
  public boolean shouldAsk(Tournament tournament, Player player, @Nullable String code) {
    return obstacle(tournament, entrant(player, null), code).isPresent()
        && inadmissible(tournament, player).isEmpty();
  }

  public CompletableFuture<Boolean> leave(String id, Credentials credentials) {
    return tournaments.change(
        id,
        (tournament, draft) ->
            TournamentActions.leave(tournament, tournaments.access().isHeldBy(credentials)));
  }

  /** Admits a request, takes back someone who has gone, or enters an account or a bot. */
  public CompletableFuture<Boolean> admit(
      String id, String caller, String name, String clientAddress) {
    String address = TournamentService.charged(caller, clientAddress);
    return tournaments.organise(
        id,
        caller,
        (tournament, draft) -> {
          EntrantNames known = new EntrantNames(tournament.everyone(), accounts.hiddenNames());
          Entrant entrant =
              known
                  .find(name)
                  .or(() -> outsider(tournament, name).map(player -> entrant(player, address)))
                  .orElseThrow(() -> known.notFound("No entrant, request, account or bot", name));
          if (!hasConsented(tournament, entrant)
              && !tournaments.access().hasOrganiserRole(caller)) {
            throw new Refusal(
                Code.FORBIDDEN,
                Spelling.quote(entrant.shownName(accounts.hiddenNames()))
                    + " must ask to be let in first. Only a member with the organiser role, or the operator, can enter an account or a bot unasked.");
          }
          requireMayPlay(tournament, entrant.player());
          return withinQuotas(tournament, LateEntry.admit(tournament, entrant), address, draft);
        });
  }

  public CompletableFuture<Boolean> decline(String id, String caller, String name) {
    return tournaments.organise(
        id,
        caller,
        (tournament, draft) -> {
          EntrantNames asked =
              new EntrantNames(
                  tournament.applicants().stream().map(Applicant::entrant).toList(),
                  accounts.hiddenNames());
          Entrant entrant =
              asked.find(name).orElseThrow(() -> asked.notFound("Nobody who has asked", name));
          return Admissions.decline(
              tournament, tournament.applicants().get(asked.among().indexOf(entrant)));
        });
  }

  private void requireOwnersShare(Tournament tournament, Entrant bot) {
    String owner = bot.owner();
    if (owner != null
        && !tournaments.access().organises(owner, tournament.head())
        && tournament.everyone().stream()
                .filter(other -> owner.equals(other.owner()))
                .map(Entrant::name)
                .filter(name -> !name.equals(bot.name()))
                .distinct()
                .count()
            >= MAX_BOTS_OF_A_PERSON) {
      throw Limit.TOURNAMENTS.reached(
          "One person may bring " + MAX_BOTS_OF_A_PERSON + " bots to another's tournament.");
    }
  }

  private Optional<Player> outsider(Tournament tournament, String name) {
    return HouseBots.isHouseName(name)
        ? Optional.of(
            HouseBots.require(
                parts.catalog(), parts.catalog().require(tournament.setup().game()), name))
        : accounts.byName(name).map(Account::botPlayer);
  }

  /** A tournament keeps its entrants out of other games, so one who has left must ask anew. */
  private static boolean hasConsented(Tournament tournament, Entrant entrant) {
    Player player = entrant.player();
    return !hasAccount(player)
        || tournament.applicantOf(other -> other.id().equals(player.id())).isPresent()
        || (tournament.entrants().contains(entrant)
            && entrant.status() != Entrant.Participation.LEFT);
  }

  private static boolean hasAccount(Player player) {
    return !player.isHouse() && player.kind() != Player.Kind.GUEST;
  }

  private Entrant entrant(Player player, @Nullable String address) {
    String owner = accounts.byId(player.id()).map(Account::owner).orElse(null);
    return new Entrant(player, player.name(), Entrant.Participation.IN, address, owner);
  }

  private static OptionalInt numberOf(Tournament tournament, Player player) {
    return tournament.entrantOf(other -> other.id().equals(player.id()));
  }

  private static boolean isIn(Tournament tournament, Player player) {
    return numberOf(tournament, player).stream()
        .anyMatch(number -> tournament.entrants().get(number).isIn());
  }

  /** Why they cannot join by themselves. */
  private Optional<Refusal> obstacle(
      Tournament tournament, Entrant newcomer, @Nullable String code) {
    String group = tournament.setup().group();
    if (group != null && !accounts.members().isIn(newcomer.player().id(), group)) {
      return refusal(
          Code.FORBIDDEN, "This tournament is for the members of one group and their bots.");
    }
    Optional<Refusal> uninvited = TournamentAccess.uninvited(tournament, code);
    if (uninvited.isPresent()) {
      return uninvited;
    }
    if (tournament.state() != Tournament.State.OPEN) {
      return refusal(Code.CONFLICT, "The tournament has started, so nobody can join it now.");
    }
    return Admissions.wasRemoved(tournament, newcomer)
        ? refusal(Code.FORBIDDEN, "The organiser has removed you from this tournament.")
        : Optional.empty();
  }

  private static Optional<Refusal> refusal(Code code, String message) {
    return Optional.of(new Refusal(code, message));
  }

  private Refusal withRemedy(Refusal obstacle, Tournament tournament, Player player) {
    return new Refusal(
        obstacle.code(),
        obstacle.getMessage()
            + " "
            + inadmissible(tournament, player)
                .map(Refusal::getMessage)
                .orElse("You can ask the organiser to let you in."));
  }

  private Optional<Refusal> inadmissible(Tournament tournament, Player player) {
    try {
      requireAdmissible(tournament, player);
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(refusal);
    }
  }

  private void requireAdmissible(Tournament tournament, Player player) {
    OptionalInt former = numberOf(tournament, player);
    // The entrant with a bot's id may be a deleted one, whose results are not this one's.
    requireMayPlay(
        tournament,
        former.isPresent() ? tournament.entrants().get(former.getAsInt()).player() : player);
    LateEntry.requirePossible(tournament, former);
  }

  private void requireMayPlay(Tournament tournament, Player player) {
    String name = Spelling.quote(accounts.hiddenNames().shown(player.name()));
    if (hasAccount(player)) {
      Account account =
          tournaments
              .access()
              .accountOf(player)
              .filter(found -> !found.isRevoked())
              .orElseThrow(
                  () ->
                      new Refusal(
                          Code.CONFLICT,
                          "The account that had the name "
                              + name
                              + " here is deleted or revoked."));
      if (account.bot() != null) {
        account.bot().requirePlays(tournament.setup().game());
      }
    }
    if (!player.isHouse() && !accounts.members().mayPlay(player.id())) {
      throw new Refusal(
          Code.FORBIDDEN, name + " is no member and no member's bot, so cannot play here.");
    }
  }

  private static Tournament withinQuotas(
      Tournament before, Tournament after, String address, ResultsDraft draft) {
    TournamentQuotas quotas = new TournamentQuotas(draft.unfinished());
    quotas.requireRoomToEnter(after.everyone().size() - before.everyone().size(), address);
    if (after.state() != Tournament.State.OPEN) {
      quotas.requireRoomToPlay(after.weight() - before.weight(), after.head().madeBy());
    }
    return after;
  }
}
