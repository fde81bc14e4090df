package parlor.bench;

import java.io.IOException;
import java.time.Duration;

/**
 * What 10,000 idle spectators add to a fresh server's resident memory. The first 5,000 also pay for
 * the code that is loaded and compiled. It has one round, since memory does not share the noise of
 * time.
 */
final class IdleSpectators {
  /** Long enough for the arrivals to be over, and for keep-alives to have gone out. */
  private static final Duration IDLE = Duration.ofSeconds(75);

  private IdleSpectators() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    int half = Math.min(10_000, Setup.sockets()) / 2;
    double peer;
    try (Nchan nchan = Nchan.start(setup, loop);
        Audience audience = new Audience(loop, nchan.port())) {
      peer =
          perSpectator(
              "Nchan",
              nchan.process(),
              half,
              () -> audience.join(half, "/watch?table=t"),
              loop,
              report);
    }
    try (Parlor parlor = Parlor.start(setup);
        LineMatches match = new LineMatches(loop, parlor, LineMatches.Game.BATTLESHIP, 1);
        Audience audience = new Audience(loop, parlor.port())) {
      double own =
          perSpectator(
              "Parlor",
              parlor.process(),
              half,
              () -> audience.subscribe(half, match.tables()),
              loop,
              report);
      report.add("Parlor ÷ Nchan", own / peer).atMost(0.7);
    }
  }

  private static double perSpectator(
      String name, Child server, int half, Runnable addHalf, Loop loop, Report report) {
    double none = settled(server, loop);
    addHalf.run();
    double some = settled(server, loop);
    addHalf.run();
    double all = settled(server, loop);
    report.add("Resident per spectator, " + name + " (kB)", (all - none) / (2 * half) / 1e3);
    report.add("The same for the second half, " + name + " (kB)", (all - some) / half / 1e3);
    report.add("With all of them, " + name + " (MiB)", all / (1 << 20));
    return (all - none) / (2 * half);
  }

  private static double settled(Child server, Loop loop) {
    loop.pause(IDLE);
    return server.proportionalBytes();
  }
}
