package parlor.door.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Tokens;
import parlor.bots.house.HouseBots;
import parlor.door.json.TableJson;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.match.Header;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.Fields;
import parlor.play.PlayService;

/** The routes by which someone gets a seat: games and invites. */
record NewTableRoutes(Catalog catalog, PlayService play, Accounts accounts, RateLimit creations) {
  private static final String OPEN = "open";
  private static final long MAX_TURN_SECONDS = Duration.ofDays(30).toSeconds();

  void addTo(Routes.Group routes) {
    Reply games = Reply.json(200, catalog.games().stream().map(NewTableRoutes::describe).toList());
    routes.serving(Routes.Audience.ANYONE).get("/api/games", request -> games.now());
    routes
        .post("/api/games", this::create)
        .get("/api/invites/{code}", request -> preview(request).now())
        .post("/api/invites/{code}", this::accept);
  }

  private static ObjectNode describe(Game<?> game) {
    GameInfo info = game.info();
    ObjectNode json = Json.object().put("id", info.id()).put("title", info.title());
    json.putObject("seats").put("min", info.minSeats()).put("max", info.maxSeats());
    ArrayNode actions = json.putArray("actions");
    info.actions()
        .forEach(one -> actions.addObject().put("type", one.type()).set("example", one.example()));
    HouseBots.names(game).forEach(json.putArray("house_bots")::add);
    return json;
  }

  private CompletableFuture<Reply> create(Request request) {
    Fields body = request.body();
    Game<?> game = catalog.require(body.text("game"));
    List<String> wanted = wantedSeats(body, game);
    int own = wanted.indexOf(OPEN);
    String token = Tokens.random();
    List<Player> seats = new ArrayList<>();
    ArrayNode invites = Json.array();
    for (String name : wanted) {
      String invite = name.equals(OPEN) && seats.size() != own ? Tokens.random() : null;
      invites.add(invite);
      if (invite != null) {
        seats.add(Player.invited(invite));
      } else if (name.equals(OPEN)) {
        seats.add(player(request, body, game.info().id()).withToken(token));
      } else {
        seats.add(houseBot(body, game, name));
      }
    }
    Plan plan = plan(body, game.info().id(), seats);
    creations.take(request.address());
    return play.open(plan, request.address())
        .thenApply(
            opened -> {
              ObjectNode reply =
                  seated(opened.match().header(), own < 0 ? null : own, own < 0 ? null : token)
                      .put("watch", plan.watchToken().orElse(null));
              return Reply.json(200, body.has("seats") ? reply.set("invites", invites) : reply);
            });
  }

  /** {@code greedy} passes for {@code house/greedy}. */
  private static Player houseBot(Fields body, Game<?> game, String typed) {
    String name = typed.contains("/") ? typed : "house/" + typed;
    List<String> known = new ArrayList<>(HouseBots.names(game));
    if (known.contains(name)) {
      return HouseBots.require(game, name);
    }
    if (body.has("seats")) {
      known.add(0, OPEN);
    }
    throw body.invalid(
        body.has("seats") ? "seats" : "bot_policy",
        "has " + Spelling.quote(typed) + ", which is none of " + String.join(", ", known));
  }

  private static List<String> wantedSeats(Fields body, Game<?> game) {
    Optional<String> policy = body.optionalText("bot_policy");
    if (!body.has("seats")) {
      if (policy.filter(OPEN::equals).isPresent()) {
        throw body.invalid("bot_policy", "must name a house bot; an open seat goes in \"seats\"");
      }
      List<String> seats = new ArrayList<>(List.of(OPEN));
      seats.addAll(HouseBots.opponents(game, policy));
      return seats;
    }
    List<String> seats = body.texts("seats");
    if (policy.isPresent()) {
      throw body.invalid("bot_policy", "cannot go with \"seats\", which names each bot itself");
    }
    GameInfo info = game.info();
    if (seats.size() < info.minSeats() || seats.size() > info.maxSeats()) {
      String upTo = info.minSeats() == info.maxSeats() ? "" : " to " + info.maxSeats();
      throw body.invalid(
          "seats",
          "must list %d%s for %s, not %d"
              .formatted(info.minSeats(), upTo, info.id(), seats.size()));
    }
    return seats;
  }

  private Plan plan(Fields body, String game, List<Player> seats) {
    Plan plan =
        body.optionalNumber("turn_limit", 1, MAX_TURN_SECONDS)
            .map(seconds -> Plan.of(game, seats, TimeControl.perMove(Duration.ofSeconds(seconds))))
            .orElseGet(() -> play.usualPlan(game, seats))
            .asSeries(body.optionalNumber("best_of", 1, Plan.MAX_BEST_OF).orElse(1L).intValue());
    return body.optionalFlag("private").orElse(true) ? plan.asPrivate() : plan;
  }

  /** The account whose token the request has, or else a guest. */
  private Player player(Request request, Fields body, String game) {
    Optional<String> name = body.optionalText("name");
    Optional<String> token = request.token();
    if (token.isEmpty()) {
      return Player.guest(
          name.map(accounts::guestName).orElseGet(() -> "guest-" + Tokens.randomHex(2)));
    }
    return accounts
        .signedIn(token.get())
        .orElseThrow(
            () ->
                new Refusal(
                    Code.UNAUTHORIZED,
                    "That is no account's or bot's token. Send none to play as a guest."))
        .playerOf(game);
  }

  private Reply preview(Request request) {
    return Reply.json(
        200, TableJson.tableWithSettings(play.invitedTo(request.path("code")).snapshot()));
  }

  private CompletableFuture<Reply> accept(Request request) {
    String code = request.path("code");
    Fields body = request.optionalBody();
    Header header = play.invitedTo(code).match().header();
    String token = Tokens.random();
    Player player = player(request, body, header.plan().game()).withToken(token);
    return play.accept(code, player)
        .thenApply(taken -> Reply.json(200, seated(header, taken.seat(), token)));
  }

  private static ObjectNode seated(Header header, @Nullable Integer seat, @Nullable String token) {
    return Json.object()
        .put("table", Ids.table(header.table()))
        .put("match", header.number())
        .put("id", Ids.match(header.id()))
        .put("seat", seat)
        .put("token", token);
  }
}
