package parlor.door.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.account.OperatorTokens;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Tokens;
import parlor.base.concurrent.BoundedPool;
import parlor.door.json.Csv;
import parlor.door.json.QrCode;
import parlor.door.json.TournamentJson;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.Fields;
import parlor.net.json.JsonPieces;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;
import parlor.tournament.service.TournamentService;

/** The routes under {@code /api/tournaments}. They run on I/O threads. */
record TournamentRoutes(
    TournamentService tournaments,
    Accounts accounts,
    OperatorTokens admin,
    RateLimit creations,
    BoundedPool slowWork) {
  private static final String ALL = "/api/tournaments";
  private static final String ONE = ALL + "/{id}";
  private static final List<String> CSV_COLUMNS =
      List.of("rank", "player", "points", "wins", "draws", "losses", "byes", "status");
  private static final long GAMES_PER_PAIRING = 2;
  private static final long TURN_LIMIT_SECONDS = 30;

  void addTo(Routes.Group routes) {
    routes
        .post(ALL, this::create)
        .get(ALL, this::list)
        .get(ONE, this::show)
        .get(ONE + "/standings.csv", this::csv)
        .get(ONE + "/join.svg", this::qrCode)
        .post(ONE + "/join", this::join)
        .post(
            ONE + "/leave",
            request ->
                done(
                    tournaments.leave(
                        request.path("id"), accounts.credentials(List.of(token(request))))))
        .post(ONE + "/start", request -> organise(request, tournaments::start))
        .post(ONE + "/pause", request -> organise(request, tournaments::pause))
        .post(ONE + "/finish", request -> organise(request, tournaments::finish))
        .post(
            ONE + "/stop-after-round",
            request ->
                organise(
                    request,
                    (id, caller) ->
                        tournaments.stopAfterRound(
                            id, caller, request.optionalBody().optionalFlag("stop").orElse(true))))
        .post(ONE + "/cancel", request -> organise(request, tournaments::cancel))
        .post(
            ONE + "/remove",
            request ->
                organise(
                    request,
                    (id, caller) -> tournaments.remove(id, caller, request.body().text("player"))));
  }

  private CompletableFuture<Reply> create(Request request) {
    String organiser = caller(request).orElseThrow(TournamentRoutes::needsAccount);
    Fields body = request.body();
    TournamentSetup setup = setup(body);
    creations.take(request.address());
    return tournaments
        .create(organiser, request.address(), setup, body.optionalTexts("house").orElse(List.of()))
        .thenApply(
            tournament ->
                Reply.json(
                    201,
                    withInvitation(Json.object().put("id", tournament.id()), tournament, request)));
  }

  private TournamentSetup setup(Fields body) {
    String name = TournamentSetup.cleanName(body.text("name"), accounts.hiddenNames());
    String game = body.text("game");
    Format format = Format.of(body.text("format"));
    Optional<Integer> rounds =
        body.optionalNumber("rounds", 1, TournamentSetup.MAX_ROUNDS).map(Long::intValue);
    if (rounds.isPresent() && format != Format.SWISS) {
      throw body.invalid(
          "rounds", "is for a Swiss tournament: the entrants decide those of a " + format.word());
    }
    return new TournamentSetup(
        name,
        game,
        format,
        rounds.orElse(null),
        body.optionalNumber("games_per_pairing", 1, TournamentSetup.MAX_GAMES_PER_PAIRING)
            .orElse(GAMES_PER_PAIRING)
            .intValue(),
        body.optionalNumber("turn_limit", 1, TournamentSetup.MAX_TURN_LIMIT_SECONDS)
            .orElse(TURN_LIMIT_SECONDS)
            .intValue(),
        body.optionalFlag("invite_only").orElse(false),
        body.optionalFlag("rated").orElse(false));
  }

  /** What only the organiser sees. */
  private static ObjectNode withInvitation(
      ObjectNode json, Tournament tournament, Request request) {
    String code = tournament.head().code();
    return json.put("code", code).put("join_url", joinUrl(tournament, request));
  }

  private static String joinUrl(Tournament tournament, Request request) {
    String query = tournament.setup().inviteOnly() ? "?code=" + tournament.head().code() : "";
    return request.baseUrl() + "/tournaments/" + tournament.id() + query;
  }

  private CompletableFuture<Reply> qrCode(Request request) {
    return report(
        request,
        view -> {
          TournamentService.requireInvited(view.tournament(), request.query("code").orElse(null));
          return Reply.of(200, "image/svg+xml", QrCode.svg(joinUrl(view.tournament(), request)))
              .with("Cache-Control", "no-store");
        });
  }

  private CompletableFuture<Reply> list(Request request) {
    boolean mine = request.query("mine").filter("true"::equals).isPresent();
    return (mine
            ? tournaments.organisedBy(caller(request).orElseThrow(TournamentRoutes::needsAccount))
            : tournaments.listed())
        .thenApply(listings -> Reply.json(200, listings.stream().map(this::json).toList()));
  }

  private ObjectNode json(Tournament.Listing listing) {
    return TournamentJson.listing(listing, accounts.hiddenNames());
  }

  private CompletableFuture<Reply> show(Request request) {
    boolean latest = request.query("round").filter("latest"::equals).isPresent();
    Optional<Integer> round =
        latest
            ? Optional.empty()
            : request.queryNumber("round", 1, TournamentSetup.MAX_ROUNDS).map(Long::intValue);
    Optional<String> caller = caller(request);
    Credentials credentials = accounts.credentials(request.tokens());
    return report(
        request,
        view -> {
          Tournament tournament = view.tournament();
          int last = tournament.rounds().size();
          ObjectNode json = TournamentJson.summary(view);
          if (caller.filter(id -> TournamentService.organises(id, tournament)).isPresent()) {
            withInvitation(json, tournament, request);
          }
          TournamentJson.entrant(view, tournaments.entrantOf(tournament, credentials))
              .ifPresent(entrant -> json.set("you", entrant));
          Stream<ObjectNode> pairings =
              TournamentJson.pairings(view, round.orElse(latest ? last : 1), round.orElse(last));
          if (latest || round.isPresent()) {
            pairings.forEach(json.putArray("pairings")::add);
            return Reply.json(200, json).with("Cache-Control", "no-store");
          }
          json.set("pairings", JsonPieces.list(pairings));
          // A running tournament's scenes share their setup, and nearly all of their pairings.
          return Reply.jsonInPieces(json, slowWork, tournament.setup(), view.bytes())
              .with("Cache-Control", "no-store");
        });
  }

  private CompletableFuture<Reply> csv(Request request) {
    return report(
        request,
        view -> Csv.download("standings.csv", CSV_COLUMNS, TournamentJson.standings(view)));
  }

  private CompletableFuture<Reply> report(Request request, Function<TournamentView, Reply> report) {
    return tournaments
        .find(request.path("id"))
        .thenCompose(view -> slowWork.supply(() -> report.apply(view)));
  }

  private CompletableFuture<Reply> join(Request request) {
    Fields body = request.optionalBody();
    String code = body.optionalText("code").orElse(null);
    if (request.token().isPresent()) {
      Account account =
          accounts
              .authenticate(token(request))
              .orElseThrow(
                  () ->
                      new Refusal(
                          Code.UNAUTHORIZED,
                          "That is no account's or bot's token. To join as a guest, send a \"name\" and no token."));
      return done(
          tournaments.join(request.path("id"), account.botPlayer(), code, request.address()));
    }
    String token = Tokens.random();
    Player guest = Player.guest(accounts.guestName(body.text("name"))).withToken(token);
    creations.take(request.address());
    return tournaments
        .join(request.path("id"), guest, code, request.address())
        .thenApply(
            joined ->
                Reply.json(200, Json.object().put("token", token).put("player", guest.name())));
  }

  /**
   * An entrant's token is a real one, so it is told that it may not, and not that it is unknown.
   */
  private CompletableFuture<Reply> organise(
      Request request, BiFunction<String, String, CompletableFuture<?>> order) {
    Credentials credentials = Credentials.ofToken(token(request));
    return tournaments
        .find(request.path("id"))
        .thenCompose(
            view -> {
              String caller =
                  caller(request)
                      .or(
                          () ->
                              view.tournament().entrants().stream()
                                  .map(Entrant::player)
                                  .filter(player -> accounts.holds(credentials, player))
                                  .map(Player::id)
                                  .findFirst())
                      .orElseThrow(() -> new Refusal(Code.UNAUTHORIZED, "The token is unknown."));
              return done(order.apply(view.tournament().id(), caller));
            });
  }

  /** The id of the account that asks, or {@link Tournament#ADMIN}. */
  private Optional<String> caller(Request request) {
    return request
        .token()
        .flatMap(
            token ->
                admin.is(token)
                    ? Optional.of(Tournament.ADMIN)
                    : accounts.authenticate(token).map(Account::id));
  }

  private static String token(Request request) {
    return request
        .token()
        .orElseThrow(
            () ->
                new Refusal(
                    Code.UNAUTHORIZED,
                    "This needs a token, as in \"Authorization: Bearer <token>\"."));
  }

  private static Refusal needsAccount() {
    return new Refusal(
        Code.UNAUTHORIZED,
        "This needs an account's or a bot's token. POST /api/accounts {\"name\"} makes one.");
  }

  private static CompletableFuture<Reply> done(CompletableFuture<?> command) {
    return command.thenApply(done -> Reply.empty(204));
  }
}
