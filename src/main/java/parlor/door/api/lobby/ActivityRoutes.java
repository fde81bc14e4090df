package parlor.door.api.lobby;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.lobby.MatchOffer;
import parlor.lobby.Matchmaking;
import parlor.lobby.Queues;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.tournament.service.EntrantIndex;

/** The routes by which a player reads their matches, offers and wait, and answers or ends those. */
public record ActivityRoutes(
    PlayService play, Accounts accounts, Matchmaking matchmaking, EntrantIndex entrants) {
  static final int MAX_MATCHES = 100;

  public void addTo(Routes.Group routes) {
    routes
        .get("/api/activity", request -> activity(caller(request)).now())
        .delete("/api/lobby/wait", request -> stopWaiting(caller(request)).now())
        .post("/api/offers/{id}/accept", this::accept)
        .post("/api/offers/{id}/decline", request -> decline(request).now());
  }

  private Credentials caller(Request request) {
    return accounts.credentials(
        List.of(
            request
                .token()
                .orElseThrow(
                    () ->
                        new Refusal(
                            Code.UNAUTHORIZED,
                            "This needs the token of an account or a guest, as in \"Authorization: Bearer <token>\"."))));
  }

  /** A wait or an offer ends only once its table can be found, so those are read first. */
  private Reply activity(Credentials caller) {
    Optional<Queues.Place> place = matchmaking.leases().renew(caller.personId());
    List<MatchOffer> offers = matchmaking.offers().of(caller);
    List<Seat> seats = play.seatsOf(caller);
    if (caller.playerId() != null || entrants.has(caller.personId())) {
      accounts.presence().polled(caller.personId());
    }
    ObjectNode json = Json.object().put("key", caller.key());
    seats.stream()
        .skip(Math.max(0, seats.size() - MAX_MATCHES))
        .filter(seat -> seat.match().plan().isSeries() || !seat.match().isOverFor(seat.number()))
        .map(ActivityJson::match)
        .forEach(json.putArray("matches")::add);
    ArrayNode listed = json.putArray("offers");
    for (MatchOffer offer : offers) {
      present(offer, caller)
          .ifPresent(own -> listed.add(ActivityJson.offer(offer, own, accounts.hiddenNames())));
    }
    json.set(
        "waiting",
        place
            .filter(
                held -> seats.stream().map(Seat::player).noneMatch(held.member().player()::equals))
            .map(this::waiting)
            .orElse(null));
    return Reply.json(200, json).with("Cache-Control", "no-store");
  }

  /** Who the caller is in an offer, which lapses if someone who has agreed is no longer there. */
  private Optional<Player> present(MatchOffer offer, Credentials caller) {
    Optional<Player> own = matchmaking.offers().personOf(offer, caller);
    own.map(Player::id).ifPresent(accounts.presence()::polled);
    return own;
  }

  private ObjectNode waiting(Queues.Place place) {
    return ActivityJson.lobby(place.lobby(), place.attendance(), play, accounts.hiddenNames())
        .put(
            "starts_in",
            place.startsIn().map(left -> left.plusMillis(999).toSeconds()).orElse(null));
  }

  private Reply stopWaiting(Credentials caller) {
    matchmaking.leases().leave(caller.personId());
    return Reply.empty(204);
  }

  private CompletableFuture<Reply> accept(Request request) {
    Credentials caller = caller(request);
    return matchmaking
        .offers()
        .accept(request.path("id"), caller, request.address())
        .thenApply(
            offer -> {
              present(offer, caller);
              return Reply.json(
                  200,
                  ActivityJson.outcome(
                      Optional.ofNullable(offer.table()),
                      Optional.of(offer).filter(made -> made.table() == null)));
            });
  }

  private Reply decline(Request request) {
    matchmaking.offers().decline(request.path("id"), caller(request));
    return Reply.empty(204);
  }
}
