package parlor.door.api.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Sse;

/** Challenges between people, and rematches. */
class MatchOffersTest extends LobbyCase {
  private static final String TO_BO = "{'game':'connect4','opponent':' bo '}";

  private Http.Answer answer(JsonNode made, String verb, String token) {
    return post("/api/offers/" + made.path("offer").asText() + "/" + verb, token, null);
  }

  private Pair finished(String fields) {
    Pair pair = pair("connect4", fields);
    pair.ben().post("/forfeit", null).expect(204);
    return pair;
  }

  @Test
  void aChallengeIsToldAndAcceptedByItsTargetAlone() {
    String bo = account("Bo");
    Sse stream = open();
    stream.subscribe("me", "overview", bo).expect(204);
    JsonNode made =
        post(
                "/api/challenges",
                null,
                "{'game':'connect4','opponent':'Bo','name':'Ann','seat':0,'private':true,'best_of':3}")
            .expect(200);
    String ann = made.path("token").asText();
    stream.expect("activity");
    assertThat(activity(bo).at("/offers/0/agreed").toString()).isEqualTo("[true,false]");
    answer(made, "accept", account("Eve")).expect(404);
    assertThat(answer(made, "accept", ann).expect(200).path("table").isNull()).isTrue();

    String table = answer(made, "accept", bo).expect(200).path("table").asText();
    assertThat(answer(made, "accept", bo).expect(200).path("table").asText()).isEqualTo(table);
    answer(made, "decline", ann).expect(409);
    assertThat(tablesOf(ann)).containsExactly(table).isEqualTo(tablesOf(bo));
    assertThat(detail(table, ann).path("best_of").asInt()).isEqualTo(3);
    http.get("/api/tables/" + table).expect(404);
  }

  @Test
  void aDeclinedChallengeIsToldAndCannotBeRepeatedAtOnce() {
    String ada = account("Ada");
    String bo = account("Bo");
    JsonNode made = post("/api/challenges", ada, TO_BO).expect(200);
    answer(made, "decline", bo).expect(204);
    answer(made, "accept", bo).expect(409);
    assertThat(offersOf(ada)).containsExactly("declined");
    post("/api/challenges", ada, TO_BO).expect(429);
    server.advance(Duration.ofSeconds(35));
    assertThat(offersOf(ada)).isEmpty();
    post("/api/challenges", ada, TO_BO).expect(200);
    JsonNode again = post("/api/challenges", ada, TO_BO).expect(200);
    assertThat(offersOf(bo)).containsExactly("withdrawn", "pending");
    answer(again, "decline", ada).expect(204);
    assertThat(offersOf(bo)).containsExactly("withdrawn", "withdrawn");
  }

  @Test
  void aChallengeNeedsAnotherAccountAndHasLimits() {
    String bo = account("Bo");
    post("/api/challenges", bo, TO_BO).expect(400);
    post("/api/challenges", bo, "{'game':'connect4','opponent':'Nobody'}").expect(404);
    IntStream.range(0, 25).forEach(guest -> post("/api/challenges", null, TO_BO).expect(200));
    assertThat(post("/api/challenges", null, TO_BO).expect(429).path("message").asText())
        .contains("too many offers");
  }

  @Test
  void anOfferLapsesWhenItsMakerHasGone() {
    String ada = account("Ada");
    String bo = account("Bo");
    post("/api/challenges", ada, TO_BO).expect(200);
    for (int minute = 0; minute < 2; minute++) {
      server.advance(Duration.ofMinutes(1));
      assertThat(offersOf(ada)).containsExactly("pending");
    }
    server.advance(Duration.ofSeconds(76));
    assertThat(offersOf(bo)).containsExactly("lapsed");
    post("/api/challenges", ada, TO_BO).expect(200);
    http.send("DELETE", "/api/me", ada, null).expect(204);
    assertThat(offersOf(bo)).containsOnly("lapsed");
  }

  @Test
  void aRematchKeepsTheTokensAndSettingsAndSwapsTheSeats() {
    Pair pair = finished("'turn_limit':600");
    server.advance(Duration.ofMinutes(1));
    JsonNode made = pair.ann().post("/rematch", null).expect(200);
    assertThat(pair.ann().post("/rematch", null).expect(200)).isEqualTo(made);
    assertThat(activity(pair.ben().token()).at("/offers/0/rematch_of").asText())
        .isEqualTo(pair.table());
    String table = answer(made, "accept", pair.ben().token()).expect(200).path("table").asText();

    server.advance(Duration.ofMinutes(1));
    assertThat(pair.ann().post("/rematch", null).expect(200).path("table").asText())
        .isEqualTo(table);
    JsonNode again = detail(table, pair.ann().token());
    assertThat(again.path("seat_names").toString()).isEqualTo("[\"Ben\",\"Ann\"]");
    assertThat(again.path("turn_limit").asInt()).isEqualTo(600);
    http.get("/api/tables/" + table, pair.ann().reply().path("watch").asText()).expect(404);
  }

  @Test
  void twoWhoPressAtOnceMeet() {
    for (int round = 0; round < 20; round++) {
      Pair pair = finished("'private':false");
      CompletableFuture<?> first =
          CompletableFuture.runAsync(() -> pair.ann().post("/rematch", null).expect(200));
      pair.ben().post("/rematch", null).expect(200);
      first.join();
      assertThat(tablesOf(pair.ann().token())).hasSize(1).isEqualTo(tablesOf(pair.ben().token()));
    }
  }

  @Test
  void aRematchWaitsForEveryPersonAndForNoHouseBot() {
    HttpSeat ann = create("{'game':'liars-dice','seats':['open','open','open','house/random']}");
    List<HttpSeat> people = List.of(ann, ann.invite(1, "Ben"), ann.invite(2, "Cy"));
    ann.post("/forfeit", null).expect(204);
    ann.post("/rematch", null).expect(409);
    people.subList(1, 3).forEach(seat -> seat.post("/forfeit", null).expect(204));
    assertThat(
            people.stream()
                .map(seat -> seat.post("/rematch", null).expect(200).path("table").isNull()))
        .containsExactly(true, true, false);

    HttpSeat alone = create("{'game':'connect4'}");
    alone.post("/forfeit", null).expect(204);
    assertThat(alone.post("/rematch", null).expect(200).path("table").asText())
        .isEqualTo(tablesOf(alone.token()).get(0));
  }

  @Test
  void aTableThatIsRefusedLeavesTheOfferToBeAcceptedLater() {
    restart("limits.live-matches=1");
    Pair pair = finished("'private':false");
    JsonNode made = pair.ann().post("/rematch", null).expect(200);
    HttpSeat other = create("{'game':'connect4'}");
    answer(made, "accept", pair.ben().token()).expect(429);
    assertThat(activity(pair.ben().token()).at("/offers/0/agreed").toString())
        .isEqualTo("[false,true]");
    other.post("/forfeit", null).expect(204);
    assertThat(answer(made, "accept", pair.ben().token()).expect(200).path("table").isTextual())
        .isTrue();
  }
}
