package parlor.door.bot;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import parlor.account.Account;
import parlor.account.Bot;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.bot.message.BotJson;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.rating.Ladder;
import parlor.rating.Rating;
import parlor.rating.Ratings;

/** Joining and leaving a game's ladder, and its leaderboard. */
record LadderRoutes(BotDoor.Parts parts, BotAccess access, RequestedGame requested) {
  private static final List<String> KINDS = List.of("bots", "players", "all");

  void addTo(Routes.Group routes) {
    Ladder ladder = parts.competitions().ladder();
    routes
        .post("/bot/ladder/join", request -> enter(request, ladder::join))
        .post("/bot/ladder/leave", request -> enter(request, ladder::leave))
        .get("/leaderboard", this::leaderboard);
  }

  private CompletableFuture<Reply> enter(
      Request request, BiFunction<Account, String, CompletableFuture<Rating>> change) {
    Account bot = access.registeredBot(request);
    String game =
        request.optionalBody().optionalText("game").orElseGet(() -> requested.askedAbout(request));
    return change
        .apply(bot, game)
        .thenApply(
            rating ->
                Reply.json(
                    200,
                    Json.object()
                        .put("onLadder", rating.onLadder())
                        .put("glickoRating", rating.glicko().rating())
                        .put("glickoRd", rating.glicko().deviation())
                        .put("game", game)));
  }

  private CompletableFuture<Reply> leaderboard(Request request) {
    String game = requested.askedAbout(request);
    String kind = request.query("kind").orElse("bots");
    if (!KINDS.contains(kind)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "There is no kind " + Spelling.quote(kind) + ". " + Spelling.hint(kind, KINDS));
    }
    return parts
        .slowWork()
        .supply(
            () -> {
              ArrayNode leaders = Json.array();
              for (Ratings.Leader leader :
                  parts.competitions().ratings().leaders(game, kindsOf(kind), false)) {
                leaders.add(leader(leaders.size() + 1, leader.account(), leader.rating()));
              }
              return Reply.json(200, BotJson.tagged("leaders", leaders).put("game", game));
            });
  }

  private static Set<Player.Kind> kindsOf(String word) {
    return switch (word) {
      case "bots" -> Set.of(Player.Kind.BOT);
      case "players" -> Set.of(Player.Kind.ACCOUNT);
      default -> Set.of(Player.Kind.BOT, Player.Kind.ACCOUNT);
    };
  }

  private ObjectNode leader(int rank, Account account, Rating rating) {
    Bot bot = account.bot();
    return Json.object()
        .put("rank", rank)
        .put("kind", bot == null ? "player" : "bot")
        .<ObjectNode>setAll(
            bot == null
                ? Json.object()
                    .putNull("team")
                    .put("name", parts.hiddenNames().shown(account.name()))
                : BotJson.identity(account.name(), parts.hiddenNames()))
        .put("rating", rating.glicko().rating())
        .put("rd", rating.glicko().deviation())
        .put("onLadder", rating.onLadder())
        .put("games", rating.games())
        .put("wins", rating.wins())
        .put("draws", rating.draws())
        .put("losses", rating.losses());
  }
}
