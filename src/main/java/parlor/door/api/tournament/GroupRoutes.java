package parlor.door.api.tournament;

import java.util.concurrent.CompletableFuture;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.concurrent.BoundedPool;
import parlor.game.Catalog;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.tournament.service.Competitions;

/** The groups and their final sheets, for the organiser role and the operator. */
record GroupRoutes(
    Competitions competitions, TournamentCallers callers, Catalog catalog, BoundedPool slowWork) {
  void addTo(Routes.Group routes) {
    // A group's name may hold a slash, which no path can carry.
    routes.get("/api/groups", this::list).get("/api/groups/results.csv", this::results);
  }

  private String organiser(Request request) {
    String caller = callers.requireId(request);
    if (!competitions.tournaments().access().hasOrganiserRole(caller)) {
      throw new Refusal(
          Code.FORBIDDEN,
          "Groups and their results are for a person with the organiser role, and the operator.");
    }
    return caller;
  }

  private Groups groups() {
    return new Groups(callers.accounts().members());
  }

  private CompletableFuture<Reply> list(Request request) {
    organiser(request);
    return slowWork.supply(
        () ->
            Reply.json(
                200,
                groups().all().stream()
                    .map(
                        group ->
                            Json.object()
                                .put("name", group.name())
                                .put("members", group.members().size()))
                    .toList()));
  }

  private CompletableFuture<Reply> results(Request request) {
    String caller = organiser(request);
    String name =
        request
            .query("group")
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.BAD_REQUEST,
                        "The parameter \"group\" is missing. GET /api/groups lists them."));
    return slowWork
        .supply(() -> groups().require(name, Code.NOT_FOUND))
        .thenCompose(
            group ->
                competitions
                    .groupResults()
                    .of(group.name(), caller, slowWork)
                    .thenCompose(
                        scores ->
                            slowWork.supply(
                                () ->
                                    new FinalSheet(callers.accounts(), group.members())
                                        .withTournaments(scores)
                                        .withLadders(catalog, competitions.ratings())
                                        .download())));
  }
}
