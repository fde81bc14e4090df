package parlor.door.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.base.Hashes;
import parlor.door.WithServer;
import parlor.testing.HttpSeat;
import parlor.testing.Sse;

/** Views, events, lists and records. */
class ReadingTest extends WithServer {
  @Test
  void theViewAtAnySeqIsTheViewAsItWasThenAlsoAfterARestart() {
    Pair pair = pair("tic-tac-toe");
    List<JsonNode> views = new ArrayList<>(List.of(pair.ann().get("/view").expect(200)));
    for (int cell : new int[] {0, 3, 1, 4, 2}) {
      (views.size() % 2 == 1 ? pair.ann() : pair.ben()).move(cell);
      views.add(pair.ann().get("/view").expect(200));
    }
    restart();
    HttpSeat spectator = as(null, pair.ann());
    for (int seq = 0; seq < views.size(); seq++) {
      assertThat(spectator.get("/view?seq=" + seq).expect(200)).isEqualTo(views.get(seq));
    }
    assertThat(spectator.get("/views").expect(200)).containsExactlyElementsOf(views);
    assertThat(spectator.get("/views?since=4").expect(200))
        .containsExactly(views.get(4), views.get(5));
    assertThat(spectator.get("/views?since=6").expect(200)).isEmpty();
    assertThat(views.get(5).path("viewer").asInt()).isEqualTo(255);
    assertThat(
            as(pair.ben().token(), spectator)
                .get("/view?seat=1&seq=2")
                .json()
                .path("viewer")
                .asInt())
        .isEqualTo(1);
    refused(spectator.get("/view?seq=6"), 409, "beyond_head");
    for (String query : List.of("seq=-1", "seq=last", "seat=x", "reveal=yes")) {
      assertThat(refused(spectator.get("/view?" + query), 400, "bad_request"))
          .contains(query.split("=", 2)[0]);
    }
    for (String number : List.of("0", "2", "one", "99999999999")) {
      refused(http.get("/api/tables/t1/matches/" + number + "/view"), 404, "not_found");
    }
  }

  @Test
  void eventsBeginAtSinceAndAreThoseOfTheStream() {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table());
    pair.play(0, 1, 2, 3);
    List<JsonNode> streamed = Stream.generate(() -> sse.await("event").body()).limit(4).toList();
    assertThat(pair.ann().get("/events").expect(200)).containsExactlyElementsOf(streamed);
    assertThat(pair.ann().get("/events?since=0").json()).hasSize(4);
    assertThat(pair.ann().get("/events?since=3").json())
        .containsExactlyElementsOf(streamed.subList(2, 4));
    assertThat(pair.ann().get("/events?since=2&limit=1").json()).containsExactly(streamed.get(1));
    assertThat(pair.ann().get("/events?since=5").expect(200)).isEmpty();
    refused(pair.ann().get("/events?since=6"), 409, "beyond_head");
  }

  @Test
  void tablesPageWithOnesOwnPrivateTableInItsPlace() {
    pair("connect4");
    String token = create("{'game':'connect4'}").token();
    pair("connect4");
    pair("connect4");
    assertThat(ids(http.get("/api/tables?limit=2").expect(200))).containsExactly("t4", "t3");
    assertThat(ids(http.get("/api/tables?limit=2&before=t3").json())).containsExactly("t1");
    assertThat(ids(http.get("/api/tables?limit=2&before=4", token).json()))
        .containsExactly("t3", "t2");
    assertThat(ids(http.get("/api/tables?before=t2", token).json())).containsExactly("t1");
    for (String query : List.of("limit=0", "limit=1001", "before=m3")) {
      assertThat(refused(http.get("/api/tables?" + query), 400, "bad_request"))
          .contains(query.split("=", 2)[0]);
    }
  }

  @Test
  void finishedPublicMatchesPageByPlayerAndGame() {
    for (String game : List.of("connect4", "tic-tac-toe", "connect4")) {
      pair(game).ann().post("/forfeit", null).expect(204);
    }
    create("{'game':'connect4','name':'Zoë Ray','private':false}")
        .post("/forfeit", null)
        .expect(204);
    create("{'game':'connect4','name':'Ann'}").post("/forfeit", null).expect(204);
    pair("connect4");
    Map.of(
            "", List.of("m4", "m3", "m2", "m1"),
            "limit=2&before=m4", List.of("m3", "m2"),
            "game=connect4", List.of("m4", "m3", "m1"),
            "player=ANN&game=connect4", List.of("m3", "m1"),
            "player=ben&before=m2", List.of("m1"),
            "player=zoe%CC%88+ray", List.of("m4"),
            "player=house/greedy", List.of("m4"),
            "player=%27%20OR%201=1", List.of())
        .forEach(
            (query, found) ->
                assertThat(ids(http.get("/api/matches?" + query).expect(200)))
                    .as(query)
                    .isEqualTo(found));
  }

  @Test
  void aTablesMatchesAndTheRecordSayHowItEnded() {
    Pair pair = pair("tic-tac-toe");
    pair.play(4);
    JsonNode live = http.get("/api/tables/t1/matches").expect(200).get(0);
    assertThat(live.path("state").asText()).isEqualTo("live");
    assertThat(live.path("events").asInt()).isEqualTo(1);
    assertThat(Stream.of("result", "winner", "head").map(live::path)).allMatch(JsonNode::isNull);

    pair.ben().post("/forfeit", null).expect(204);
    JsonNode record = http.get("/api/matches/m1").expect(200);
    String events =
        "[{\"action\":{\"move\":4,\"type\":\"move\"},\"kind\":\"action\",\"player\":0,\"seq\":1}]";
    assertThat(record.path("chain").asText()).isEqualTo(Hashes.sha256(events.getBytes(UTF_8)));
    assertThat(record.path("players").findValuesAsText("name")).containsExactly("Ann", "Ben");
    assertThat(record.path("commitment").asText())
        .isEqualTo(Hashes.sha256(HexFormat.of().parseHex(record.path("seed").asText())));
    restart();
    assertThat(http.get("/api/matches/m1").json()).isEqualTo(record);
    JsonNode finished = http.get("/api/tables/t1/matches").expect(200).get(0);
    assertThat(finished.path("state").asText()).isEqualTo("finished");
    for (String field : List.of("id", "match", "result", "winner", "reason", "head")) {
      assertThat(finished.path(field)).isEqualTo(record.path(field));
    }
    assertThat(finished.path("winner").asInt()).isZero();
  }
}
