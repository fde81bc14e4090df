package parlor.door.api.tournament;

import static parlor.door.api.tournament.TournamentRoutes.ALL;
import static parlor.door.api.tournament.TournamentRoutes.ONE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.concurrent.BoundedPool;
import parlor.door.json.Csv;
import parlor.door.json.EntrantJson;
import parlor.door.json.QrCode;
import parlor.door.json.TournamentJson;
import parlor.match.Player;
import parlor.match.conduct.Conduct;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.JsonPieces;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;
import parlor.tournament.service.TournamentAccess;
import parlor.tournament.service.TournamentAccess.Reader;
import parlor.tournament.service.TournamentService;

/** The routes that find and read tournaments. */
record ReportRoutes(
    TournamentService tournaments, TournamentCallers callers, BoundedPool slowWork) {
  private static final List<String> CSV_COLUMNS =
      Stream.concat(
              Stream.of("rank", "player", "points", "wins", "draws", "losses", "byes", "status"),
              Conduct.COLUMNS.stream())
          .toList();

  void addTo(Routes.Group routes) {
    routes
        .get(ALL, this::list)
        .get(ONE, this::show)
        .get(ONE + "/standings.csv", this::csv)
        .get(ONE + "/join.svg", this::qrCode)
        .get("/api/join/{code}", request -> byCode(request).now());
  }

  private Accounts accounts() {
    return callers.accounts();
  }

  private CompletableFuture<Reply> list(Request request) {
    boolean mine = request.queryFlag("mine");
    return (mine
            ? tournaments.lists().organisedBy(callers.requireId(request))
            : tournaments.lists().openTo(callers.id(request).orElse(null)))
        .thenApply(
            listings ->
                Reply.json(200, listings.stream().map(this::json).toList())
                    .with("Cache-Control", "no-store"));
  }

  private ObjectNode json(Tournament.Listing listing) {
    return TournamentJson.listing(listing, accounts().hiddenNames());
  }

  private Reply byCode(Request request) {
    String person =
        request
            .token()
            .flatMap(accounts()::authenticate)
            .flatMap(accounts().members()::personBehind)
            .map(Account::id)
            .orElse(null);
    TournamentHead head = tournaments.codes().find(request.path("code"), person, request.address());
    return Reply.json(200, Json.object().put("id", head.id()).put("code", head.code()))
        .with("Cache-Control", "no-store");
  }

  private CompletableFuture<Reply> show(Request request) {
    boolean latest = request.query("round").filter("latest"::equals).isPresent();
    Optional<Integer> round =
        latest
            ? Optional.empty()
            : request.queryNumber("round", 1, TournamentSetup.MAX_ROUNDS).map(Long::intValue);
    return report(
        request,
        (view, reader) -> {
          Tournament tournament = view.tournament();
          if (!tournaments.access().readsResults(reader, tournament)) {
            tournaments
                .access()
                .requireListing(reader, tournament, request.query("code").orElse(null));
            return Reply.json(200, withOwnEntries(json(tournament.listing()), view, reader))
                .with("Cache-Control", "no-store");
          }
          int last = tournament.rounds().size();
          ObjectNode json = withOwnEntries(summary(view, reader, request), view, reader);
          Stream<ObjectNode> pairings =
              TournamentJson.pairings(view, round.orElse(latest ? last : 1), round.orElse(last));
          if (latest || round.isPresent()) {
            pairings.forEach(json.putArray("pairings")::add);
            return Reply.json(200, json).with("Cache-Control", "no-store");
          }
          json.set("pairings", JsonPieces.list(pairings));
          // A running tournament's views share their setup, and nearly all of their pairings.
          return Reply.jsonInPieces(json, slowWork, tournament.setup(), view.bytes())
              .with("Cache-Control", "no-store");
        });
  }

  private ObjectNode summary(TournamentView view, Reader reader, Request request) {
    TournamentHead head = view.tournament().head();
    ObjectNode json = TournamentJson.summary(view);
    if (tournaments.access().presents(reader, head)) {
      Invitations.addTo(json, head, request);
      EntrantJson.markConnected(json, view, accounts().presence());
    }
    if (tournaments.access().organises(reader.id(), head)) {
      json.put("organising", true).put("projector_url", Invitations.projectorUrl(head, request));
      tournaments.coOrganisers().names(head).forEach(json.putArray("organisers")::add);
      EntrantJson.addApplicants(json, view);
    }
    return json;
  }

  /** A page holds no connection, so its asking is what shows that an entrant is there. */
  private ObjectNode withOwnEntries(ObjectNode json, TournamentView view, Reader reader) {
    Predicate<Player> isReader = tournaments.access().isHeldBy(reader.credentials());
    view.tournament().everyone().stream()
        .map(Entrant::player)
        .filter(isReader)
        .forEach(player -> accounts().presence().polled(player.id()));
    EntrantJson.you(view, isReader).ifPresent(you -> json.set("you", you));
    if (reader.credentials().playerId() != null) {
      json.set("your_bots", EntrantJson.statuses(view, tournaments.access().isBotOf(reader)));
    }
    return json;
  }

  private CompletableFuture<Reply> csv(Request request) {
    return report(
        request,
        (view, reader) -> {
          tournaments.access().requireResults(reader, view.tournament());
          return Csv.download(
                  "standings.csv", CSV_COLUMNS, TournamentJson.standings(view).valueStream())
              .with("Cache-Control", "no-store");
        });
  }

  private CompletableFuture<Reply> qrCode(Request request) {
    return report(
        request,
        (view, reader) -> {
          TournamentHead head = view.tournament().head();
          Optional<Refusal> uninvited =
              TournamentAccess.uninvited(view.tournament(), request.query("code").orElse(null));
          if (uninvited.isPresent() && !tournaments.access().presents(reader, head)) {
            throw uninvited.get();
          }
          return Reply.of(200, "image/svg+xml", QrCode.svg(Invitations.joinUrl(head, request)))
              .with("Cache-Control", "no-store");
        });
  }

  private CompletableFuture<Reply> report(
      Request request, BiFunction<TournamentView, Reader, Reply> report) {
    Reader reader = callers.reader(request);
    return tournaments
        .find(request.path("id"))
        .thenCompose(view -> slowWork.supply(() -> report.apply(view, reader)));
  }
}
