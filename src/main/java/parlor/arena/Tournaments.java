package parlor.arena;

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
import parlor.account.Claim;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.game.Game;
import parlor.house.HouseBots;
import parlor.table.Player;

/**
 * What the doors ask of tournaments. For any thread. A command's future succeeds once it is durable
 * and shown; or it fails with a {@link Refusal}, and the command did nothing.
 */
public final class Tournaments {

  public static final int MAX_LISTED = 200;

  private final Arena.Parts parts;
  private final Clerk clerk;

  private final PastTournaments past;

  Tournaments(Arena.Parts parts, Clerk clerk) {
    this.parts = parts;
    this.clerk = clerk;
    past = new PastTournaments(parts.ledger());
    parts
        .accounts()
        .keepWhile(
            account -> parts.roster().has(account.id()) || clerk.organisesUnfinished(account.id()));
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
      String organiser, String clientAddress, Setup setup, List<String> houseBots) {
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
                        Entrant.Status.IN,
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
    return clerk
        .submit(
            books -> {
              new Quotas(books.unfinished()).requireRoomToCreate(tournament);
              books.put(tournament);
            })
        .thenApply(done -> tournament);
  }

  /** Fails with {@link Code#NOT_FOUND} if there is none. */
  public CompletableFuture<Scene> find(String id) {
    Scene scene = clerk.scenes().get(id);
    return scene == null ? past.find(id) : completedFuture(scene);
  }

  /** For those that have been deleted. */
  void uncache(List<String> ids) {
    past.forget(ids);
  }

  /**
   * Those that anyone may join or watch: all unfinished ones and then some others, newest first.
   */
  public CompletableFuture<List<Tournament.Listing>> listed() {
    return parts.ledger().list(null, MAX_LISTED + clerk.scenes().size());
  }

  /** The operator's are all, and no unfinished one is left out of them. */
  public CompletableFuture<List<Tournament.Listing>> organisedBy(String organiser) {
    return parts
        .ledger()
        .list(
            organiser,
            MAX_LISTED + (organiser.equals(Tournament.ADMIN) ? Quotas.MAX_UNFINISHED : 0));
  }

  /** For the operator: all that are not over, newest first. */
  public List<Tournament.Listing> unfinished() {
    return clerk.scenes().values().stream()
        .map(scene -> scene.tournament().listing())
        .sorted(Comparator.comparingLong(listing -> -listing.head().createdAt()))
        .toList();
  }

  /** For the operator: those that an address made, the unfinished ones first. */
  public CompletableFuture<List<Tournament.Listing>> madeBy(String address, int limit) {
    return parts.ledger().madeBy(address, limit);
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
        (tournament, books) -> {
          Tournament joined = Orders.join(tournament, player, address);
          new Quotas(books.unfinished())
              .requireRoomToEnter(joined.entrants().size() - tournament.entrants().size(), address);
          return joined;
        });
  }

  public CompletableFuture<Boolean> leave(String id, Claim claim) {
    return change(
        id,
        tournament -> {},
        (tournament, books) -> Orders.leave(tournament, entrantOf(tournament, claim)));
  }

  /** The number of the entrant that the caller is, if any. */
  public OptionalInt entrantOf(Tournament tournament, Claim claim) {
    return tournament.entrantOf(player -> parts.accounts().holds(claim, player));
  }

  public CompletableFuture<Boolean> start(String id, String caller) {
    return organise(
        id,
        caller,
        (tournament, books) -> {
          String game = tournament.setup().game();
          Tournament started =
              Orders.start(
                  tournament,
                  player -> books.rating(new Rating.Key(game, player.id())).glicko().rating(),
                  books.date());
          if (tournament.state() == Tournament.State.OPEN) {
            new Quotas(books.unfinished())
                .requireRoomToStart(tournament, charged(caller, tournament.head().madeBy()));
          }
          return started;
        });
  }

  public CompletableFuture<Boolean> pause(String id, String caller) {
    return organise(id, caller, (tournament, books) -> Orders.pause(tournament, books.date()));
  }

  public CompletableFuture<Boolean> finish(String id, String caller) {
    return organise(id, caller, (tournament, books) -> Orders.finish(tournament, books.date()));
  }

  /** With {@code false} it takes that order back. */
  public CompletableFuture<Boolean> stopAfterRound(String id, String caller, boolean stops) {
    return organise(id, caller, (tournament, books) -> Orders.stopAfterRound(tournament, stops));
  }

  public CompletableFuture<Boolean> cancel(String id, String caller) {
    return organise(id, caller, (tournament, books) -> Orders.cancel(tournament, books.date()));
  }

  public CompletableFuture<Boolean> remove(String id, String caller, String entrant) {
    return organise(id, caller, (tournament, books) -> Orders.remove(tournament, entrant));
  }

  private CompletableFuture<Boolean> organise(
      String id, String caller, BiFunction<Tournament, Books, Tournament> order) {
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
      String id, Consumer<Tournament> check, BiFunction<Tournament, Books, Tournament> order) {
    return find(id)
        .thenCompose(
            scene -> {
              check.accept(scene.tournament());
              return clerk.submit(
                  books ->
                      books.put(
                          order.apply(
                              books
                                  .tournament(id)
                                  .filter(tournament -> !tournament.state().isOver())
                                  .orElseThrow(
                                      () -> new Refusal(Code.CONFLICT, "The tournament is over.")),
                              books)));
            });
  }
}
