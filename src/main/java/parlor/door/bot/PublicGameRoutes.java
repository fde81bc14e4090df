package parlor.door.bot;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.door.bot.message.BotJson;
import parlor.door.bot.message.Dialect;
import parlor.door.bot.message.DiceChessDialect;
import parlor.door.bot.message.TimeControls;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Viewer;
import parlor.games.dicechess.LegalTurns;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Views;
import parlor.match.record.Reveal;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.table.message.TableSnapshot;

/** What anyone may read of games, live or finished. The work is done off the I/O threads. */
record PublicGameRoutes(BotDoor.Parts parts, BotAccess access, RequestedGame requested) {
  private static final int MAX_LISTED = 50;

  void addTo(Routes.Group routes) {
    routes
        .get("/games", this::list)
        .get(
            "/games/{id}",
            request ->
                access.watched(request).thenCompose(found -> state(parts, found, Viewer.NO_SEAT)))
        .get("/games/{id}/moves", slowly(this::moves))
        .get("/games/{id}/history", slowly(this::history));
  }

  private Routes.Handler slowly(Function<Match, Reply> answer) {
    return request ->
        access
            .watched(request)
            .thenCompose(found -> parts.slowWork().supply(() -> answer.apply(found.match())));
  }

  static CompletableFuture<Reply> state(BotDoor.Parts parts, TableSnapshot snapshot, int seat) {
    Match match = snapshot.match();
    return parts
        .slowWork()
        .supply(
            () ->
                Reply.json(
                    200, Dialect.of(match).state(snapshot, seat, parts.play().reveal(match))));
  }

  private CompletableFuture<Reply> list(Request request) {
    String game = requested.askedAbout(request);
    return parts.slowWork().supply(() -> list(game));
  }

  private Reply list(String game) {
    List<TableSnapshot> live =
        parts
            .play()
            .tables()
            .filter(
                snapshot ->
                    snapshot.isLiveAndPublic() && snapshot.match().plan().game().equals(game))
            .sorted(Comparator.comparingLong(snapshot -> -snapshot.match().version()))
            .toList();
    ObjectNode page = Json.object();
    live.stream()
        .limit(MAX_LISTED)
        .map(PublicGameRoutes::listed)
        .forEach(page.putArray("games")::add);
    return Reply.json(200, page.put("total", live.size()));
  }

  private static ObjectNode listed(TableSnapshot snapshot) {
    Match match = snapshot.match();
    Dialect dialect = Dialect.of(match);
    return dialect
        .listed(snapshot)
        .put("dfen", dialect.isDiceChess() ? DiceChessDialect.dfen(match.position()) : null)
        .set("players", dialect.players(match));
  }

  private Reply moves(Match match) {
    if (!Dialect.of(match).isDiceChess()) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "Only Dice Chess has a tree of moves. In "
              + match.plan().game()
              + ", a decision lists its options.");
    }
    String dfen = DiceChessDialect.dfen(match.position());
    ObjectNode fields =
        Json.object()
            .put("version", match.version())
            .put("dfen", dfen)
            .put("dicePending", !match.questions().isEmpty());
    return match.questions().isEmpty()
        ? Reply.json(200, fields.set("legalMoves", Json.object()))
        : TreeBody.reply(fields, LegalTurns.tree(dfen), parts.slowWork());
  }

  private Reply history(Match match) {
    Outcome outcome =
        match
            .outcome()
            .filter(end -> end.reason() != Reason.ABORTED)
            .orElseThrow(() -> Refusal.bare(Code.NOT_FOUND));
    Dialect dialect = Dialect.of(match);
    Optional<Reveal> reveal = parts.play().reveal(match);
    int ofFirst = outcome.ranks().get(0) > 1 ? -1 : outcome.winner() == null ? 0 : 1;
    ObjectNode record =
        Json.object()
            .put("gameId", Ids.match(match.id()))
            .put("game", match.plan().game())
            .put("rated", match.plan().rated())
            .put("result", ofFirst)
            .put("termination", dialect.recordedTermination(outcome))
            .put("finishedAt", BotJson.date(outcome.endedAt()));
    dialect.addPlacings(record, outcome);
    record.set("players", dialect.players(match));
    record.set("timeControl", TimeControls.json(match.plan().clock()));
    record.set("fairness", dialect.fairness(match, reveal));
    if (dialect.isDiceChess()) {
      addTurns(record, match);
    } else {
      record.set("events", Views.allEvents(match));
    }
    boolean settled = reveal.isPresent() && !match.plan().isPrivate();
    return Reply.json(200, record)
        .with("Cache-Control", settled ? "public, max-age=300" : "no-store");
  }

  private static void addTurns(ObjectNode record, Match match) {
    record.put("initialDfen", DiceChessDialect.dfen(Position.initial(match.game(), 2, Set.of())));
    ArrayNode turns = record.putArray("turns");
    for (ObjectNode turn : DiceChessDialect.INSTANCE.history(match, Viewer.NO_SEAT).toList()) {
      turns.add(
          turn.put("turnNumber", turns.size() + 1)
              .<ObjectNode>set("activeColor", turn.remove("seat")));
    }
  }
}
