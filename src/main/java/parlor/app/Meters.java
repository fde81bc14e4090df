package parlor.app;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import parlor.base.Heap;
import parlor.base.Json;
import parlor.base.Limit;
import parlor.bots.webhook.Delivery;
import parlor.bots.webhook.Webhooks;
import parlor.door.Door;
import parlor.game.Catalog;
import parlor.game.Reason;
import parlor.net.limits.ConnectionLimits;
import parlor.play.MoveTimer;
import parlor.play.PlayService;
import parlor.store.Store;
import parlor.table.message.TableChange;
import parlor.table.message.TableListener;

/** What {@code /metrics} shows. Each label's values are fixed at the start. For any thread. */
final class Meters implements TableListener, MoveTimer, AutoCloseable {
  private static final Duration[] BUCKETS =
      LongStream.of(
              250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000)
          .mapToObj(micros -> Duration.ofNanos(micros * 1_000))
          .toArray(Duration[]::new);

  private record OfGame(Counter moves, Counter started, Map<Reason, Counter> finished) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private final Map<String, OfGame> games = new HashMap<>();
  private final Timer moves =
      timer("parlor.move", "From a move's arrival at its table until it is durable");

  Meters(Catalog catalog, Store store) {
    catalog.games().forEach(game -> games.put(game.info().id(), counters(game.info().id())));
    Timer commits = timer("parlor.commit", "One commit of all that was waiting");
    store.onCommit(nanos -> commits.record(nanos, TimeUnit.NANOSECONDS));
    gauge("parlor.store.healthy", "1 while commits work", () -> store.isHealthy() ? 1 : 0);
    List.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new FileDescriptorMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
  }

  /** Loads Micrometer. */
  static void preload() {
    new JvmMemoryMetrics().bindTo(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
  }

  private OfGame counters(String game) {
    Map<Reason, Counter> finished = new EnumMap<>(Reason.class);
    for (Reason reason : Reason.values()) {
      finished.put(
          reason,
          counter(
              "parlor.matches.finished",
              "Matches that have ended",
              "game",
              game,
              "reason",
              reason.word()));
    }
    return new OfGame(
        counter("parlor.moves", "Moves that were played", "game", game),
        counter("parlor.matches.started", "Matches that have started", "game", game),
        finished);
  }

  private Counter counter(String name, String help, String... labels) {
    return Counter.builder(name).description(help).tags(labels).register(registry);
  }

  private Timer timer(String name, String help) {
    return Timer.builder(name).description(help).serviceLevelObjectives(BUCKETS).register(registry);
  }

  private void gauge(String name, String help, Supplier<Number> value, String... labels) {
    Gauge.builder(name, value).description(help).tags(labels).register(registry);
  }

  void follow(PlayService play, ConnectionLimits limits, List<Door> doors) {
    doors.forEach(
        door ->
            door.sessions()
                .forEach(
                    (name, count) ->
                        gauge(
                            "parlor.sessions",
                            "Clients of each door",
                            count::getAsInt,
                            "door",
                            name)));
    play.follow(this);
    gauge("parlor.matches.live", "Tables that play, or wait to", play::liveCount);
    gauge("parlor.connections", "Open connections on both ports", limits::connections);
    FunctionCounter.builder("parlor.overflows", limits, counted -> counted.refusals(Limit.BACKLOG))
        .description("Readers that were cut off for falling behind")
        .register(registry);
    for (Limit limit : Limit.values()) {
      FunctionCounter.builder("parlor.refusals", limits, counted -> counted.refusals(limit))
          .description("Requests and connections that ran into a limit")
          .tag("limit", limit.word())
          .register(registry);
    }
  }

  void follow(Webhooks webhooks) {
    gauge("parlor.webhook.calls", "Calls to webhooks that wait for an answer", webhooks::openCalls);
    Map<Delivery.Result, Timer> deliveries = new EnumMap<>(Delivery.Result.class);
    for (Delivery.Result result : Delivery.Result.values()) {
      deliveries.put(
          result,
          Timer.builder("parlor.webhook.delivery")
              .description("Requests for a turn, until their answer or failure")
              .tag("outcome", result.word())
              .register(registry));
    }
    webhooks
        .log()
        .listen(
            delivery ->
                requireNonNull(deliveries.get(delivery.result()))
                    .record(delivery.millis(), TimeUnit.MILLISECONDS));
  }

  @Override
  public Runnable moveArrived(String game) {
    long arrived = System.nanoTime();
    return () -> {
      moves.record(System.nanoTime() - arrived, TimeUnit.NANOSECONDS);
      requireNonNull(games.get(game)).moves().increment();
    };
  }

  @Override
  public void changed(TableChange change) {
    OfGame game = requireNonNull(games.get(change.match().plan().game()));
    if (change.started()) {
      game.started().increment();
    }
    change
        .match()
        .outcome()
        .ifPresent(outcome -> requireNonNull(game.finished().get(outcome.reason())).increment());
  }

  /**
   * The few that say how the server is doing. A total only rises, so that its reader sees a rate.
   */
  ObjectNode health() {
    return Json.object()
        .put("version", Version.NUMBER)
        .put("healthy", sum("parlor.store.healthy") > 0)
        .put("uptime_seconds", sum("process.uptime"))
        .put("live_matches", (long) sum("parlor.matches.live"))
        .put("connections", (long) sum("parlor.connections"))
        .put("moves_total", moves.count())
        .put("move_seconds_total", moves.totalTime(TimeUnit.SECONDS))
        .put("refusals_total", (long) sum("parlor.refusals"))
        .put("heap_bytes", (long) sum("jvm.memory.used", "area", "heap"))
        .put("heap_max_bytes", Heap.BYTES);
  }

  private double sum(String name, String... labels) {
    return registry.find(name).tags(labels).meters().stream()
        .mapToDouble(meter -> meter.measure().iterator().next().getValue())
        .sum();
  }

  /** Prometheus text. */
  String scrape() {
    return registry.scrape();
  }

  @Override
  public void close() {
    collections.close();
    registry.close();
  }
}
