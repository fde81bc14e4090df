package parlor.door.api.tournament;

import static parlor.door.api.tournament.TournamentRoutes.ONE;
import static parlor.door.api.tournament.TournamentRoutes.done;

import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.service.TournamentAccess;
import parlor.tournament.service.TournamentService;

/** The routes by which an organiser gives orders. */
record OrganiserRoutes(TournamentService tournaments, TournamentCallers callers) {
  private interface OrderAboutPlayer {
    CompletableFuture<?> give(String id, String caller, String player);
  }

  void addTo(Routes.Group routes) {
    routes
        .post(ONE + "/start", request -> organise(request, tournaments::start))
        .post(ONE + "/pause", request -> organise(request, tournaments::pause))
        .post(ONE + "/finish", request -> organise(request, tournaments::finish))
        .post(ONE + "/stop-after-round", this::stopAfterRound)
        .post(ONE + "/cancel", request -> organise(request, tournaments::cancel))
        .post(ONE + "/remove", request -> about(request, tournaments::remove))
        .post(ONE + "/admit", this::admit)
        .post(ONE + "/decline", request -> about(request, tournaments.entries()::decline))
        .post(ONE + "/organisers", request -> about(request, tournaments.coOrganisers()::add))
        .post(
            ONE + "/organisers/remove",
            request -> about(request, tournaments.coOrganisers()::remove));
  }

  private CompletableFuture<Reply> stopAfterRound(Request request) {
    return organise(
        request,
        (id, caller) ->
            tournaments.stopAfterRound(
                id, caller, request.optionalBody().optionalFlag("stop").orElse(true)));
  }

  private CompletableFuture<Reply> admit(Request request) {
    String address = request.address();
    return about(
        request, (id, caller, player) -> tournaments.entries().admit(id, caller, player, address));
  }

  private CompletableFuture<Reply> about(Request request, OrderAboutPlayer order) {
    return organise(request, (id, caller) -> order.give(id, caller, request.body().text("player")));
  }

  private CompletableFuture<Reply> organise(
      Request request, BiFunction<String, String, CompletableFuture<?>> order) {
    String token = TournamentCallers.token(request);
    return tournaments
        .find(request.path("id"))
        .thenCompose(
            view -> {
              String caller = callers.id(request).orElseGet(() -> guest(view.tournament(), token));
              return done(order.apply(view.tournament().id(), caller));
            });
  }

  /** A guest's token is a real one, so it is told that it may not, and not that it is unknown. */
  private String guest(Tournament tournament, String token) {
    if (TournamentAccess.isProjector(token, tournament.head())) {
      throw new Refusal(Code.FORBIDDEN, "A projector link only reads. Sign in as an organiser.");
    }
    return tournament.everyone().stream()
        .map(Entrant::player)
        .filter(tournaments.access().isHeldBy(Credentials.ofToken(token)))
        .map(Player::id)
        .findFirst()
        .orElseThrow(() -> new Refusal(Code.UNAUTHORIZED, "The token is unknown."));
  }
}
