package parlor.door.api;

import java.util.function.BooleanSupplier;
import parlor.base.Json;
import parlor.net.http.Reply;
import parlor.net.http.Routes;

/** The routes by which the server speaks of itself. */
record StatusRoutes(BooleanSupplier healthy, String version) {
  void addTo(Routes.Group routes) {
    routes
        .get("/health", request -> health(healthy.getAsBoolean()).now())
        .get("/version", request -> Reply.json(200, version).now());
  }

  private Reply health(boolean isWell) {
    return Reply.json(
        isWell ? 200 : 503,
        Json.object().put("status", isWell ? "ok" : "unavailable").put("version", version));
  }
}
