package parlor.door.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.BoundedPool;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Player;
import parlor.table.Table;
import parlor.table.Tables;

/** The operator's view of the matches that are not over, private ones too. */
record MatchRoutes(Tables tables, BoundedPool slowWork) {
  private static final long USUAL_PAGE = 100;
  private static final long MAX_PAGE = 10_000;

  CompletableFuture<Reply> list(Request request) {
    long limit = request.queryNumber("limit", 1, MAX_PAGE).orElse(USUAL_PAGE);
    Optional<String> player = request.query("player").map(Names::fold);
    return slowWork.supply(
        () ->
            Reply.json(
                200,
                tables
                    .directory()
                    .all()
                    .filter(table -> !table.standing().isDone())
                    .filter(table -> player.map(name -> seats(table, name)).orElse(true))
                    .limit(limit)
                    .map(MatchRoutes::describe)
                    .toList()));
  }

  private static boolean seats(Table table, String name) {
    return table.standing().match().seats().stream()
        .anyMatch(seat -> Names.fold(seat.name()).equals(name));
  }

  static ObjectNode describe(Table table) {
    Match match = table.standing().match();
    String address = match.header().openedFrom();
    ObjectNode json =
        Json.object()
            .put("id", Ids.match(match.id()))
            .put("table", Ids.table(table.id()))
            .put("game", match.plan().game())
            .put("state", match.isLive() ? "live" : "waiting")
            .put("private", match.plan().isPrivate())
            .put("events", match.head())
            .put("opened_at", Instant.ofEpochMilli(match.header().openedAt()).toString())
            .put("address", address.equals(Tables.NO_ADDRESS) ? null : address);
    match.seats().stream().map(Player::name).forEach(json.putArray("players")::add);
    return json;
  }

  CompletableFuture<Reply> abort(Request request) {
    String id = request.path("id");
    Table table =
        tables
            .directory()
            .ofMatch(Ids.parseMatch(id))
            .filter(found -> !found.standing().isDone())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND, "No match " + Spelling.quote(id) + " is being played."));
    return table.abort().thenApply(receipt -> AdminDoor.done("Aborted " + id + "."));
  }
}
