package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.Credentials;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.bots.house.HouseBots;
import parlor.game.Game;
import parlor.match.Player;
import parlor.rating.Rating;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentQuotas;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;

/**
 * What the doors ask of tournaments. For any thread. A command's future succeeds once it is durable
 * and shown; or it fails with a {@link Refusal}, and the command did nothing.
 */
public final class TournamentService {

  public static final int MAX_LISTED = 200;

  private final Competitions.Parts parts;
  private final ResultsWriter writer;

  private final PastTournaments past;

  TournamentService(Competitions.Parts parts, ResultsWriter writer) {
    this.parts = parts;
    this.writer = writer;
    past = new PastTournaments(parts.resultsStore(), parts.accounts().hiddenNames());
    parts
        .accounts()
        .bots()
        .keepWhile(
            account ->
                parts.entrantIndex().has(account.id()) || writer.organisesUnfinished(account.id()));
  }

  public static boolean organises(String caller, Tournament tournament) {
    return caller.equals(Tournament.ADMIN) || caller.equals(tournament.head().organiser());
  }

  /** The operator's orders count against no address. */
  private static String charged(String caller, String address) {
    return caller.equals(Tournament.ADMIN) ? AddressQuota.NO_ADDRESS : address;
  }

  /** A house bot may be named more than once. */
  public CompletableFuture<Tournament> create(
      String organiser, String clientAddress, TournamentSetup setup, List<String> houseBots) {
    String address = charged(organiser, clientAddress);
    Game<?> game = parts.catalog().requireForTwo(setup.game());
    try {
      setup.requireRoomFor(houseBots.size());
    } catch (Refusal tooMany) {
      throw new Refusal(Code.BAD_REQUEST, tooMany.getMessage());
    }
    List<String> names = Names.toldApart(houseBots);
    List<Entrant> entrants =
        IntStream.range(0, names.size())
            .mapToObj(
                at ->
                    new Entrant(
                        HouseBots.require(game, houseBots.get(at)),
                        names.get(at),
                        Entrant.Participation.IN,
                        address))
            .toList();
    Tournament.Head head =
        Tournament.Head.open(
            Tokens.randomHex(10),
            organiser,
            Tokens.randomHex(5),
            setup,
            address,
            parts.time().date());
    Tournament tournament = new Tournament(head, entrants, List.of());
    return writer
        .submit(
            draft -> {
              new TournamentQuotas(draft.unfinished()).requireRoomToCreate(tournament);
              draft.put(tournament);
            })
        .thenApply(done -> tournament);
  }

  /** Fails with {@link Code#NOT_FOUND} if there is none. */
  public CompletableFuture<TournamentView> find(String id) {
    TournamentView view = writer.views().get(id);
    return view == null ? past.find(id) : completedFuture(view);
  }

  /** For those that have been deleted. */
  void uncache(List<String> ids) {
    past.forget(ids);
  }

  /**
   * Those that anyone may join or watch: all unfinished ones and then some others, newest first.
   */
  public CompletableFuture<List<Tournament.Listing>> listed() {
    return parts.resultsStore().list(null, MAX_LISTED + writer.views().size());
  }

  /** The operator's are all, and no unfinished one is left out of them. */
  public CompletableFuture<List<Tournament.Listing>> organisedBy(String organiser) {
    return parts
        .resultsStore()
        .list(
            organiser,
            MAX_LISTED
                + (organiser.equals(Tournament.ADMIN) ? TournamentQuotas.MAX_UNFINISHED : 0));
  }

  /** For the operator: all that are not over, newest first. */
  public List<Tournament.Listing> unfinished() {
    return writer.views().values().stream()
        .map(view -> view.tournament().listing())
        .sorted(Comparator.comparingLong(listing -> -listing.head().createdAt()))
        .toList();
  }

  /** For the operator: those that an address made, the unfinished ones first. */
  public CompletableFuture<List<Tournament.Listing>> madeBy(String address, int limit) {
    return parts.resultsStore().madeBy(address, limit);
  }

