package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.bots.house.HouseBots;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.rating.Rating;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentQuotas;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;
import parlor.tournament.pairing.RoundRobin;

/**
 * What the doors ask of tournaments. For any thread. A command's future succeeds once it is durable
 * and shown; or it fails with a {@link Refusal}, and the command did nothing.
 */
public final class TournamentService {

  private final Competitions.Parts parts;
  private final ResultsWriter writer;
  private final PastTournaments past;
  private final TournamentAccess access;
  private final TournamentLists lists;
  private final TournamentEntries entries;
  private final CoOrganisers coOrganisers;
  private final JoinCodes codes;

  TournamentService(Competitions.Parts parts, ResultsWriter writer) {
    this.parts = parts;
    this.writer = writer;
    past = new PastTournaments(parts.resultsStore(), parts.accounts().hiddenNames());
    access = new TournamentAccess(parts.accounts());
    lists = new TournamentLists(parts, writer, access);
    entries = new TournamentEntries(parts, this);
    coOrganisers = new CoOrganisers(parts.accounts(), writer, this);
    codes = new JoinCodes(writer.index(), parts.accounts().members(), parts.time());
    parts
        .accounts()
        .bots()
        .keepWhile(
            account ->
                parts.entrantIndex().has(account.id()) || writer.index().isOrganiser(account.id()));
  }

  public TournamentAccess access() {
    return access;
  }

  public TournamentLists lists() {
    return lists;
  }

  public TournamentEntries entries() {
    return entries;
  }

  public CoOrganisers coOrganisers() {
    return coOrganisers;
  }

  /** The game of this id, or a refusal that names the nearest. */
  public GameInfo game(String id) {
    return parts.catalog().require(id).info();
  }

  public JoinCodes codes() {
    return codes;
  }

  /** The operator's orders count against no address. */
  static String charged(String caller, String address) {
    return caller.equals(Tournament.ADMIN) ? AddressQuota.NO_ADDRESS : address;
  }

  /** A house bot may be named more than once. */
  public CompletableFuture<Tournament> create(
      String organiser, String clientAddress, TournamentSetup setup, List<String> houseBots) {
    String address = charged(organiser, clientAddress);
    Game<?> game = parts.catalog().require(setup.game());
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
                        HouseBots.require(parts.catalog(), game, houseBots.get(at)),
                        names.get(at),
                        Entrant.Participation.IN,
                        address))
            .toList();
    String id = Tokens.randomHex(10);
    long date = parts.time().date();
    CompletableFuture<Tournament> made = new CompletableFuture<>();
    return writer
        .submit(
            draft -> {
              List<Tournament> unfinished = draft.unfinished();
              TournamentHead head =
                  TournamentHead.open(
                          id,
                          organiser,
                          JoinCodes.unusedIn(unfinished),
                          newKey(),
                          setup,
                          address,
                          date)
                      .organisedBy(organiser, access.firstDevice(organiser), List.of());
              Tournament tournament = new Tournament(head, entrants, List.of());
              new TournamentQuotas(unfinished).requireRoomToCreate(tournament);
              draft.put(tournament);
              made.complete(tournament);
            })
        .thenCompose(durable -> made);
  }

  /** For the results' thread, which alone uses that generator. */
  private String newKey() {
    byte[] key = new byte[16];
    parts.random().nextBytes(key);
    return HexFormat.of().formatHex(key);
  }

  /** Fails with {@link Code#NOT_FOUND} if there is none. */
  public CompletableFuture<TournamentView> find(String id) {
    TournamentView view = writer.views().get(id);
    return view == null ? past.find(id) : completedFuture(view);
  }

  /** For those that have been deleted, or changed after their end. */
  void uncache(List<String> ids) {
    past.forget(ids);
  }

  /** Empty for one that is over, so it never waits for the store. */
  public Optional<TournamentView> findUnfinished(String id) {
    return Optional.ofNullable(writer.views().get(id));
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

  public CompletableFuture<Boolean> start(String id, String caller) {
    return organise(
        id,
        caller,
        (tournament, draft) -> {
          String game = tournament.setup().game();
          Tournament started =
              RoundRobin.drawnIfDue(
                  TournamentActions.start(
                      tournament,
                      player -> draft.rating(new Rating.Key(game, player.id())).glicko().rating(),
                      draft.date()));
          if (tournament.state() == Tournament.State.OPEN) {
            new TournamentQuotas(draft.unfinished())
                .requireRoomToPlay(started.weight(), charged(caller, tournament.head().madeBy()));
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

  /** Who organises it may change while an order waits, so that is checked in its turn too. */
  CompletableFuture<Boolean> organise(
      String id, String caller, BiFunction<Tournament, ResultsDraft, Tournament> order) {
    return find(id)
        .thenCompose(
            view -> {
              access.requireOrganiser(caller, view.tournament().head());
              return submit(
                  id,
                  (tournament, draft) -> {
                    access.requireOrganiser(caller, tournament.head());
                    return order.apply(tournament, draft);
                  });
            });
  }

  CompletableFuture<Boolean> change(
      String id, BiFunction<Tournament, ResultsDraft, Tournament> order) {
    return find(id).thenCompose(exists -> submit(id, order));
  }

  private CompletableFuture<Boolean> submit(
      String id, BiFunction<Tournament, ResultsDraft, Tournament> order) {
    return writer.submit(
        draft ->
            draft.put(
                order.apply(
                    draft
                        .tournament(id)
                        .filter(tournament -> !tournament.state().isOver())
                        .orElseThrow(() -> new Refusal(Code.CONFLICT, "The tournament is over.")),
                    draft)));
  }
}
