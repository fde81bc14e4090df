package parlor.door.bot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.Account;
import parlor.account.Bot;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.door.bot.message.BotJson;
import parlor.door.bot.message.Dialect;
import parlor.door.bot.message.TimeControls;
import parlor.lobby.Seeks;
import parlor.match.Ids;
import parlor.match.TimeControl;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.Fields;

/** Posting, listing and taking seeks. */
record SeekRoutes(
    BotDoor.Parts parts,
    BotAccess access,
    RequestedGame requested,
    TimeControls clocks,
    Seeks seeks) {
  private static final TimeControl USUAL_CLOCK =
      TimeControl.fischer(Duration.ofSeconds(600), Duration.ofSeconds(10));

  void addTo(Routes.Group routes) {
    routes
        .post("/bot/seeks", this::post)
        .post("/bot/seeks/{id}/accept", this::accept)
        .get("/lobby/seeks", this::list);
    // The seek's secret opens these.
    routes
        .serving(Routes.Audience.ANYONE)
        .get("/lobby/seeks/{id}", this::poll)
        .delete("/lobby/seeks/{id}", this::withdraw);
  }

  private CompletableFuture<Reply> post(Request request) {
    parts.matchmaking().requireOffers();
    Account maker = access.bot(request);
    parts.creations().take(request.address());
    Fields body = request.body();
    Seeks.Posted posted =
        seeks.post(
            maker.botPlayer(),
            requested.gameForTwo(body).info().id(),
            clocks.clock(body).orElse(USUAL_CLOCK),
            request.address());
    return Reply.json(
            201, Json.object().put("seekId", posted.seek().id()).put("secret", posted.secret()))
        .now();
  }

  private CompletableFuture<Reply> accept(Request request) {
    Account taker = access.bot(request);
    return seeks
        .accept(request.path("id"), taker.id(), taker::playerOf, request.address())
        .thenApply(opened -> Ids.match(opened.match().id()))
        .thenApply(id -> Reply.json(201, Json.object().put("gameId", id)));
  }

  /** A bot that shows its token is offered only the games that it plays. */
  private CompletableFuture<Reply> list(Request request) {
    Optional<List<String>> games = access.anyBot(request).map(Bot::games);
    return parts
        .slowWork()
        .supply(
            () ->
                Reply.json(
                    200,
                    seeks.open().stream()
                        .filter(seek -> games.isEmpty() || games.get().contains(seek.game()))
                        .map(this::json)
                        .toList()));
  }

  private ObjectNode json(Seeks.Seek seek) {
    ObjectNode json = Json.object().put("id", seek.id()).put("game", seek.game());
    json.set("timeControl", TimeControls.json(seek.clock()));
    return json.setAll(BotJson.face(seek.maker(), parts.hiddenNames()));
  }

  private CompletableFuture<Reply> poll(Request request) {
    Optional<Seeks.Matched> matched = seeks.poll(request.path("id"), secret(request));
    // A seat has no token of its own here: the bot's token opens it at every door.
    ObjectNode status =
        Json.object()
            .put("matched", matched.isPresent())
            .put("gameId", matched.map(found -> Ids.match(found.match())).orElse(null))
            .putNull("token")
            .set(
                "seat",
                matched.map(found -> Dialect.of(found.game()).seat(found.seat())).orElse(null));
    return Reply.json(200, status).now();
  }

  private CompletableFuture<Reply> withdraw(Request request) {
    seeks.withdraw(request.path("id"), secret(request));
    return Reply.empty(204).now();
  }

  private static String secret(Request request) {
    return request.query("secret").orElseThrow(() -> Refusal.bare(Code.FORBIDDEN));
  }
}
