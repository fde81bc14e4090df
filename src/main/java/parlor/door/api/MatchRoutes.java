package parlor.door.api;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.concurrent.BoundedPool;
import parlor.door.json.TableJson;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.Views;
import parlor.match.record.MatchRecord;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;

/** The routes that read one match. What may take long runs on {@code slowWork}. */
record MatchRoutes(MatchAccess access, BoundedPool slowWork) {
  void addTo(Routes.Group routes) {
    routes
        .get(MatchAccess.MATCH + "/view", this::view)
        .get(MatchAccess.MATCH + "/events", this::events)
        .get("/api/matches/{id}", this::record);
  }

  private CompletableFuture<Reply> view(Request request) {
    Optional<Long> wanted = request.queryNumber("seq", 0, Long.MAX_VALUE);
    return access
        .byNumber(request)
        .thenCompose(
            caller -> {
              Match match = caller.match();
              Viewer viewer = viewer(request, caller);
              long seq = wanted.orElse((long) match.head());
              if (seq > match.head()) {
                return beyondHead("seq", match).now();
              }
              return seq == match.head()
                  ? Reply.json(200, Views.of(match, viewer)).now()
                  : slowWork.supply(() -> Reply.json(200, Views.at(match, (int) seq, viewer)));
            });
  }

  private CompletableFuture<Reply> events(Request request) {
    long since = Math.max(1, request.queryNumber("since", 0, Long.MAX_VALUE).orElse(1L));
    long limit = request.queryNumber("limit", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE);
    return access
        .byNumber(request)
        .thenCompose(
            caller -> {
              Match match = caller.match();
              Viewer viewer = viewer(request, caller);
              if (since > match.head() + 1L) {
                return beyondHead("since", match).now();
              }
              return slowWork.supply(
                  () ->
                      Reply.json(
                          200,
                          match.eventsAfter((int) since - 1).stream()
                              .limit(limit)
                              .map(event -> TableJson.event(match, event, viewer))
                              .toList()));
            });
  }

  private CompletableFuture<Reply> record(Request request) {

    return access
        .byId(request)
        .thenCompose(
            caller -> {
              Match match = finished(caller.match());
              return slowWork.supply(
                  () ->
                      Reply.json(
                          200, MatchRecord.of(match, access.play().reveal(match).orElse(null))));
            });
  }

  private Viewer viewer(Request request, MatchAccess.Admitted caller) {
    Optional<Long> seat = request.queryNumber("seat", 0, Long.MAX_VALUE);
    Viewer viewer =
        seat.isPresent()
            ? Viewer.at(access.seat(caller, seat).number())
            : caller.match().spectator();
    return switch (request.query("reveal").orElse("false")) {
      case "false" -> viewer;
      case "true" -> {
        finished(caller.match());
        yield new Viewer(viewer.seat(), true);
      }
      default ->
          throw new Refusal(Code.BAD_REQUEST, "The parameter \"reveal\" must be true or false.");
    };
  }

  private static Match finished(Match match) {
    if (!match.isOver()) {
      throw new Refusal(Code.CONFLICT, "The match is not over, so its secrets are still secret.");
    }
    return match;
  }

  private static Reply beyondHead(String parameter, Match match) {
    return ErrorFormat.error(
        409,
        "beyond_head",
        "\"" + parameter + "\" is past the match's last event, which is " + match.head() + ".");
  }
}
