package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.games.catalog.Games;
import parlor.testing.BotClient;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.JarServer;

/** Kills the real jar while 50 matches are being played. {@code -Dkills=100} does it more often. */
class CrashIT {
  private static final int KILLS = Integer.getInteger("kills", 3);
  private static final int MATCHES = 50;
  private static final List<String> GAMES = List.copyOf(Games.builtInIds());

  private final AtomicInteger acknowledged = new AtomicInteger();
  private final AtomicInteger inDoubt = new AtomicInteger();
  private final AtomicInteger checkedMatches = new AtomicInteger();
  private volatile boolean stopping;

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void nothingAcknowledgedIsLostAndNothingIsAppliedTwice(@TempDir Path folder) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(MATCHES);
    try (JarServer server = new JarServer(folder)) {
      Http http = server.http();
      List<CompletableFuture<Void>> players =
          IntStream.range(0, MATCHES)
              .mapToObj(n -> CompletableFuture.runAsync(() -> keepPlaying(http, n), threads))
              .toList();
      Random random = new Random(1);
      for (int kill = 0; kill <= KILLS; kill++) {
        int target = acknowledged.get() + 100 + random.nextInt(300);
        await()
            .atMost(Duration.ofMinutes(2))
            .pollInterval(Duration.ofMillis(1 + random.nextInt(20)))
            .until(() -> acknowledged.get() >= target || players.stream().anyMatch(Future::isDone));
        players.stream().filter(Future::isDone).forEach(CompletableFuture::join);
        if (kill < KILLS) {
          server.kill();
          server.start();
        }
      }
      stopping = true;
      players.forEach(CompletableFuture::join);

      assertThat(folder.resolve("tmp")).isEmptyDirectory();
      // The driver's library, and its lock file.
      assertThat(folder.resolve("data/native").toFile().list()).hasSizeLessThanOrEqualTo(2);
      assertThat(server.log()).doesNotContain("ERROR");
      System.out.printf(
          "%d kills, %d matches, %d acknowledged moves, %d requests sent again%n",
          KILLS, checkedMatches.get(), acknowledged.get(), inDoubt.get());
    } finally {
      stopping = true;
      threads.shutdownNow();
    }
  }

  private void keepPlaying(Http http, int number) {
    Random random = new Random(number);
    String game = GAMES.get(number % GAMES.size());
    while (!stopping) {
      List<HttpSeat> seats = retry(() -> sitDown(http, game));
      List<List<Integer>> played =
          seats.stream().<List<Integer>>map(s -> new ArrayList<>()).toList();
      for (int tag = 0; !stopping && playOneMove(seats, played, tag, random); tag++) {
        acknowledged.incrementAndGet();
      }
      for (HttpSeat seat : seats) {
        assertThat(tagsInTheLog(seat)).as(seat.path()).isEqualTo(played.get(seat.seat()));
      }
      checkedMatches.incrementAndGet();
    }
  }

  private static List<HttpSeat> sitDown(Http http, String game) {
    int count = Games.builtIn(game).orElseThrow().info().minSeats();
    String open = String.join(",", Collections.nCopies(count, "'open'"));
    HttpSeat first = HttpSeat.create(http, "{'game':'" + game + "','seats':[" + open + "]}");
    return IntStream.range(0, count)
        .mapToObj(seat -> seat == 0 ? first : first.invite(seat, "Guest " + seat))
        .toList();
  }

  /** False once the match is over. */
  private boolean playOneMove(
      List<HttpSeat> seats, List<List<Integer>> played, int tag, Random random) {
    while (!retry(() -> seats.get(0).get("/view")).expect(200).path("over").asBoolean()) {
      for (HttpSeat seat : seats) {
        Http.Answer asked = retry(() -> seat.get("/pending?seat=" + seat.seat()));
        if (asked.status() == 200) {
          play(seat, asked.json(), choose(seat, asked.json(), random).put("tag", tag));
          played.get(seat.seat()).add(tag);
          return true;
        }
      }
    }
    return false;
  }

  private ObjectNode choose(HttpSeat seat, JsonNode pending, Random random) {
    JsonNode options = pending.path("options");
    if (options.isArray()) {
      return (ObjectNode) options.get(random.nextInt(options.size())).get("action");
    }
    JsonNode tree =
        retry(() -> seat.http().get("/games/" + seat.id() + "/moves", seat.token())).json();
    return Json.object()
        .put("type", "move")
        .set("moves", Json.tree(BotClient.anyTurn(tree.get("legalMoves"), random)));
  }

  /** A move whose answer was cut off is sent again, and is then either new or known. */
  private void play(HttpSeat seat, JsonNode pending, ObjectNode action) {
    AtomicInteger sendings = new AtomicInteger();
    Http.Answer answer =
        retry(
            () -> {
              sendings.incrementAndGet();
              return seat.answer(pending, "'action':" + action);
            });
    if (sendings.get() > 1) {
      inDoubt.incrementAndGet();
    }
    answer.expect(sendings.get() > 1 && answer.status() == 409 ? 409 : 204);
  }

  private List<Integer> tagsInTheLog(HttpSeat seat) {
    return retry(() -> seat.get("/events?seat=" + seat.seat()))
        .expect(200)
        .valueStream()
        .map(item -> item.path("event"))
        .filter(
            event -> event.path("player").asInt() == seat.seat() && event.path("action").has("tag"))
        .map(event -> event.at("/action/tag").asInt())
        .toList();
  }

  private static <T> T retry(Supplier<T> request) {
    while (true) {
      try {
        return request.get();
      } catch (UncheckedIOException serverIsDown) {
        try {
          Thread.sleep(200);
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      }
    }
  }
}
