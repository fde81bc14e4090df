package parlor.door;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.AddressQuota;
import parlor.base.Json;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Sse;
import parlor.testing.Sse.Message;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** A new server for each test, and the things that tests of this door do with one. */
public abstract class WithServer {
  public static final Duration FLUSH = Duration.ofMillis(250);
  public static final Duration GRACE = Duration.ofSeconds(30);

  @TempDir public Path folder;
  public TestServer server;
  public Http http;
  private final List<Sse> streams = new CopyOnWriteArrayList<>();

  /** Two people at a public table. */
  public record Pair(HttpSeat ann, HttpSeat ben) {
    public String table() {
      return ann.table();
    }

    /** The seats take turns at these cells or columns. */
    public void play(int... moves) {
      for (int i = 0; i < moves.length; i++) {
        (i % 2 == 0 ? ann : ben).move(moves[i]);
      }
    }
  }

  @BeforeEach
  void start() {
    server = new TestServer(folder.resolve("data"));
    http = server.http();
  }

  @AfterEach
  void stop() {
    streams.forEach(Sse::close);
    server.close();
  }

  public void restart(String... settings) {
    server.restart(Duration.ZERO, settings);
    http = server.http();
  }

  public Sse open() {
    return open(null);
  }

  public Sse open(String token) {
    return keep(Sse.open(server.httpPort(), token));
  }

  public Sse resume(String lastEventId) {
    return keep(Sse.resume(server.httpPort(), lastEventId));
  }

  private Sse keep(Sse stream) {
    streams.add(stream);
    return stream;
  }

  /** Leaves, and waits until the session's hub has taken note. */
  public void leave(Sse stream) throws IOException {
    stream.stream().hangUp();
    server.settle();
    stream.unsubscribe("t0").expect(404);
  }

  /** Single quotes stand for double ones. */
  public HttpSeat create(String body) {
    return announced(HttpSeat.create(http, body));
  }

  /** The answer comes before the announcement, which a stream opened in between would get. */
  private HttpSeat announced(HttpSeat seat) {
    server.settle();
    return seat;
  }

  public Pair pair(String game) {
    return pair(game, "'private':false");
  }

  public Pair pair(String game, String fields) {
    HttpSeat ann =
        create("{'game':'" + game + "','name':'Ann','seats':['open','open']," + fields + "}");
    return new Pair(ann, announced(ann.invite(1, "Ben")));
  }

  public String account(String name) {
    String body = Json.object().put("name", name).toString();
    return http.post("/api/accounts", null, body).expect(201).path("token").asText();
  }

  public HttpSeat as(String token, HttpSeat seat) {
    return new HttpSeat(http, seat.table(), seat.match(), seat.seat(), token, seat.reply());
  }

  public TestTable table(String id) {
    return server.table(Ids.parseTable(id));
  }

  /** A public table of nine at Liar's Dice, which is good for thousands of moves. */
  public TestTable longGame() {
    List<Player> seats = IntStream.range(0, 9).mapToObj(seat -> Player.guest("P" + seat)).toList();
    TestTable table = openTable(Plan.of("liars-dice", seats, TimeControl.NONE)).join();
    soon(() -> !table.snapshot().match().questions().isEmpty());
    return table;
  }

  public CompletableFuture<TestTable> openTable(Plan plan) {
    return server.open(plan, AddressQuota.NO_ADDRESS);
  }

  /** Makes the lowest bid, or else the call, so many times. */
  public static void bid(TestTable table, int moves) {
    for (int move = 0; move < moves; move++) {
      Match match = table.snapshot().match();
      int seat = match.questions().get(0).seat();
      ObjectNode action =
          match
              .position()
              .options(seat)
              .filter(option -> option.has("count"))
              .findFirst()
              .orElseGet(() -> Json.object().put("type", "call"));
      table.act(match.id(), seat, action, null).join();
    }
  }

  /**
   * All that the session has been sent so far, which a snapshot of a new table marks the end of.
   */
  public List<Message> sentSoFar(Sse stream) {
    server.advance(Duration.ZERO);
    HttpSeat marker = create("{'game':'tic-tac-toe'}");
    stream.subscribe(marker.table(), "focus", marker.token()).expect(204);
    stream.unsubscribe(marker.table()).expect(204);
    List<Message> frames = new ArrayList<>();
    for (Message next = stream.next();
        !(next.table().equals(marker.table()) && next.type().equals("decision"));
        next = stream.next()) {
      if (!next.table().equals(marker.table()) && next.id() != null) {
        frames.add(next);
      }
    }
    return frames;
  }

  public static List<String> types(List<Message> frames) {
    return frames.stream().map(Message::type).toList();
  }

  public static List<String> ids(JsonNode list) {
    return list.valueStream().map(item -> item.path("id").asText()).toList();
  }

  /** Single quotes stand for double ones. */
  public static JsonNode json(String text) {
    return Json.object("{\"is\":" + text.replace('\'', '"') + "}").path("is");
  }

  /** Checks an error's status and code, and gives its message. */
  public static String refused(Http.Answer answer, int status, String code) {
    JsonNode error = answer.expect(status);
    assertThat(error.path("code").asText()).as(answer.text()).isEqualTo(code);
    assertThat(answer.text()).doesNotContain("Exception", "java.", "parlor.", "jackson");
    return error.path("message").asText();
  }

  /** Sends so many requests at the same moment, each from a thread of its own. */
  public static List<Http.Answer> race(int clients, IntFunction<Http.Answer> request) {
    Phaser start = new Phaser(clients);
    return IntStream.range(0, clients)
        .mapToObj(
            number ->
                CompletableFuture.supplyAsync(
                    () -> {
                      start.arriveAndAwaitAdvance();
                      return request.apply(number);
                    },
                    task -> new Thread(task).start()))
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }

  public static void soon(Callable<Boolean> condition) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Http.PATIENCE)
        .until(condition);
  }
}
