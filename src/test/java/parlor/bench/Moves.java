package parlor.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;

/**
 * Tic-tac-toe over WebSocket against boardgame.io: flat out for the cost, paced for the latency.
 */
final class Moves {
  private static final int MATCHES = 256;
  private static final Duration COLD = Duration.ofSeconds(15);
  private static final Duration ROUND = Duration.ofSeconds(4);
  static final Duration STEP = Duration.ofSeconds(3);
  private static final int FIRST_RATE = 500;
  static final int COMPARED_RATE = 2_000;

  private Moves() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    try (Child node = BoardgameMatches.start(setup);
        Parlor parlor = Parlor.start(setup);
        Matches theirs =
            new BoardgameMatches(loop, node, Integer.parseInt(node.readLine()), MATCHES);
        Matches ours = matches(loop, parlor)) {
      report.add(
          "CPU per move in the first 15 s, Parlor (µs)", flatOut(ours, COLD).cpuMicrosPerMove());
      report.add(
          "CPU per move in the first 15 s, boardgame.io (µs)",
          flatOut(theirs, COLD).cpuMicrosPerMove());
      WarmUp.untilCompiled(
          parlor,
          () -> {
            ours.flatOut(WarmUp.STRETCH);
            theirs.flatOut(WarmUp.STRETCH);
          });
      for (int round = 0; round < setup.rounds(); round++) {
        Matches.Played own = flatOut(ours, ROUND);
        Matches.Played peer = flatOut(theirs, ROUND);
        report.add("CPU per move, Parlor (µs)", own.cpuMicrosPerMove());
        report.add("CPU per move, boardgame.io (µs)", peer.cpuMicrosPerMove());
        report
            .add("Parlor ÷ boardgame.io", own.cpuMicrosPerMove() / peer.cpuMicrosPerMove())
            .atMost(0.33);
        report.add("Moves a second, Parlor", own.perSecond());
        report.add("Moves a second, boardgame.io", peer.perSecond());
      }
      Plot plot = new Plot();
      climb("Parlor", ours, plot, report);
      climb("boardgame.io", theirs, plot, report);
      Files.writeString(setup.jar().resolveSibling("latency.svg"), plot.svg());
    }
    PostgresMoves.run(setup, loop, report);
  }

  static Matches matches(Loop loop, Parlor parlor) throws IOException {
    return new LineMatches(loop, parlor, LineMatches.Game.TIC_TAC_TOE, MATCHES);
  }

  static Matches.Played flatOut(Matches matches, Duration time) {
    Matches.Played played = matches.flatOut(time);
    matches.server.settle(matches.loop);
    return played;
  }

  /** Doubles the offered rate until the server falls behind. */
  private static void climb(String name, Matches matches, Plot plot, Report report) {
    boolean keptUp = true;
    for (int rate = FIRST_RATE; keptUp; rate *= 2) {
      Matches.Played played = matches.paced(rate, STEP);
      plot.add(name, rate, played.latencies());
      if (rate == COMPARED_RATE) {
        addPaced(name, played, report);
      }
      keptUp = played.perSecond() > 0.95 * rate;
    }
  }

  /** The figures of a stretch at the compared rate. */
  static void addPaced(String name, Matches.Played played, Report report) {
    String at = "At " + Report.count(COMPARED_RATE) + " a second: ";
    report.add(at + "p50, " + name + " (ms)", played.latencies().millis(50));
    report.add(at + "p99, " + name + " (ms)", played.latencies().millis(99));
    report.add(at + "CPU per move, " + name + " (µs)", played.cpuMicrosPerMove());
  }
}
