package parlor.door.stream;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Time;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.net.json.Fields;

/**
 * The stream, and the two posts that choose what it carries. {@code roomCheck} may refuse a
 * subscription.
 */
record StreamRoutes(StreamDoor door, Accounts accounts, Time time, Runnable roomCheck) {
  private static final int MAX_SECONDS = 60;

  void addTo(Routes.Group routes) {
    routes
        .serving(Routes.Audience.WATCHERS)
        .get("/api/stream", request -> stream(request).now())
        .post("/api/subscribe", this::subscribe)
        .post("/api/unsubscribe", this::unsubscribe);
  }

  /** It ends after {@code ?seconds=}, since some proxies pass on nothing until it has ended. */
  private Reply stream(Request request) {
    Optional<Duration> life =
        request.queryNumber("seconds", 1, MAX_SECONDS).map(Duration::ofSeconds);
    Credentials credentials = accounts.credentials(request.tokens());
    String lastEventId = request.header("Last-Event-ID").orElse(null);
    return Reply.stream(
        "text/event-stream",
        "keep-alive",
        connection -> {
          door.open(connection, lastEventId, credentials);
          life.ifPresent(
              span -> time.after(span, () -> connection.loop().execute(connection::end)));
        });
  }

  private CompletableFuture<Reply> subscribe(Request request) {
    Fields body = request.body();
    String session = body.text("session");
    String table = body.text("table");
    SubscriptionMode mode =
        switch (body.text("mode")) {
          case "overview" -> SubscriptionMode.OVERVIEW;
          case "focus" -> SubscriptionMode.FOCUS;
          default -> throw body.invalid("mode", "must be \"overview\" or \"focus\"");
        };
    roomCheck.run();
    return door.requests()
        .subscribe(session, table, mode, accounts.credentials(request.tokens()))
        .thenApply(done -> Reply.empty(204));
  }

  private CompletableFuture<Reply> unsubscribe(Request request) {
    Fields body = request.body();
    return door.requests()
        .unsubscribe(
            body.text("session"), body.text("table"), accounts.credentials(request.tokens()))
        .thenApply(done -> Reply.empty(204));
  }
}
