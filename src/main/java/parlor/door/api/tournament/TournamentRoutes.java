package parlor.door.api.tournament;

import java.util.concurrent.CompletableFuture;
import parlor.base.RateLimit;
import parlor.base.concurrent.BoundedPool;
import parlor.game.Catalog;
import parlor.net.http.Reply;
import parlor.net.http.Routes;
import parlor.tournament.service.Competitions;
import parlor.tournament.service.TournamentService;

/** All the routes about tournaments. They run on I/O threads. */
public record TournamentRoutes(
    Competitions competitions,
    TournamentCallers callers,
    Catalog catalog,
    RateLimit creations,
    BoundedPool slowWork) {
  static final String ALL = "/api/tournaments";
  static final String ONE = ALL + "/{id}";

  public void addTo(Routes.Group routes) {
    TournamentService tournaments = competitions.tournaments();
    routes.post(ALL, new NewTournamentRoute(tournaments, callers, creations, slowWork)::create);
    new ReportRoutes(tournaments, callers, slowWork).addTo(routes);
    new EntryRoutes(tournaments, callers.accounts(), creations).addTo(routes);
    new OrganiserRoutes(tournaments, callers).addTo(routes);
    new GroupRoutes(competitions, callers, catalog, slowWork).addTo(routes);
  }

  static CompletableFuture<Reply> done(CompletableFuture<?> command) {
    return command.thenApply(done -> Reply.empty(204));
  }
}
