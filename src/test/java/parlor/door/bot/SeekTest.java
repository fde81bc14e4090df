package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Http;

class SeekTest extends BotCase {
  private record Seek(String id, String path) {
    static Seek post(BotClient maker, String body) {
      JsonNode posted = maker.post("/bot/seeks", body).expect(201);
      String id = posted.get("seekId").asText();
      assertThat(id).matches("seek-\\d+");
      assertThat(posted.get("secret").asText()).matches("[0-9a-f]{32}");
      return new Seek(id, "/lobby/seeks/" + id + "?secret=" + posted.get("secret").asText());
    }

    Http.Answer takenBy(BotClient taker) {
      return taker.post("/bot/seeks/" + id + "/accept");
    }

    Optional<JsonNode> listedFor(String token) {
      return http()
          .get("/lobby/seeks", token)
          .expect(200)
          .valueStream()
          .filter(seek -> seek.get("id").asText().equals(id))
          .findFirst();
    }
  }

  private final BotClient maker = anonymous();
  private final BotClient taker = anonymous();

  @Test
  void aSeekIsListedTakenAndReported() {
    try (BotFeed ofMaker = maker.events();
        BotFeed ofTaker = taker.events()) {
      Seek seek = Seek.post(maker, "{}");
      assertHas(
          seek.listedFor(null).orElseThrow(),
          "{'kind':'Bot','name':'anon %s','game':'dicechess','timeControl':{'Fischer':{'initialSeconds':600,'incrementSeconds':10}}}"
              .formatted(maker.name()));
      assertThat(http().get(seek.path()).expect(200))
          .isEqualTo(json("{'matched':false,'gameId':null,'token':null,'seat':null}"));

      String game = seek.takenBy(taker).expect(201).get("gameId").asText();
      assertThat(seek.listedFor(null)).isEmpty();
      assertHas(
          http().get(seek.path()).json(),
          "{'matched':true,'gameId':'%s','seat':%s}".formatted(game, maker.games().at("/0/seat")));
      assertHas(ofMaker.expect("GameStart"), "{'gameId':'" + game + "'}");
      assertHas(ofTaker.expect("GameStart"), "{'gameId':'" + game + "'}");
      assertEmpty(seek.takenBy(anonymous()), 409);
      assertEmpty(http().send("DELETE", seek.path(), null, null), 404);
    }
  }

  @Test
  void coloursAreDrawn() {
    Set<String> seats = new HashSet<>();
    for (int tries = 0; tries < 64 && seats.size() < 2; tries++) {
      Seek seek = Seek.post(maker, "{}");
      seek.takenBy(taker).expect(201);
      seats.add(http().get(seek.path()).json().get("seat").asText());
    }
    assertThat(seats).containsOnly("White", "Black");
  }

  @Test
  void sixTakersAtOnceMakeOneGame() {
    Seek seek = Seek.post(maker, "{}");
    assertThat(atOnce(6, () -> seek.takenBy(taker)))
        .extracting(Http.Answer::status)
        .containsExactlyInAnyOrder(201, 409, 409, 409, 409, 409);
    assertThat(maker.games()).hasSize(1);
  }

  @Test
  void aRefusalLeavesTheSeekOpen() {
    Seek seek = Seek.post(maker, "{'game':'connect4','timeControl':{'Unlimited':{}}}");
    assertThat(cause(seek.takenBy(maker), 400)).isEqualTo("cannot accept your own seek");
    assertThat(cause(seek.takenBy(taker), 400)).contains("does not play connect4");
    assertThat(seek.listedFor(taker.token())).isEmpty();
    BotClient busy = registered("connect4");
    busy.start("house/random");
    assertThat(cause(seek.takenBy(busy), 409)).contains("capacity");
    assertEmpty(taker.post("/bot/seeks/seek-999999/accept"), 404);
    assertHas(
        seek.listedFor(busy.token()).orElseThrow(),
        "{'game':'connect4','timeControl':{'Unlimited':{}}}");
  }

  @Test
  void threeMayBeOpenAndTheSecretWithdrawsOne() {
    assertThat(cause(maker.post("/bot/seeks"), 400)).startsWith("Malformed");
    Seek seek = Stream.generate(() -> Seek.post(maker, "{}")).limit(3).toList().get(0);
    Http.Answer refused = maker.post("/bot/seeks", "{}");
    assertThat(cause(refused, 429)).contains("3 open seeks");
    assertThat(refused.header("Retry-After")).isEqualTo("125");
    for (String method : List.of("GET", "DELETE")) {
      assertEmpty(http().send(method, "/lobby/seeks/" + seek.id(), null, null), 403);
      assertEmpty(http().send(method, seek.path() + "0", null, null), 404);
    }
    assertEmpty(http().send("DELETE", seek.path(), null, null), 204);
    assertEmpty(http().get(seek.path()), 404);
    Seek.post(maker, "{}");
  }

  @Test
  void aSeekLivesWhileItsMakerPollsIt() {
    Seek seek = Seek.post(maker, "{}");
    for (int poll = 0; poll < 3; poll++) {
      server.advance(Duration.ofSeconds(119));
      assertHas(http().get(seek.path()).expect(200), "{'matched':false}");
    }
    server.advance(Duration.ofSeconds(125));
    assertEmpty(http().get(seek.path()), 404);
    assertThat(seek.listedFor(null)).isEmpty();
  }
}
