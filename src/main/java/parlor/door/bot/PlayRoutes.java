package parlor.door.bot;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.net.Connection;
import parlor.door.net.Fields;
import parlor.door.net.Reply;
import parlor.door.net.Request;
import parlor.door.net.Routes;
import parlor.table.Claim;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Pending;
import parlor.table.Receipt;
import parlor.table.Standing;
import parlor.table.Table;

/** What a seated bot does: follow its games, seed, move and resign. */
record PlayRoutes(BotDoor.Parts parts, Callers callers, BotStreams streams) {
  /** Clients give up on a call after 10 s, so a slow verdict is left to the stream. */
  private static final Duration VERDICT_WAIT = Duration.ofSeconds(5);

  /** The reason for a move that failed through no fault of its own, and may be sent again. */
  private static final String NOT_PLAYED = "not played";

  private static final int MIN_SEED = 16;
  private static final int MAX_SEED = 256;

  void addTo(Routes.Group routes) {
    routes
        .get("/bot/stream/event", this::followAccount)
        .get("/bot/games", this::list)
        .get("/bot/game/stream/{id}", seated(this::followGame))
        .get("/bot/game/{id}", seated(this::state))
        .get("/bot/game/{id}/snapshot", seated(this::snapshot))
        .post("/bot/game/{id}/seed", seated(this::seed))
        .post("/bot/game/{id}/move", seated(this::move))
        .post("/bot/game/{id}/action", seated(this::action))
        .post("/bot/game/{id}/resign", seated(this::resign));
  }

  private Routes.Handler seated(
      BiFunction<Request, Callers.Seat, CompletableFuture<Reply>> handler) {
    return request -> callers.seat(request).thenCompose(seat -> handler.apply(request, seat));
  }

  private CompletableFuture<Reply> followAccount(Request request) {
    String id = callers.bot(request).id();
    return stream(connection -> streams.followAccount(connection, id));
  }

  private CompletableFuture<Reply> followGame(Request request, Callers.Seat seat) {
    return stream(connection -> streams.followGame(connection, seat.standing(), seat.number()));
  }

  private static CompletableFuture<Reply> stream(Consumer<Connection> opened) {
    return Reply.stream("application/x-ndjson", "close", opened).now();
  }

  private CompletableFuture<Reply> list(Request request) {
    String id = callers.bot(request).id();
    ArrayNode games = Json.array();
    for (Table table : parts.tables().playing(id)) {
      Standing standing = table.standing();
      Match match = standing.match();
      int seat = match.plan().seatOf(Claim.ofPlayer(id)).orElseThrow();
      if (match.isLive() && match.seats().get(seat).botApi()) {
        Dialect dialect = Dialect.of(match);
        games.add(
            dialect
                .listed(standing)
                .put("asked", match.askOf(seat).isPresent())
                .<ObjectNode>set("seat", dialect.seat(seat)));
      }
    }
    return Reply.json(200, Shapes.tagged("games", games)).now();
  }

  private CompletableFuture<Reply> state(Request request, Callers.Seat seat) {
    return GameRoutes.state(parts, seat.standing(), seat.number());
  }

  /** What a game stream opens with, so that a bot that polls can learn the moves so far. */
  private CompletableFuture<Reply> snapshot(Request request, Callers.Seat seat) {
    return parts.slowWork().supply(() -> Reply.json(200, snapshot(seat)));
  }

  private ObjectNode snapshot(Callers.Seat seat) {
    Match match = seat.match();
    Dialect dialect = Dialect.of(match);
    ObjectNode snapshot = Json.object().put("v", match.version());
    snapshot.set(
        "state", dialect.state(seat.standing(), seat.number(), parts.tables().reveal(match)));
    dialect.history(match, seat.number()).forEach(snapshot.putArray("history")::add);
    return snapshot;
  }

  private CompletableFuture<Reply> seed(Request request, Callers.Seat seat) {
    String seed = request.body().text("seed");
    if (seed.length() < MIN_SEED || seed.length() > MAX_SEED) {
      streams.rejected(
          seat.match(),
          seat.number(),
          "seed must be " + MIN_SEED + ".." + MAX_SEED + " characters",
          "This one has " + seed.length() + ".");
      return Reply.empty(202).now();
    }
    return accepted(command(seat, table -> table.seed(seat.match().id(), seat.number(), seed)));
  }

  private CompletableFuture<Reply> resign(Request request, Callers.Seat seat) {
    return accepted(command(seat, table -> table.forfeit(seat.match().id(), seat.number())));
  }

