package parlor.door.api.account;

import java.util.concurrent.CompletableFuture;
import parlor.account.SignedIn;
import parlor.account.signin.SignInServices;
import parlor.account.signin.SignIns;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.concurrent.BoundedPool;
import parlor.door.json.LinkJson;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.Fields;

/** Signing up, in and out. */
public record SignInRoutes(
    Callers callers, SignInServices signIn, RateLimit creations, BoundedPool slowWork) {
  /** A request waits in memory for its hash, so it must be small. The longest password fits. */
  private static final int MAX_BYTES_WITH_PASSWORD = 8 * 1024;

  static String password(Request request, Fields body) {
    if (request.bodyBytes() > MAX_BYTES_WITH_PASSWORD) {
      throw Limit.BODY.refusal(
          Code.TOO_LARGE,
          "A request with a password may take " + MAX_BYTES_WITH_PASSWORD + " bytes.");
    }
    return body.text("password");
  }

  public void addTo(Routes.Group routes) {
    routes
        .post("/api/accounts", this::signUp)
        .post("/api/sign-in", this::signIn)
        .post("/api/sign-in/links", this::link)
        .post("/api/sign-in/preview", request -> preview(request).now())
        .post("/api/sign-out", this::signOut);
  }

  private CompletableFuture<Reply> signUp(Request request) {
    Fields body = request.body();
    String name = body.text("name");
    String password = body.has("password") ? password(request, body) : null;
    SignIns.Origin origin = origin(request, body);
    creations.take(request.address());
    return signIn
        .signIns()
        .signUp(name, password, origin)
        .thenApply(issued -> callers.reply(201, issued));
  }

  private CompletableFuture<Reply> signIn(Request request) {
    Fields body = request.body();
    SignIns.Origin origin = origin(request, body);
    if (body.has("code") && body.has("password")) {
      throw body.invalid("code", "cannot go with \"password\"");
    }
    return (body.has("code")
            ? signIn.links().use(body.text("code"), origin.label(), false)
            : signIn.signIns().withPassword(body.text("name"), password(request, body), origin))
        .thenApply(issued -> callers.reply(200, issued));
  }

  private static SignIns.Origin origin(Request request, Fields body) {
    return new SignIns.Origin(request.address(), body.optionalText("device").orElse(""));
  }

  private CompletableFuture<Reply> link(Request request) {
    SignedIn user = callers.person(request);
    String baseUrl = request.baseUrl();
    return signIn
        .links()
        .makeOwn(user)
        .thenCompose(
            made ->
                slowWork.supply(
                    () ->
                        Reply.json(
                            201, LinkJson.of(callers.shownName(user.account()), made, baseUrl))));
  }

  private Reply preview(Request request) {
    return Reply.json(
        200,
        Json.object()
            .put("name", callers.shownName(signIn.links().holderOf(request.body().text("code")))));
  }

  private CompletableFuture<Reply> signOut(Request request) {
    SignedIn user = callers.person(request);
    return signIn
        .signIns()
        .signOut(user, user.device().number())
        .thenApply(done -> Reply.empty(204));
  }
}