  /** The code counts only where the tournament is by invitation. */
  public static void requireInvited(Tournament tournament, @Nullable String code) {
    if (tournament.setup().inviteOnly()
        && (code == null
            || !Tokens.hash(code.strip().toLowerCase(Locale.ROOT))
                .equals(Tokens.hash(tournament.head().code())))) {
      throw new Refusal(
          Code.FORBIDDEN,
          code == null
              ? "This tournament is by invitation: joining needs the \"code\" from its organiser."
              : "That is not this tournament's code.");
    }
  }

  public CompletableFuture<Boolean> join(
      String id, Player player, @Nullable String code, String address) {
    return change(
        id,
        tournament -> {
          requireInvited(tournament, code);
          parts
              .accounts()
              .byId(player.id())
              .map(Account::bot)
              .ifPresent(bot -> bot.requirePlays(tournament.setup().game()));
        },
        (tournament, draft) -> {
          Tournament joined = TournamentActions.join(tournament, player, address);
          new TournamentQuotas(draft.unfinished())
              .requireRoomToEnter(joined.entrants().size() - tournament.entrants().size(), address);
          return joined;
        });
  }

  public CompletableFuture<Boolean> leave(String id, Credentials credentials) {
    return change(
        id,
        tournament -> {},
        (tournament, draft) ->
            TournamentActions.leave(tournament, entrantOf(tournament, credentials)));
  }

  /** The number of the entrant that the caller is, if any. */
  public OptionalInt entrantOf(Tournament tournament, Credentials credentials) {
    return tournament.entrantOf(player -> parts.accounts().holds(credentials, player));
  }

  public CompletableFuture<Boolean> start(String id, String caller) {
    return organise(
        id,
        caller,
        (tournament, draft) -> {
          String game = tournament.setup().game();
          Tournament started =
              TournamentActions.start(
                  tournament,
                  player -> draft.rating(new Rating.Key(game, player.id())).glicko().rating(),
                  draft.date());
          if (tournament.state() == Tournament.State.OPEN) {
            new TournamentQuotas(draft.unfinished())
                .requireRoomToStart(tournament, charged(caller, tournament.head().madeBy()));
          }
          return started;
        });
  }

  public CompletableFuture<Boolean> pause(String id, String caller) {
    return organise(
        id, caller, (tournament, draft) -> TournamentActions.pause(tournament, draft.date()));
  }

  public CompletableFuture<Boolean> finish(String id, String caller) {
    return organise(
        id, caller, (tournament, draft) -> TournamentActions.finish(tournament, draft.date()));
  }

  /** With {@code false} it takes that order back. */
  public CompletableFuture<Boolean> stopAfterRound(String id, String caller, boolean stops) {
    return organise(
        id, caller, (tournament, draft) -> TournamentActions.stopAfterRound(tournament, stops));
  }

  public CompletableFuture<Boolean> cancel(String id, String caller) {
    return organise(
        id, caller, (tournament, draft) -> TournamentActions.cancel(tournament, draft.date()));
  }

  public CompletableFuture<Boolean> remove(String id, String caller, String entrant) {
    HiddenNames hiddenNames = parts.accounts().hiddenNames();
    return organise(
        id,
        caller,
        (tournament, draft) -> TournamentActions.remove(tournament, entrant, hiddenNames));
  }

  private CompletableFuture<Boolean> organise(
      String id, String caller, BiFunction<Tournament, ResultsDraft, Tournament> order) {
    return change(
        id,
        tournament -> {
          if (!organises(caller, tournament)) {
            throw new Refusal(Code.FORBIDDEN, "Only the tournament's organiser can do that.");
          }
        },
        order);
  }

  /** The check is of what never changes, so it need not wait for the writer. */
  private CompletableFuture<Boolean> change(
      String id,
      Consumer<Tournament> check,
      BiFunction<Tournament, ResultsDraft, Tournament> order) {
    return find(id)
        .thenCompose(
            view -> {
              check.accept(view.tournament());
              return writer.submit(
                  draft ->
                      draft.put(
                          order.apply(
                              draft
                                  .tournament(id)
                                  .filter(tournament -> !tournament.state().isOver())
                                  .orElseThrow(
                                      () -> new Refusal(Code.CONFLICT, "The tournament is over.")),
                              draft)));
            });
  }
}
