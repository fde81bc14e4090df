package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Json;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Http;

/** The verdicts on Dice Chess moves. */
class VerdictTest extends BotCase {
  @Test
  void aRefusedTurnKeepsItsReasonAndSaysWhatIsWrong() {
    Pair game = pairAt(START + " PPN", 1, 2, 1);
    Map<List<String>, String> details =
        Map.of(
            List.of("e2e4", "f1c4"), "Micro-move 2, \"f1c4\": you have no bishop die",
            List.of("b1b3"), "Micro-move 1, \"b1b3\": the knight on b1 cannot go to b3",
            List.of("e2e4"), "Dice are left unspent (pawn, knight)",
            List.of(), "Dice are left unspent (pawn, pawn, knight)");
    try (BotFeed white = game.white().follow(game.id());
        BotFeed black = game.black().follow(game.id())) {
      white.expect("Snapshot");
      black.expect("Snapshot");
      details.forEach(
          (moves, detail) -> {
            JsonNode verdict = game.white().move(game.id(), moves).expect(409);
            assertHas(verdict, "{'applied':false,'version':null,'reason':'illegal turn'}");
            assertThat(verdict.get("detail").asText()).startsWith(detail);
            assertThat(white.expect("Rejected").get("detail")).isEqualTo(verdict.get("detail"));
            assertHas(
                black.expect("Rejected"),
                "{'v':1,'seat':'White','reason':'illegal turn','detail':null}");
          });
      assertHas(
          game.black().move(game.id(), List.of("e7e5")).expect(409), "{'reason':'not your turn'}");
      assertHas(white.expect("Rejected"), "{'v':1,'seat':'Black','reason':'not your turn'}");
      assertHas(
          game.white().move(game.id(), List.of("e2e4", "d2d4", "b1c3")).expect(200),
          "{'version':2}");
      assertHas(white.expect("TurnPlayed"), "{'v':2}");
    }
    assertThat(
            cause(game.white().post("/bot/game/" + game.id() + "/move", "{'moves':'e2e4'}"), 400))
        .startsWith("Invalid message body");
  }

  @Test
  void aRepeatedMoveThatQuotesItsVersionIsAppliedOnce() {
    Pair game = pair().seeded();
    long v = game.state().get("version").asLong();
    BotClient mover = game.mover();
    String body = "{'moves':%s,'version':%d}".formatted(Json.tree(game.anyTurn(random)), v);
    try (BotFeed feed = mover.follow(game.id())) {
      List<Http.Answer> answers =
          atOnce(6, () -> mover.post("/bot/game/" + game.id() + "/move", body));
      assertThat(answers)
          .extracting(Http.Answer::status)
          .containsExactlyInAnyOrder(200, 409, 409, 409, 409, 409);
      assertThat(answers)
          .extracting(answer -> answer.json().get("reason").textValue())
          .containsOnly(null, "stale version");
      mover.resign(game.id());
      assertThat(feed.rest()).extracting(BotFeed.Message::name).doesNotContain("Rejected");
    }
  }

  @Test
  void refusalsCannotFillTheOpponentsOutbox() {
    Pair game = pair().seeded();
    BotClient noisy = game.waiter();
    BotClient mover = game.mover();
    int refusals = 1_800;
    try (BotFeed stalled = mover.follow(game.id())) {
      for (int sent = 0; sent < refusals; sent++) {
        noisy.seed(game.id(), "short");
      }
      noisy.resign(game.id());
      List<BotFeed.Message> lines = stalled.rest();
      assertThat(lines)
          .as("more were replaced than an outbox holds")
          .hasSizeLessThan(refusals - 256);
      assertThat(lines.get(lines.size() - 1).name()).isEqualTo("GameEnded");
    }
  }

  @Test
  void aSlowVerdictIsLeftToTheStreamAndCostsNobodyTime() {
    Pair game = pair("'timeControl':{'SuddenDeath':{'initialSeconds':600}}").seeded();
    BotClient mover = game.mover();
    String other = mover.equals(game.white()) ? "black" : "white";
    List<String> moves = game.anyTurn(random);
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    try (BotFeed feed = mover.follow(game.id())) {
      feed.expect("Snapshot");
      server.stallStore(release);
      expect202(() -> mover.move(game.id(), moves));
      server.time().advance(Duration.ofMinutes(10));
      release.complete(true);
      assertThat(feed.expect("TurnPlayed").get("moves")).isEqualTo(Json.tree(moves));
      assertThat(feed.expect("DiceRolled").at("/clocks/" + other).asLong()).isEqualTo(600_000);
    } finally {
      release.complete(true);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dicechess", "connect4"})
  void aMoveThatFailsAfterIts202IsReportedToItsSeat(String name) throws Exception {
    BotClient first = anonymous(name);
    BotClient second = anonymous(name);
    Pair game = new Pair(first.start(second, "'game':'" + name + "'"), first, second).seeded();
    boolean chess = name.equals("dicechess");
    BotClient mover = chess ? game.mover() : first;
    String action =
        chess
            ? "{'type':'move','moves':" + Json.tree(game.anyTurn(random)) + "}"
            : "{'type':'move','move':3}";
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    try (BotFeed own = mover.follow(game.id());
        BotFeed other = (mover.equals(first) ? second : first).follow(game.id())) {
      own.expect("Snapshot");
      other.expect("Snapshot");
      server.stallStore(release);
      expect202(() -> mover.act(game.id(), action));
      AutoCloseable broken = server.breakStore();
      try (broken) {
        release.complete(true);
        assertHas(own.expect("Rejected"), "{'reason':'not played'}");
      }
      eventually(() -> http().get("/health").status(), status -> status == 200);
      mover.act(game.id(), action).expect(200);
      assertThat(other.next().name()).isNotEqualTo("Rejected");
    } finally {
      release.complete(true);
    }
  }

  @Test
  void aMoveThatCannotBeStoredGets503AndItsRetryIsPlayedOnce() throws Exception {
    Pair game = pair().seeded();
    BotClient mover = game.mover();
    List<String> moves = game.anyTurn(random);
    try (BotFeed feed = mover.follow(game.id())) {
      long v = feed.next().v();
      AutoCloseable broken = server.breakStore();
      try (broken) {
        assertThat(cause(mover.move(game.id(), moves), 503)).isNotEmpty();
      }
      eventually(() -> http().get("/health").status(), status -> status == 200);
      assertHas(mover.move(game.id(), moves).expect(200), "{'version':" + (v + 1) + "}");
      assertHas(feed.expect("TurnPlayed"), "{'v':" + (v + 1) + "}");
    }
  }

  private static void expect202(Supplier<Http.Answer> request) {
    CompletableFuture<Http.Answer> answer = CompletableFuture.supplyAsync(request);
    eventually(
        () -> {
          server.time().advance(Duration.ofMillis(250));
          return answer.isDone();
        },
        done -> done);
    assertEmpty(answer.join(), 202);
  }
}
