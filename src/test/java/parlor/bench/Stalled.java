package parlor.bench;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import parlor.net.socket.SocketConnection;

/** The players' latency, with and without 1,000 spectators of theirs who have stopped reading. */
final class Stalled {
  private static final int READERS = 1_000;
  private static final int MATCHES = 250;
  private static final int MOVES_PER_SECOND = 1_000;
  private static final Duration FILLING = Duration.ofSeconds(3);
  private static final Duration ROUND = Duration.ofSeconds(10);

  private Stalled() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    try (Parlor parlor = Parlor.start(setup)) {
      WarmUp.watched(loop, parlor);
      for (int round = 0; round <= setup.rounds(); round++) {
        for (boolean wallIsRead : List.of(false, true)) {
          measure(loop, parlor, wallIsRead, round > 0 ? report : new Report());
        }
      }
    }
  }

  /** The overview rests while nobody reads it, so one reader makes a different case. */
  private static void measure(Loop loop, Parlor parlor, boolean wallIsRead, Report report)
      throws IOException {
    Latencies alone = play(loop, parlor, wallIsRead, 0);
    Latencies stalled = play(loop, parlor, wallIsRead, READERS);
    for (int percentile : List.of(50, 95, 99)) {
      String name = "p" + percentile + (wallIsRead ? " beside a reader of the overview" : "");
      double ratio = stalled.millis(percentile) / alone.millis(percentile);
      report.add(name + ", none stalled (ms)", alone.millis(percentile));
      report.add(name + ", 1,000 stalled (ms)", stalled.millis(percentile));
      report.add(name + ", stalled ÷ none", ratio).atMost(1.1);
    }
  }

  /** Each run has new matches, since a late move costs more than an early one. */
  private static Latencies play(Loop loop, Parlor parlor, boolean wallIsRead, int stalled)
      throws IOException {
    try (LineMatches matches = new LineMatches(loop, parlor, LineMatches.Game.BATTLESHIP, MATCHES);
        Audience reading = new Audience(loop, parlor.port());
        Audience stalling = new Audience(loop, parlor.port())) {
      reading.subscribe(wallIsRead ? 1 : 0, List.of("*"));
      parlor.process().settle(loop);
      stalling.subscribe(stalled, matches.tables()).stall();
      matches.paced(MOVES_PER_SECOND, FILLING);
      Set<String> full = longQueues(parlor.port());
      long frames = reading.frames();
      Latencies latencies = matches.paced(MOVES_PER_SECOND, ROUND).latencies();
      full.retainAll(longQueues(parlor.port()));
      if (full.size() < stalled) {
        throw new IllegalStateException("Only " + full.size() + " sockets were full throughout");
      }
      if (wallIsRead && reading.frames() - frames < MATCHES * ROUND.toSeconds()) {
        throw new IllegalStateException("The overview's reader got too few widgets");
      }
      return latencies;
    }
  }

  /** From the kernel's table: the peer of each such socket, with the bytes yet to deliver. */
  private static Set<String> longQueues(int port) throws IOException {
    String sockets =
        Files.readString(Path.of("/proc/net/tcp")) + Files.readString(Path.of("/proc/net/tcp6"));
    return Pattern.compile(":%04X \\S+ 01 (\\p{XDigit}+):".formatted(port))
        .matcher(sockets)
        .results()
        .filter(queue -> Long.parseLong(queue.group(1), 16) >= SocketConnection.SEND_BUFFER_BYTES)
        .map(MatchResult::group)
        .collect(toCollection(HashSet::new));
  }
}
