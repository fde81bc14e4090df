package parlor.door.api;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import parlor.base.AddressQuota;
import parlor.base.Limit;
import parlor.base.concurrent.BoundedPool;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.match.record.Playback;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;

/** Takes a record as its body, and answers with its replay. It stores nothing. */
final class ReplayRoute implements Routes.Handler {
  private static final int MAX_BYTES = 2 << 20;

  private final AddressQuota waiting =
      new AddressQuota(Limit.WAITING_WORK, 8, "records that wait to be replayed");
  private final Function<String, Optional<Game<?>>> rules;
  private final Catalog catalog;
  private final BoundedPool slowWork;

  ReplayRoute(Function<String, Optional<Game<?>>> rules, Catalog catalog, BoundedPool slowWork) {
    this.catalog = catalog;
    this.rules = rules;
    this.slowWork = slowWork;
  }

  void addTo(Routes.Group routes) {
    routes.serving(Routes.Audience.WATCHERS).post("/api/replays", this);
  }

  @Override
  public int maxBodyBytes(Request headers) {
    return MAX_BYTES;
  }

  @Override
  public CompletableFuture<Reply> handle(Request request) {
    String address = request.address();
    waiting.take(address);
    return slowWork
        .<Reply>supply(() -> Reply.json(200, Playback.of(request.bytes(), rules, catalog::referee)))
        .whenComplete((reply, failure) -> waiting.release(address));
  }
}
