package parlor.door.api.account;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.math.NumberUtils;
import parlor.account.SignedIn;
import parlor.account.signin.SignIns;
import parlor.base.RateLimit;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.tournament.service.AccountDeletion;

/** The caller's own account, which stays theirs to read and to delete if they are no member. */
public record OwnAccountRoutes(
    Callers callers,
    Profile profile,
    SignIns signIns,
    AccountDeletion deletion,
    RateLimit creations) {
  public void addTo(Routes.Group routes) {
    routes
        .get("/api/me", this::show)
        .delete("/api/me", this::delete)
        .post("/api/me/password", this::setPassword)
        .delete("/api/me/devices/{id}", this::signOut);
  }

  private CompletableFuture<Reply> show(Request request) {
    return profile
        .of(callers.any(request))
        .thenApply(json -> Reply.json(200, json).with("Cache-Control", "no-store"));
  }

  private CompletableFuture<Reply> delete(Request request) {
    return deletion
        .delete(Set.of(callers.any(request).account().id()))
        .thenApply(done -> Reply.empty(204));
  }

  /** It asks for no old one, since whoever has lost theirs comes here by a link. */
  private CompletableFuture<Reply> setPassword(Request request) {
    SignedIn user = callers.person(request);
    String password = SignInRoutes.password(request, request.body());
    creations.take(request.address());
    return signIns
        .setPassword(user, password, request.address())
        .thenApply(done -> Reply.empty(204));
  }

  private CompletableFuture<Reply> signOut(Request request) {
    SignedIn user = callers.person(request);
    return signIns
        .signOut(user, NumberUtils.toInt(request.path("id"), -1))
        .thenApply(done -> Reply.empty(204));
  }
}
