package parlor.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import parlor.base.Json;

/** The example Othello, in duels of the built jar: what a move costs, and how the search plays. */
final class Programs {
  private static final int RANDOM_MATCHES = 400;
  private static final int SEARCH_MATCHES_A_ROUND = 8;

  private Programs() {}

  static void run(Setup setup, Report report) throws IOException {
    for (int round = 0; round < setup.rounds(); round++) {
      long start = System.nanoTime();
      duel(setup, "house/random", RANDOM_MATCHES);
      report.add(RANDOM_MATCHES + " random matches (s)", (System.nanoTime() - start) / 1e9);
    }
    int games = SEARCH_MATCHES_A_ROUND * setup.rounds();
    JsonNode result = duel(setup, "house/strong", games);
    double wins = 100 * result.required("wins").asDouble() / games;
    report.add("strong's wins in " + games + " against random (%)", wins).atLeast(90);
    JsonNode strong = result.findParent("mean_move_ms");
    report.add("strong's mean move (ms)", strong.path("mean_move_ms").asDouble()).atMost(1_200);
    report.add("strong's slowest move (ms)", strong.path("slowest_move_ms").asDouble());
  }

  private static JsonNode duel(Setup setup, String bot, int games) throws IOException {
    List<String> command = new ArrayList<>(List.of(Child.jdk("java")));
    command.addAll(setup.jvmFlags());
    Collections.addAll(
        command, "-jar", setup.jar().toString(), "duel", "--game", "othello", "--json");
    Collections.addAll(command, "--set", "games.othello.command=python3 docs/examples/othello.py");
    Collections.addAll(command, "--games", "" + games, "--seed", "1", bot, "house/random");
    Process duel =
        new ProcessBuilder(command)
            .redirectError(setup.newFolder().resolve("log").toFile())
            .start();
    return Json.MAPPER.readTree(duel.getInputStream().readAllBytes());
  }
}
