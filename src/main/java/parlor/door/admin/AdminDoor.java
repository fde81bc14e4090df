package parlor.door.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Accounts;
import parlor.account.OperatorTokens;
import parlor.account.roster.RosterImport;
import parlor.account.signin.SignInLinks;
import parlor.base.Code;
import parlor.base.DocumentStore;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.concurrent.BoundedPool;
import parlor.door.Door;
import parlor.lobby.Matchmaking;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.limits.ConnectionLimits;
import parlor.play.PlayService;
import parlor.tournament.service.AccountDeletion;
import parlor.tournament.service.Competitions;

/** {@code /admin} and {@code /metrics}, which only the operator's token opens. */
public final class AdminDoor {
  private static final Logger LOG = LoggerFactory.getLogger(AdminDoor.class);

  /**
   * What the door is handed.
   *
   * @param blockedAddresses has the date of each block
   * @param health gives the figures that the console plots
   * @param metrics gives Prometheus text
   */
  public record Parts(
      OperatorTokens token,
      PlayService play,
      Accounts accounts,
      SignInLinks links,
      RosterImport roster,
      AccountDeletion deletion,
      Matchmaking matchmaking,
      Competitions competitions,
      ConnectionLimits limits,
      List<? extends Door> doors,
      Drain drain,
      DocumentStore<Long> blockedAddresses,
      Supplier<ObjectNode> health,
      Supplier<String> metrics,
      BoundedPool slowWork,
      Time time) {}

  private final Parts parts;
  private final AddressRoutes addresses;

  public AdminDoor(Parts parts, Routes routes) {
    this.parts = parts;
    addresses = new AddressRoutes(parts.limits(), parts.blockedAddresses(), parts.time());
    PlayerRoutes players = new PlayerRoutes(parts.accounts(), parts.doors());
    LiveMatchRoutes matches = new LiveMatchRoutes(parts.play(), parts.slowWork());
    TournamentList tournaments =
        new TournamentList(parts.competitions().tournaments(), parts.accounts());
    PurgeRoutes purge = new PurgeRoutes(parts);
    MemberRoutes members = new MemberRoutes(parts, players);
    ConsoleRoutes console = new ConsoleRoutes(parts.token());
    routes
        .with(ErrorFormat.STANDARD)
        .serving(Routes.Audience.ANYONE)
        .get("/metrics", guarded(request -> parts.slowWork().supply(this::metrics)))
        .get("/admin", guarded(request -> parts.slowWork().supply(this::status)))
        .get(
            "/admin/health",
            guarded(
                request -> parts.slowWork().supply(() -> Reply.json(200, parts.health().get()))))
        .post("/admin/console/links", guarded(console::link))
        .post("/admin/console/sign-in", console::signIn)
        .post("/admin/console/sign-out", guarded(console::signOut))
        .post("/admin/import", new RosterRoute(parts))
        .get("/admin/members", guarded(members::list))
        .post("/admin/members", guarded(members::set))
        .post("/admin/link", guarded(members::link))
        .post("/admin/delete", guarded(members::delete))
        .get("/admin/matches", guarded(matches::list))
        .post("/admin/matches/{id}/abort", guarded(matches::abort))
        .get("/admin/tournaments", guarded(request -> parts.slowWork().supply(tournaments::reply)))
        .get("/admin/addresses", guarded(purge::addresses))
        .get("/admin/made", guarded(purge::list))
        .post("/admin/purge", guarded(purge::purge))
        .post("/admin/disconnect", guarded(players::disconnect))
        .post("/admin/revoke", guarded(players::revoke))
        .post("/admin/reissue", guarded(players::reissue))
        .post("/admin/hide", guarded(players::hide))
        .post("/admin/unhide", guarded(players::unhide))
        .post("/admin/block", guarded(addresses::block))
        .post("/admin/unblock", guarded(addresses::unblock))
        .post("/admin/drain", guarded(request -> drain().now()));
  }

  private Routes.Handler guarded(Routes.Handler handler) {
    return request -> {
      requireOperator(parts.token(), request);
      return handler.handle(request);
    };
  }

  static boolean isOperator(OperatorTokens tokens, Request request) {
    return request.token().filter(tokens::is).isPresent();
  }

  static void requireOperator(OperatorTokens tokens, Request request) {
    if (!isOperator(tokens, request)) {
      throw new Refusal(
          Code.UNAUTHORIZED,
          "This needs the operator's token: admin.token, or the data folder's file admin-token.");
    }
  }

  private Reply metrics() {
    return Reply.of(
        200, "text/plain; version=0.0.4; charset=utf-8", parts.metrics().get().getBytes(UTF_8));
  }

  private Reply status() {
    ObjectNode status =
        Json.object()
            .put("draining", parts.drain().hasBegun())
            .put("running_matches", parts.drain().running())
            .put("connections", parts.limits().connections());
    ObjectNode sessions = status.putObject("sessions");
    parts
        .doors()
        .forEach(
            door ->
                new TreeMap<>(door.sessions())
                    .forEach((name, count) -> sessions.put(name, count.getAsInt())));
    status.putArray("busiest").addAll(addresses.busiest());
    addresses.blocked().forEach(status.putArray("blocked")::add);
    parts.accounts().hiddenNames().all().forEach(status.putArray("hidden")::add);
    return Reply.json(200, status);
  }

  private Reply drain() {
    parts.drain().begin();
    return Reply.json(
        200,
        Json.object()
            .put(
                "message",
                "No match starts any more. The server stops when the running ones have ended: "
                    + parts.drain().running()
                    + " now."));
  }

  /** What the operator has done goes to the log too. */
  static ObjectNode noted(String message) {
    LOG.info("Operator: {}", message);
    return Json.object().put("message", message);
  }

  static Reply done(String message) {
    return Reply.json(200, noted(message));
  }
}
