package parlor.app;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import parlor.door.net.Errors;
import parlor.door.net.Routes;
import parlor.door.spectate.Access;
import parlor.door.spectate.ApiDocs;
import parlor.door.spectate.GameRoutes;
import parlor.door.spectate.ListRoutes;
import parlor.door.spectate.MatchRoutes;
import parlor.door.spectate.PlayRoutes;
import parlor.door.spectate.StreamRoutes;
import parlor.door.spectate.Streams;

/** The event stream and the table API. */
final class SpectateWiring implements Wiring {
  private static final int MAX_RING = 1 << 20;

  private final Streams.Settings settings;
  private @Nullable Streams streams;

  SpectateWiring(Config config) {
    settings =
        new Streams.Settings(
            config.number("stream.ring", 256, 1, MAX_RING),
            config.duration("stream.resume-grace", "30s"),
            config.duration("stream.keep-alive", "15s"),
            config.duration("stream.widget-interval", "250ms"),
            Fit.connections(config));
  }

  @Override
  public void wire(Core core) {

    streams =
        new Streams(
            settings, core.tables(), core.accounts()::hasToken, core.time(), core.executor());
    core.accounts().onReissue(streams::tokenStopped);
    Routes.Group routes = core.network().routes().with(Errors.STANDARD);
    Access access = new Access(core.tables(), core.accounts());
    new StreamRoutes(streams, core.accounts(), core.admission()::requireHeap).addTo(routes);
    new GameRoutes(
            core.catalog(), core.tables(), core.accounts(), core.creations(), core.turnLimit())
        .addTo(routes);
    new ListRoutes(access, core.store().archive()).addTo(routes);
    new MatchRoutes(access, core.slowWork()).addTo(routes);
    new PlayRoutes(access, core.slowWork()).addTo(routes);
    new ApiDocs(core.slowWork()).addTo(routes);
  }

  @Override
  public Map<String, IntSupplier> sessions() {
    return Map.of("stream", requireNonNull(streams)::sessionCount);
  }

  @Override
  public void namesChanged() {
    requireNonNull(streams).namesChanged();
  }

  @Override
  public Map<String, Integer> madeBy(Predicate<String> address) {
    return Map.of("stream_sessions", requireNonNull(streams).countFrom(address));
  }

  @Override
  public void removeMadeBy(Predicate<String> address) {
    requireNonNull(streams).endFrom(address);
  }

  @Override
  public CompletableFuture<?> stop() {
    return requireNonNull(streams).stop();
  }
}
