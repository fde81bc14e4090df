package parlor.bench;

import static java.util.stream.IntStream.range;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Two servers, of which one has ten times the live matches, spectators, overview subscribers and
 * stored history of the other. Each does the same work in turn.
 */
final class Growth implements AutoCloseable {
  private static final int MOVES_PER_SECOND = 2_000;
  private static final Duration ROUND = Duration.ofSeconds(2);
  private static final int MAX_ROUNDS = 3;
  private static final int OVERVIEWERS = 50;
  private static final int PIPELINED = 50;

  private final Loop loop;
  private final int scale;
  private final Parlor parlor;
  private final LineMatches matches;
  private final Audience audience;
  private final List<String> tables;

  private Growth(Setup setup, Loop loop, int scale) throws IOException, SQLException {
    this.loop = loop;
    this.scale = scale;
    int count = scale * Math.min(500, Setup.sockets() / 36);
    parlor = Parlor.start(setup, History.of(scale * 100_000, setup, loop));
    WarmUp.watched(loop, parlor);
    matches = new LineMatches(loop, parlor, LineMatches.Game.BATTLESHIP, count);
    tables = matches.tables();
    audience = new Audience(loop, parlor.port()).subscribe(count, tables);
  }

  static void run(Setup setup, Loop loop, Report report) throws IOException, SQLException {
    Map<String, ToDoubleFunction<Growth>> costs = new LinkedHashMap<>();
    costs.put("A subscribe", Growth::subscribe);
    costs.put("A move", Growth::move);
    costs.put("An overview frame, with its share of the moves", Growth::changedWidget);
    costs.put("An overview frame alone", Growth::firstWidget);
    costs.put("A page of tables", server -> server.page("/api/tables?limit=50"));
    costs.put("A page of finished matches", server -> server.page("/api/matches?game=tic-tac-toe"));
    costs.put("A page of a search", server -> server.page("/api/matches?search=gue"));
    costs.put("A search that finds nothing", server -> server.page("/api/matches?search=lovelace"));
    try (Growth small = new Growth(setup, loop, 1);
        Growth large = new Growth(setup, loop, 10)) {
      costs.forEach(
          (name, cost) -> {
            for (int round = 0; round <= Math.min(MAX_ROUNDS, setup.rounds()); round++) {
              double less = small.settled(cost);
              double more = large.settled(cost);
              if (round > 0) {
                report.add(name + ": CPU at 1× (µs)", less);
                report.add(name + ": 10× ÷ 1×", more / less).atMost(1.5);
              }
            }
          });
    }
  }

  private double settled(ToDoubleFunction<Growth> cost) {
    double micros = cost.applyAsDouble(this);
    parlor.process().settle(loop);
    return micros;
  }

  private double move() {
    return play(MOVES_PER_SECOND).cpuMicrosPerMove();
  }

  private Matches.Played play(int perSecond) {
    long before = audience.movesSeen();
    Matches.Played played = matches.paced(perSecond, ROUND);
    long all = before + played.latencies().count();
    loop.until("every spectator has every move", () -> audience.movesSeen() == all);
    return played;
  }

  /** The CPU of the moves that change the tables is in it too, so few are made. */
  private double changedWidget() {
    try (Audience overview = overview(OVERVIEWERS * scale)) {
      parlor.process().settle(loop);
      long before = overview.frames();
      double cpu = play(MOVES_PER_SECOND / 4).cpuMicros();
      return cpu / (overview.frames() - before);
    }
  }

  /** Newcomers get every table's widget, which one earlier subscriber has had encoded. */
  private double firstWidget() {
    Audience earlier = overview(1);
    double cpu = parlor.process().liveThreadMicros();
    try (earlier;
        Audience newcomers = overview(OVERVIEWERS * scale)) {
      return (parlor.process().liveThreadMicros() - cpu) / newcomers.frames();
    }
  }

  private Audience overview(int subscribers) {
    Audience overview = new Audience(loop, parlor.port()).subscribe(subscribers, List.of("*"));
    long introductions = (long) subscribers * tables.size();
    loop.until("everyone has every table's widget", () -> overview.frames() >= introductions);
    return overview;
  }

  /** Spectators leave their tables, unmeasured. Then they subscribe again, and get a snapshot. */
  private double subscribe() {
    try (Caller caller = new Caller(loop, parlor.port())) {
      double cpu = 0;
      int requests = 0;
      for (long start = System.nanoTime(); isUnderWay(start); requests += PIPELINED) {
        int[] batch = range(requests, requests + PIPELINED).map(n -> n % tables.size()).toArray();
        for (int spectator : batch) {
          audience.unsubscribe(caller, spectator, tables.get(spectator));
        }
        caller.answer();
        long frames = audience.frames() + batch.length;
        double before = parlor.process().liveThreadMicros();
        for (int spectator : batch) {
          audience.subscribe(caller, spectator, tables.get(spectator));
        }
        caller.answer();
        loop.until("the snapshots have come", () -> audience.frames() >= frames);
        cpu += parlor.process().liveThreadMicros() - before;
      }
      return cpu / requests;
    }
  }

  private double page(String path) {
    try (Caller caller = new Caller(loop, parlor.port())) {
      double cpu = parlor.process().cpuMicros();
      int requests = 0;
      for (long start = System.nanoTime(); isUnderWay(start); requests += PIPELINED) {
        range(0, PIPELINED).forEach(sent -> caller.get(path));
        caller.answer();
      }
      return (parlor.process().cpuMicros() - cpu) / requests;
    }
  }

  private static boolean isUnderWay(long startNanos) {
    return System.nanoTime() - startNanos < ROUND.toNanos() / 2;
  }

  @Override
  public void close() {
    audience.close();
    matches.close();
    parlor.close();
  }
}
