package parlor.door.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.AddressQuota;
import parlor.base.BoundedPool;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.play.PlayService;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.TableCommand;

/** The operator's view of the matches that are not over, private ones too. */
record MatchRoutes(PlayService play, BoundedPool slowWork) {
  private static final long USUAL_PAGE = 100;
  private static final long MAX_PAGE = 10_000;

  CompletableFuture<Reply> list(Request request) {
    long limit = request.queryNumber("limit", 1, MAX_PAGE).orElse(USUAL_PAGE);
    Optional<String> player = request.query("player").map(Names::fold);
    return slowWork.supply(
        () ->
            Reply.json(
                200,
                play.tables()
                    .filter(standing -> !standing.isDone())
                    .filter(standing -> player.map(name -> seats(standing, name)).orElse(true))
                    .limit(limit)
                    .map(MatchRoutes::describe)
                    .toList()));
  }

  private static boolean seats(Standing standing, String name) {
    return standing.match().seats().stream().anyMatch(seat -> Names.fold(seat.name()).equals(name));
  }

  static ObjectNode describe(Standing standing) {
    Match match = standing.match();
    String address = match.header().openedFrom();
    ObjectNode json =
        Json.object()
            .put("id", Ids.match(match.id()))
            .put("table", Ids.table(standing.table()))
            .put("game", match.plan().game())
            .put("state", match.isLive() ? "live" : "waiting")
            .put("private", match.plan().isPrivate())
            .put("events", match.head())
            .put("opened_at", Instant.ofEpochMilli(match.header().openedAt()).toString())
            .put("address", address.equals(AddressQuota.NO_ADDRESS) ? null : address);
    match.seats().stream().map(Player::name).forEach(json.putArray("players")::add);
    return json;
  }

  CompletableFuture<Reply> abort(Request request) {
    String id = request.path("id");
    Standing standing =
        play.ofMatch(Ids.parseMatch(id))
            .filter(found -> !found.isDone())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND, "No match " + Spelling.quote(id) + " is being played."));
    return play.send(new TableCommand.Abort(standing.table()))
        .thenApply(receipt -> AdminDoor.done("Aborted " + id + "."));
  }
}
