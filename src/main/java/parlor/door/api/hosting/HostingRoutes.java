package parlor.door.api.hosting;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Supplier;
import parlor.account.Accounts;
import parlor.account.OperatorTokens;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.concurrent.BoundedPool;
import parlor.bots.hosted.Hosting;
import parlor.bots.hosted.UploadStore;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.play.PlayService;

/** The routes of hosted bots. Code and logs can be read even where no bot is run any more. */
public record HostingRoutes(Parts parts) {
  /**
   * What they are handed.
   *
   * @param hosting refuses, with the cause, on a server that runs no bots
   * @param maxBytes of an upload
   */
  public record Parts(
      Supplier<Hosting> hosting,
      long maxBytes,
      UploadStore store,
      Accounts accounts,
      OperatorTokens operator,
      PlayService play,
      BoundedPool slowWork) {
    boolean isOperator(Request request) {
      return request.token().filter(operator::is).isPresent();
    }
  }

  public void addTo(Routes.Group routes) {

    routes
        .post("/api/me/uploads", new UploadRoute(parts))
        .get("/api/matches/{id}/logs", new LogRoute(parts));
    routes
        .serving(Routes.Audience.ANYONE)
        .get("/api/hosting", request -> parts.slowWork().supply(this::describe));
    new VersionRoutes(parts).addTo(routes);
  }

  private Reply describe() {
    Hosting hosting;
    try {
      hosting = parts.hosting().get();
    } catch (Refusal off) {
      return Reply.json(200, Json.object().put("enabled", false));
    }
    Hosting.Settings settings = hosting.settings();
    ObjectNode json =
        Json.object()
            .put("enabled", true)
            .put("max_bytes", settings.build().maxBytes())
            .put("max_bots", settings.botsPerPerson())
            .put("memory_bytes", settings.run().memoryBytes())
            .put("start_up_ms", settings.run().startUp().toMillis())
            .put("turn_limit_ms", settings.run().turnLimit().toMillis());
    hosting.languages().forEach(json.putArray("languages")::add);
    return Reply.json(200, json);
  }
}
