package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.games.catalog.Games;
import parlor.testing.BotClient;
import parlor.testing.Http;
import parlor.testing.HttpSeat;

/**
 * Keeps 50 matches of all games going over HTTP, whatever fails. Each move has a tag of its own, by
 * which it is found in the log.
 */
final class ManyMatches implements AutoCloseable {
  static final int COUNT = 50;
  private static final List<String> GAMES = List.copyOf(Games.builtInIds());

  /** A seat, and the tags of its acknowledged moves. */
  private record Played(HttpSeat seat, List<Integer> tags) {}

  private final Http http;
  private final String terms;
  private final Random moments = new Random(1);
  private final ExecutorService threads = Executors.newFixedThreadPool(COUNT);
  private final Queue<List<Played>> matches = new ConcurrentLinkedQueue<>();
  private final AtomicInteger lastTag = new AtomicInteger();
  private final AtomicInteger acknowledged = new AtomicInteger();
  private final AtomicInteger sentAgain = new AtomicInteger();
  private final AtomicInteger refusals = new AtomicInteger();
  private final List<CompletableFuture<Void>> players;
  private volatile boolean stopping;

  /** Each term is a field of {@code POST /api/games}, with single quotes. */
  ManyMatches(Http http, String... terms) {
    this.http = http;
    this.terms = Stream.of(terms).map(term -> term + ",").collect(Collectors.joining());
    players =
        IntStream.range(0, COUNT)
            .mapToObj(n -> CompletableFuture.runAsync(() -> keepPlaying(n), threads))
            .toList();
  }

  /** Returns at a random moment, once all have begun and some hundred more moves are played. */
  void playAWhile() {
    int target = acknowledged.get() + 100 + moments.nextInt(300);
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(1 + moments.nextInt(20)))
        .until(
            () ->
                (acknowledged.get() >= target && matches.size() >= COUNT)
                    || players.stream().anyMatch(Future::isDone));
    players.stream().filter(Future::isDone).forEach(CompletableFuture::join);
  }

  /** How many requests were answered with 503. */
  int refusals() {
    return refusals.get();
  }

  /** Waits for the moves that are under way. */
  void stop() {
    stopping = true;
    players.forEach(CompletableFuture::join);
  }

  /** Each log must hold exactly the acknowledged moves, and no match may have ended on time. */
  void checkLogs() {
    for (List<Played> match : matches) {
      for (Played played : match) {
        HttpSeat seat = played.seat();
        assertThat(TaggedMatch.tagsOf(seat)).as(seat.path()).isEqualTo(played.tags());
      }
      assertThat(match.get(0).seat().get("/events").text()).doesNotContain("timeout");
    }
  }

  private void keepPlaying(int number) {
    Random random = new Random(number);
    String game = GAMES.get(number % GAMES.size());
    while (!stopping) {
      List<Played> match = sitDown(game);
      matches.add(match);
      while (!stopping && playOneMove(match, random)) {
        // Until it is over.
      }
    }
  }

  private List<Played> sitDown(String game) {
    int count = Games.builtIn(game).orElseThrow().info().minSeats();
    String open = String.join(",", Collections.nCopies(count, "'open'"));
    String body = "{" + terms + "'game':'" + game + "','seats':[" + open + "]}";
    JsonNode table =
        untilServed(() -> http.post("/api/games", null, body.replace('\'', '"'))).expect(200);
    List<Played> match = new ArrayList<>();
    match.add(new Played(HttpSeat.of(http, table), new ArrayList<>()));
    for (int seat = 1; seat < count; seat++) {
      String invite = "/api/invites/" + table.path("invites").path(seat).asText();
      String name = Json.object().put("name", "Guest " + seat).toString();
      AtomicInteger sendings = new AtomicInteger();
      Http.Answer seated = untilServed(() -> send(() -> http.post(invite, null, name), sendings));
      if (seated.status() != 200 && sendings.get() > 1) {
        // The answer that was cut off had the seat's token.
        return sitDown(game);
      }
      match.add(new Played(HttpSeat.of(http, seated.expect(200)), new ArrayList<>()));
    }
    return match;
  }

  /** False once the match is over. */
  private boolean playOneMove(List<Played> match, Random random) {
    HttpSeat first = match.get(0).seat();
    while (!untilServed(() -> first.get("/view")).expect(200).path("over").asBoolean()) {
      for (Played played : match) {
        HttpSeat seat = played.seat();
        Http.Answer asked = untilServed(() -> seat.get("/pending?seat=" + seat.seat()));
        if (asked.status() == 200) {
          play(played, asked.json(), choose(seat, asked.json(), random));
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
        untilServed(() -> seat.http().get("/games/" + seat.id() + "/moves", seat.token())).json();
    return Json.object()
        .put("type", "move")
        .set("moves", Json.tree(BotClient.anyTurn(tree.get("legalMoves"), random)));
  }

  /**
   * A move whose answer was cut off is sent again, and is then either new or known. One that is
   * refused is given up, so its tag must never show.
   */
  private void play(Played played, JsonNode pending, ObjectNode action) {
    int tag = lastTag.incrementAndGet();
    action.put("tag", tag);
    AtomicInteger sendings = new AtomicInteger();
    Http.Answer answer = send(() -> played.seat().answer(pending, "'action':" + action), sendings);
    if (sendings.get() > 1) {
      sentAgain.incrementAndGet();
    } else if (isRefused(answer)) {
      return;
    }
    answer.expect(sendings.get() > 1 && answer.status() == 409 ? 409 : 204);
    played.tags().add(tag);
    acknowledged.incrementAndGet();
  }

  private Http.Answer untilServed(Supplier<Http.Answer> request) {
    Http.Answer answer;
    do {
      answer = send(request, new AtomicInteger());
    } while (isRefused(answer));
    return answer;
  }

  private boolean isRefused(Http.Answer answer) {
    if (answer.status() != 503) {
      return false;
    }
    refusals.incrementAndGet();
    pause();
    return true;
  }

  private static Http.Answer send(Supplier<Http.Answer> request, AtomicInteger sendings) {
    while (true) {
      try {
        sendings.incrementAndGet();
        return request.get();
      } catch (UncheckedIOException serverIsDown) {
        pause();
      }
    }
  }

  private static void pause() {
    try {
      Thread.sleep(200);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public String toString() {
    return "%d matches, %s acknowledged moves, %s sent again, %s requests refused"
        .formatted(matches.size(), acknowledged, sentAgain, refusals);
  }

  @Override
  public void close() {
    stopping = true;
    threads.shutdownNow();
  }
}
