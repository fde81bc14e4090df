package parlor.door.api;

import java.util.concurrent.CompletableFuture;
import parlor.account.Accounts;
import parlor.base.Json;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.limits.RateLimit;

/** Signing up. */
record AccountRoutes(Accounts accounts, RateLimit creations) {
  void addTo(Routes.Group routes) {
    routes.post("/api/accounts", this::signUp);
  }

  private CompletableFuture<Reply> signUp(Request request) {
    String name = request.body().text("name");
    creations.take(request.address());
    return accounts
        .createPerson(name, request.address())
        .thenApply(
            issued ->
                Reply.json(
                    201,
                    Json.object()
                        .put("name", issued.account().name())
                        .put("token", issued.token())));
  }
}
