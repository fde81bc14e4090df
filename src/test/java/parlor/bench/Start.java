package parlor.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import parlor.base.Json;
import parlor.store.sqlite.DataFolder;

/** From the launch of the JVM to the ready line, and the memory of a server with nothing to do. */
final class Start {
  private static final int MAX_ROUNDS = 3;
  private static final int LIVE = 10_000;
  private static final int BATCH = 2_500;
  private static final int FLEETS = 2;
  private static final int MOVES_EACH = 10;

  private Start() {}

  static void empty(Setup setup, Loop loop, Report report) throws IOException {
    for (int round = 0; round < Math.min(MAX_ROUNDS, setup.rounds()); round++) {
      try (Parlor parlor = Parlor.start(setup)) {
        report.add("To the ready line, new data folder (s)", parlor.secondsToReady()).atMost(2);
        report.add("CPU until then (s)", parlor.process().cpuMicros() / 1e6);
        loop.pause(Duration.ofSeconds(10));
        report.add("Resident 10 s later (MiB)", parlor.process().residentMebibytes()).atMost(150);
      }
    }
  }

  /** After a {@code kill -9}, with 10,000 Battleship matches live and a million finished. */
  static void full(Setup setup, Loop loop, Report report) throws IOException, SQLException {
    Path folder = History.of(1_000_000, setup, loop);
    // The players of one batch are gone while the next plays, and must keep their seats.
    try (Parlor parlor = Parlor.start(setup, folder, List.of("line.reconnect-timeout=1h"))) {
      for (int live = 0; live < LIVE; live += BATCH) {
        try (Matches matches = new LineMatches(loop, parlor, LineMatches.Game.BATTLESHIP, BATCH)) {
          for (int move = 0; move < BATCH * MOVES_EACH; move++) {
            matches.move(System.nanoTime());
          }
          matches.awaitReady(BATCH);
        }
      }
    }
    report.add("Database (MiB)", Files.size(DataFolder.databaseIn(folder)) / (double) (1 << 20));
    for (int round = 0; round < Math.min(MAX_ROUNDS, setup.rounds()); round++) {
      try (Parlor parlor = Parlor.start(setup, folder);
          Caller caller = new Caller(loop, parlor.port())) {
        report.add("To the ready line (s)", parlor.secondsToReady()).atMost(5);
        report.add("CPU until then (s)", parlor.process().cpuMicros() / 1e6);
        long events = liveEvents(caller);
        if (events != (long) LIVE * (FLEETS + MOVES_EACH)) {
          throw new IllegalStateException("The live matches came back with " + events + " events");
        }
      }
    }
  }

  private static long liveEvents(Caller caller) throws IOException {
    long events = 0;
    JsonNode page = Json.MAPPER.readTree(caller.get("/api/tables").answer());
    while (!page.isEmpty()) {
      for (JsonNode table : page) {
        if (table.get("game").asText().equals("battleship")
            && !table.get("perpetual").asBoolean()) {
          String matches =
              caller.get("/api/tables/" + table.get("id").asText() + "/matches").answer();
          events += Json.MAPPER.readTree(matches).at("/0/events").asLong();
        }
      }
      String last = page.get(page.size() - 1).get("id").asText();
      page = Json.MAPPER.readTree(caller.get("/api/tables?before=" + last).answer());
    }
    return events;
  }
}
