package parlor.door.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.concurrent.BoundedPool;
import parlor.door.api.lobby.ActivityJson;
import parlor.door.json.TableJson;
import parlor.game.display.Choice;
import parlor.lobby.Rematches;
import parlor.match.Match;
import parlor.match.Question;
import parlor.match.Views;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.Fields;
import parlor.play.Seat;
import parlor.table.message.TableCommand;

/** The routes by which a seat plays. Options are listed on {@code slowWork}. */
record SeatRoutes(
    MatchAccess access, Rematches rematches, RateLimit creations, BoundedPool slowWork) {
  void addTo(Routes.Group routes) {
    routes
        .get(MatchAccess.MATCH + "/pending", this::pending)
        .post(MatchAccess.MATCH + "/intent", this::intent)
        .post(MatchAccess.MATCH + "/forfeit", this::forfeit)
        .post(MatchAccess.MATCH + "/undo", this::undo)
        .post(MatchAccess.MATCH + "/cancel", this::cancel)
        .post(MatchAccess.MATCH + "/rematch", this::rematch);
  }

  private CompletableFuture<Reply> pending(Request request) {
    Optional<Long> named = request.queryNumber("seat", 0, Long.MAX_VALUE);
    return access
        .byNumber(request)
        .thenCompose(
            caller -> {
              if (named.isEmpty()) {
                throw new Refusal(Code.BAD_REQUEST, "The parameter \"seat\" is missing.");
              }
              Match match = caller.match();
              Question question =
                  match
                      .questionOf(access.seat(caller, named).number())
                      .orElseThrow(() -> nothingAsked(match));
              return slowWork.supply(() -> Reply.json(200, describe(match, question)));
            });
  }

  private static Refusal nothingAsked(Match match) {
    String why = match.isStarted() ? "it is not your turn" : "a seat is still open";
    return new Refusal(
        Code.CONFLICT,
        "Nothing is asked of you: " + (match.isOver() ? "the match is over" : why) + ".");
  }

  private static ObjectNode describe(Match match, Question question) {
    ObjectNode json = Json.object().put("seq", question.id());
    json.setAll(TableJson.question(match, question));
    Optional<List<Choice>> choices = Views.choices(match, question.seat());
    if (choices.isEmpty()) {
      return json.putNull("options");
    }
    ArrayNode options = json.putArray("options");
    for (Choice choice : choices.get()) {
      int index = options.size();
      ObjectNode option = options.addObject().put("index", index).put("label", choice.label());
      option.set("action", choice.action());
      if (!choice.picks().isEmpty()) {
        option.putPOJO("picks", choice.picks());
      }
    }
    return json;
  }

  private CompletableFuture<Reply> intent(Request request) {
    return command(
        request,
        caller -> {
          Fields body = request.body();
          long seq = body.number("seq", 0, Long.MAX_VALUE);
          Seat seat = access.seat(caller, Optional.of(body.number("player", 0, Long.MAX_VALUE)));
          return action(body, seat, seq)
              .thenApply(action -> new TableCommand.Act(seat.id(), action, seq));
        });
  }

  private CompletableFuture<ObjectNode> action(Fields body, Seat seat, long seq) {
    if (body.has("action") == body.has("choices")) {
      throw body.invalid(
          "choices", body.has("action") ? "cannot go with \"action\"" : "or \"action\" is missing");
    }
    if (body.has("action")) {
      return completedFuture(body.object("action").json());
    }
    ArrayNode choices = body.optionalList("choices").orElseThrow();
    if (choices.size() != 1 || !choices.get(0).isIntegralNumber()) {
      throw body.invalid("choices", "must hold the index of one option, such as [0]");
    }
    seat.requireAsked(seq);
    return slowWork.supply(() -> option(seat.match(), seat.number(), choices.get(0)));
  }

  private static ObjectNode option(Match match, int seat, JsonNode index) {
    List<ObjectNode> options =
        Views.options(match, seat)
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.INVALID_MOVE,
                        "There are too many options to list, so send \"action\", not \"choices\"."));
    if (!index.canConvertToInt() || index.asInt() < 0 || index.asInt() >= options.size()) {
      throw new Refusal(
          Code.INVALID_MOVE,
          "\"choices\" must be an index from 0 to " + (options.size() - 1) + ".");
    }
    return options.get(index.asInt());
  }

  private CompletableFuture<Reply> forfeit(Request request) {
    return command(
        request,
        caller ->
            completedFuture(
                new TableCommand.Forfeit(seat(request, request.optionalBody(), caller).id())));
  }

  private CompletableFuture<Reply> undo(Request request) {
    return command(
        request,
        caller -> {
          Fields body = request.optionalBody();
          Long seq = body.optionalNumber("seq", 0, Long.MAX_VALUE).orElse(null);
          return completedFuture(new TableCommand.Undo(seat(request, body, caller).id(), seq));
        });
  }

  private CompletableFuture<Reply> cancel(Request request) {
    return command(
        request,
        caller ->
            completedFuture(new TableCommand.Cancel(access.seat(caller, Optional.empty()).id())));
  }

  private CompletableFuture<Reply> rematch(Request request) {
    return access
        .byNumber(request)
        .thenCompose(
            caller -> {
              Seat seat = access.seat(caller, Optional.empty());
              creations.take(request.address());
              access.accounts().presence().polled(seat.player().id());
              return rematches.ask(seat, request.address());
            })
        .thenApply(asked -> Reply.json(200, ActivityJson.outcome(asked.table(), asked.offer())));
  }

  /** A request need not name its seat, but one that it names must be its own. */
  private Seat seat(Request request, Fields body, MatchAccess.Admitted caller) {
    return access.seat(
        caller,
        body.optionalNumber("player", 0, Long.MAX_VALUE)
            .or(() -> body.optionalNumber("seat", 0, Long.MAX_VALUE))
            .or(() -> request.queryNumber("seat", 0, Long.MAX_VALUE)));
  }

  private CompletableFuture<Reply> command(
      Request request, Function<MatchAccess.Admitted, CompletableFuture<TableCommand>> read) {
    return access
        .byNumber(request)
        .thenCompose(read)
        .thenCompose(access.play()::send)
        .thenApply(receipt -> Reply.empty(204));
  }
}
