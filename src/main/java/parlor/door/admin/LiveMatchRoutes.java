package parlor.door.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.concurrent.BoundedPool;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.play.PlayService;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSnapshot;

/** The operator's view of the matches that are not over, private ones too. */
record LiveMatchRoutes(PlayService play, BoundedPool slowWork) {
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
                    .filter(snapshot -> !snapshot.isDone())
                    .filter(snapshot -> player.map(name -> seats(snapshot, name)).orElse(true))
                    .limit(limit)
                    .map(LiveMatchRoutes::describe)
                    .toList()));
  }

  private static boolean seats(TableSnapshot snapshot, String name) {
    return snapshot.match().seats().stream().anyMatch(seat -> Names.fold(seat.name()).equals(name));
  }

  static ObjectNode describe(TableSnapshot snapshot) {
    Match match = snapshot.match();
    String address = match.header().openedFrom();
    ObjectNode json =
        Json.object()
            .put("id", Ids.match(match.id()))
            .put("table", Ids.table(snapshot.table()))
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
    TableSnapshot snapshot =
        play.ofMatch(Ids.parseMatch(id))
            .filter(found -> !found.isDone())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND, "No match " + Spelling.quote(id) + " is being played."));
    return play.send(new TableCommand.Abort(snapshot.table()))
        .thenApply(receipt -> AdminDoor.done("Aborted " + id + "."));
  }
}
