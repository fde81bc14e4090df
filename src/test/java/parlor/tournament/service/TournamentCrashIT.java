package parlor.tournament.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parlor.rating.Glicko;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.JarServer;

/** Twenty bots play a rated round robin on the jar, which is killed at random moments. */
class TournamentCrashIT {
  private static final String GAME = "tic-tac-toe";
  private static final int BOTS = 20;
  private static final int MATCHES = BOTS * (BOTS - 1) / 2;
  private static final int KILLS = 4;

  private final Semaphore moves = new Semaphore(0);
  private final Set<String> gamesSeen = ConcurrentHashMap.newKeySet();
  private volatile boolean playing = true;

  @Test
  @Timeout(180)
  void noMatchIsLostOrCountedTwice(@TempDir Path folder) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(BOTS);
    try (JarServer server = new JarServer(folder, "--set", "tables.perpetual=[]")) {
      Http http = server.http();
      List<BotClient> bots =
          IntStream.range(0, BOTS)
              .mapToObj(n -> BotClient.registered(http, "club", "b" + n, GAME))
              .toList();
      String organiser = bots.get(0).token();
      String path =
          "/api/tournaments/"
              + http.post(
                      "/api/tournaments",
                      organiser,
                      Cup.body("'rated': true, 'games_per_pairing': 1"))
                  .expect(201)
                  .path("id")
                  .asText();
      bots.forEach(bot -> bot.post(path + "/join").expect(204));
      bots.forEach(bot -> threads.execute(() -> play(bot)));
      http.post(path + "/start", organiser, null).expect(204);

      // A match has at least five moves, so every kill comes before the end.
      Random random = new Random();
      for (int kill = 0; kill < KILLS; kill++) {
        moves.acquire(random.nextInt(1, 4 * MATCHES / KILLS));
        server.kill();
        server.start();
      }
      JsonNode shown =
          await()
              .atMost(Duration.ofMinutes(2))
              .ignoreException(UncheckedIOException.class)
              .until(
                  () -> http.get(path).json(),
                  now -> now.path("state").asText().equals("finished"));
      playing = false;
      check(http, shown);
    } finally {
      playing = false;
      threads.shutdown();
    }
  }

  private void play(BotClient bot) {
    Random random = new Random(bot.name().hashCode());
    while (playing) {
      boolean moved = false;
      try {
        for (JsonNode game : bot.games()) {
          gamesSeen.add(game.path("gameId").asText());
          moved = bot.playIfAsked(game.path("gameId").asText(), random);
        }
      } catch (UncheckedIOException serverIsDown) {
        pause(100);
      }
      moves.release(moved ? 1 : 0);
      pause(25);
    }
  }

  private static void pause(int millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  private void check(Http http, JsonNode shown) {
    // Oldest first, which is the order in which each bot played.
    List<String> archived =
        new ArrayList<>(
            http.get("/api/matches?limit=1000")
                .json()
                .valueStream()
                .map(match -> match.path("id").asText())
                .toList());
    Collections.reverse(archived);
    assertThat(archived).hasSize(MATCHES).containsExactlyInAnyOrderElementsOf(gamesSeen);
    assertThat(Cup.matches(shown).stream().map(match -> match.path("id").asText()))
        .containsExactlyInAnyOrderElementsOf(archived);

    Map<String, Double> points = new HashMap<>();
    Map<String, Glicko> ratings = new HashMap<>();
    Map<List<String>, Double> taken = new HashMap<>();
    for (String id : archived) {
      JsonNode record = http.get("/api/matches/" + id).expect(200);
      assertThat(record.path("reason").asText()).isEqualTo("normal");
      List<String> names = record.path("players").findValuesAsText("name");
      List<Glicko> before =
          names.stream().map(name -> ratings.getOrDefault(name, Glicko.NEW)).toList();
      for (int seat = 0; seat < 2; seat++) {
        double score =
            record.path("winner").isNull() ? 0.5 : record.path("winner").asInt() == seat ? 1 : 0;
        taken.put(List.of(names.get(seat), names.get(1 - seat)), score);
        points.merge(names.get(seat), score, Double::sum);
        ratings.put(
            names.get(seat),
            before.get(seat).after(List.of(new Glicko.Played(before.get(1 - seat), score))));
      }
    }
    assertThat(taken).hasSize(2 * MATCHES);
    Map<String, Double> tieBreaks = new HashMap<>();
    taken.forEach(
        (pair, score) ->
            tieBreaks.merge(pair.get(0), score * points.get(pair.get(1)), Double::sum));
    assertThat(shown.path("standings"))
        .hasSize(BOTS)
        .allSatisfy(
            row -> {
              String player = row.path("player").asText();
              assertThat(row.path("points").asDouble()).isEqualTo(points.get(player));
              assertThat(row.path("tie_break").asDouble()).isEqualTo(tieBreaks.get(player));
            });
    assertThat(http.get("/api/ratings/" + GAME).json())
        .hasSize(BOTS)
        .allSatisfy(
            row -> {
              assertThat(row.path("games").asInt()).isEqualTo(BOTS - 1);
              Glicko due = ratings.get(row.path("player").asText());
              assertThat(row.path("rating").asDouble()).isCloseTo(due.rating(), within(1e-6));
              assertThat(row.path("rd").asDouble()).isCloseTo(due.deviation(), within(1e-6));
              assertThat(row.path("volatility").asDouble())
                  .isCloseTo(due.volatility(), within(1e-9));
            });
  }
}