  /** A seed or a resignation that comes after the end is harmless. */
  private static CompletableFuture<Reply> accepted(CompletableFuture<Receipt> command) {
    return command.handle(
        (receipt, failure) -> {
          Refusal refusal = failure == null ? null : Refusal.of(failure);
          if (refusal != null && refusal.code() != Code.MATCH_OVER) {
            throw refusal;
          }
          return Reply.empty(202);
        });
  }

  private CompletableFuture<Reply> move(Request request, Callers.Seat seat) {
    if (!Dialect.of(seat.match()).isDiceChess()) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "This game is " + seat.match().plan().game() + ", which takes /action and not /move.");
    }
    Fields body = request.body();
    ObjectNode action = Json.object().put("type", "move");
    body.texts("moves").forEach(action.putArray("moves")::add);
    return play(seat, action, body);
  }

  private CompletableFuture<Reply> action(Request request, Callers.Seat seat) {
    Fields body = request.body();
    return play(seat, body.object("action").json(), body);
  }

  private CompletableFuture<Reply> play(Callers.Seat seat, ObjectNode action, Fields body) {
    Long quoted =
        body.optionalNumber("version", 0, Long.MAX_VALUE)
            .map(version -> askAt(version, seat))
            .orElse(null);
    CompletableFuture<Receipt> verdict =
        command(seat, table -> table.act(seat.match().id(), seat.number(), action, quoted));
    // Whichever comes first decides whether the reply carries the verdict, or the stream does.
    CompletableFuture<Boolean> inTime = new CompletableFuture<>();
    Time.Timer patience = parts.time().after(VERDICT_WAIT, () -> inTime.complete(false));
    CompletableFuture<Reply> answer =
        verdict.handle(
            (receipt, failure) -> {
              patience.cancel();
              boolean late = !inTime.complete(true);
              return failure == null
                  ? applied(seat, receipt)
                  : refused(seat, Refusal.of(failure), late);
            });
    return inTime.thenCompose(yes -> yes ? answer : Reply.empty(202).now());
  }

  /**
   * A bot that polls quotes the state's version, which others' events raise while its ask stands.
   */
  private static long askAt(long version, Callers.Seat seat) {
    return seat.match()
        .askOf(seat.number())
        .map(Pending::id)
        .filter(asked -> asked <= version && version <= seat.match().version())
        .orElse(version);
  }

  private CompletableFuture<Receipt> command(
      Callers.Seat seat, Function<Table, CompletableFuture<Receipt>> order) {
    return callers
        .tableOf(seat.match())
        .map(order)
        .orElseGet(
            () ->
                failedFuture(
                    new Refusal(
                        Code.MATCH_OVER, "Match " + Ids.match(seat.match().id()) + " is over.")));
  }

  private static Reply applied(Callers.Seat seat, Receipt receipt) {
    return Reply.json(
        200,
        Json.object()
            .put("applied", true)
            .put("version", receipt.version())
            .putNull("reason")
            .put("lastLatencyMs", Shapes.latency(receipt.match(), seat.number())));
  }

  private Reply refused(Callers.Seat seat, Refusal refusal, boolean late) {
    String reason =
        switch (refusal.code()) {
          case NOT_YOUR_TURN -> "not your turn";
          case UNKNOWN_ACTION, INVALID_MOVE, INVALID_PLACEMENT -> "illegal turn";
          case STALE -> "stale version";
          case MATCH_OVER -> "game is over";
          default -> NOT_PLAYED;
        };
    // A repeat of a move that was applied, or a failure of the server's, is no news to the
    // opponent.
    boolean forBoth =
        refusal.code() != Code.STALE
            && !reason.equals(NOT_PLAYED)
            && Dialect.of(seat.match()).isDiceChess();
    if (forBoth) {
      streams.rejected(seat.match(), seat.number(), reason, refusal.getMessage());
    } else if (late) {
      streams.rejectedLate(seat.match(), seat.number(), reason, refusal.getMessage());
    }
    if (reason.equals(NOT_PLAYED)) {
      throw refusal;
    }
    return Reply.json(
        409,
        Json.object()
            .put("applied", false)
            .putNull("version")
            .put("reason", reason)
            .put("code", refusal.code().name())
            .put("detail", refusal.getMessage())
            .put("lastLatencyMs", Shapes.latency(seat.match(), seat.number())));
  }
}
