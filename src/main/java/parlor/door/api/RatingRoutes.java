package parlor.door.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.text.Normalizer;
import java.time.Instant;
import java.util.EnumSet;
import java.util.concurrent.CompletableFuture;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.concurrent.BoundedPool;
import parlor.door.json.RatingJson;
import parlor.game.Catalog;
import parlor.match.Ids;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.rating.Rating;
import parlor.rating.Ratings;

/** Ratings in the table API: a game's list, provisional ones included, and one player's history. */
record RatingRoutes(Ratings ratings, Accounts accounts, Catalog catalog, BoundedPool slowWork) {
  void addTo(Routes.Group routes) {
    routes.get("/api/ratings/{game}", this::list).get("/api/ratings/{game}/history", this::history);
  }

  private String game(Request request) {
    return catalog.require(request.path("game")).info().id();
  }

  private CompletableFuture<Reply> list(Request request) {
    String game = game(request);
    return slowWork.supply(
        () ->
            Reply.json(
                200,
                ratings.leaders(game, EnumSet.allOf(Player.Kind.class), true).stream()
                    .map(
                        leader ->
                            RatingJson.of(
                                leader.account(), leader.rating(), accounts.hiddenNames()))
                    .toList()));
  }

  private CompletableFuture<Reply> history(Request request) {
    String game = game(request);
    String name =
        request
            .query("player")
            .orElseThrow(
                () -> new Refusal(Code.BAD_REQUEST, "The parameter \"player\" is missing."));
    Account account =
        accounts
            .byName(Normalizer.normalize(name.strip(), Normalizer.Form.NFC))
            .filter(found -> !found.isAnonymous())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND,
                        "No account or registered bot is called "
                            + Spelling.quote(name)
                            + ", and only they have ratings."));
    Rating rating = ratings.of(game, account.id());
    return ratings
        .history(rating)
        .thenApply(
            points -> {
              ObjectNode json = RatingJson.of(account, rating, accounts.hiddenNames());
              points.stream().map(RatingRoutes::json).forEach(json.putArray("history")::add);
              return Reply.json(200, json);
            });
  }

  private static ObjectNode json(Rating.Point point) {
    return Json.object()
        .put("games", point.number())
        .put("match", Ids.match(point.match()))
        .put("at", Instant.ofEpochMilli(point.date()).toString())
        .put("rating", point.rating())
        .put("rd", point.deviation());
  }
}
