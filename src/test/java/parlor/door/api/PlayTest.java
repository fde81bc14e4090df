package parlor.door.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.door.WithServer;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.Views;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Sse;
import parlor.testing.TestTable;

/** Questions, intents, forfeits and undos. */
class PlayTest extends WithServer {
  @Test
  void aQuestionListsItsOptionsAndAnIndexPlaysOne() {
    Pair pair = pair("tic-tac-toe");
    pair.ann().move(0);
    JsonNode pending = pair.ben().awaitTurn();
    assertThat(pending.path("prompt").asText()).isEqualTo("Ben to put O on a cell");
    assertThat(pending.path("options")).hasSize(8);
    assertThat(pending.at("/options/2"))
        .isEqualTo(
            json(
                "{'index':2,'label':'Cell 3','action':{'type':'move','move':3},'picks':[{'part':0,'name':'3'}]}"));
    refused(pair.ann().get("/pending?seat=0"), 409, "conflict");
    pair.ben().answer(pending, "'choices':[2]").expect(204);
    assertThat(pair.ann().get("/view").json().at("/board/3").asInt()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"connect4", "battleship", "liars-dice"})
  void aGameIsPlayedToItsEndAgainstTheHouse(String game) {
    HttpSeat ann = create("{'game':'" + game + "'}");
    ann.playOut();
    assertThat(
            http.get("/api/matches/" + ann.id(), ann.token()).expect(200).path("reason").asText())
        .isEqualTo("normal");
  }

  @Test
  void aPlacementListsOnlyTheRandomFleetAndItsSeqOutlastsTheOtherSeatsAnswer() {
    Pair pair = pair("battleship");
    JsonNode pending = pair.ann().awaitTurn();
    assertThat(pending.path("options").findValues("action"))
        .containsExactly(json("{'type':'place_fleet','random':true}"));
    pair.ben().act("{'type':'place_fleet','random':true}");
    pair.ann().answer(pending, "'choices':[0]").expect(204);
  }

  @Test
  void moreThanAThousandOptionsAreNotListed() {
    // The dice are the server's, so games are begun until a roll has that many turns.
    Random random = new Random(1);
    for (int game = 0; game < 50; game++) {
      Pair pair = pair("dicechess");
      TestTable table = table(pair.table());
      soon(() -> !table.snapshot().match().questions().isEmpty());
      for (Match match = table.snapshot().match();
          !match.questions().isEmpty();
          match = table.snapshot().match()) {
        int seat = match.questions().get(0).seat();
        Optional<List<ObjectNode>> options = Views.options(match, seat);
        if (options.isEmpty()) {
          HttpSeat mover = seat == 0 ? pair.ann() : pair.ben();
          JsonNode pending = mover.awaitTurn();
          assertThat(pending.path("options").isNull()).isTrue();
          assertThat(refused(mover.answer(pending, "'choices':[0]"), 409, "illegal"))
              .contains("action");
          mover.act(match.position().options(seat).findFirst().orElseThrow().toString());
          return;
        }
        table
            .act(match.id(), seat, options.get().get(random.nextInt(options.get().size())), null)
            .join();
      }
    }
    throw new AssertionError("No roll had more than 1,000 turns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'choices':[3]", "'action':{'type':'move','move':3}"})
  void ofEightIdenticalIntentsOneSucceeds(String answer) {
    HttpSeat ann = create("{'game':'connect4'}");
    JsonNode pending = ann.awaitTurn();
    List<Http.Answer> answers = race(8, number -> ann.answer(pending, answer));
    assertThat(answers).extracting(Http.Answer::status).containsOnlyOnce(204);
    answers.stream().filter(one -> one.status() != 204).forEach(one -> refused(one, 409, "stale"));
    ann.awaitTurn();
    assertThat(ann.get("/events").json()).hasSize(2);
  }

  @Test
  void eachRefusalHasItsCodeAndChangesNothing() {
    Pair pair = pair("tic-tac-toe");
    HttpSeat ben = pair.ben();
    pair.ann().move(4);
    JsonNode pending = ben.awaitTurn();
    assertThat(refused(ben.answer(pending, "'action':{'type':'move','move':4}"), 409, "illegal"))
        .contains("taken");
    refused(ben.answer(pending, "'action':{'type':'fly'}"), 409, "illegal");
    refused(ben.answer(pending, "'choices':[8]"), 409, "illegal");
    refused(ben.answer(pending, "'choices':[-1]"), 409, "illegal");
    refused(ben.answer(pending, "'choices':[4294967296]"), 409, "illegal");
    for (String answer : List.of("'choices':[0]", "'action':{'type':'move','move':0}")) {
      refused(pair.ann().answer(pending, answer), 409, "not_your_turn");
      refused(ben.answer(json("{'seq':99}"), answer), 409, "stale");
      refused(as(pair.ann().token(), ben).answer(pending, answer), 403, "forbidden");
      refused(as(pair("connect4").ben().token(), ben).answer(pending, answer), 403, "forbidden");
      refused(as(null, ben).answer(pending, answer), 401, "unauthorized");
      refused(as("guess", ben).answer(pending, answer), 401, "unauthorized");
    }
    for (String route :
        List.of("/view?seat=0", "/events?seat=0", "/pending?seat=0", "/view?seat=7")) {
      refused(ben.get(route), 403, "forbidden");
      refused(as(null, ben).get(route), 401, "unauthorized");
    }
    refused(ben.post("/forfeit", "{'player':0}"), 403, "forbidden");
    refused(ben.post("/undo", "{'seat':0}"), 403, "forbidden");
    assertThat(ben.awaitTurn()).isEqualTo(pending);

    ben.post("/forfeit", null).expect(204);
    for (int again = 0; again < 2; again++) {
      for (String route : List.of("/intent", "/forfeit", "/undo")) {
        refused(ben.post(route, "{'seq':1,'player':1,'choices':[0]}"), 409, "conflict");
      }
      refused(ben.answer(pending, "'action':{'type':'move','move':0}"), 409, "conflict");
      refused(ben.get("/pending?seat=1"), 409, "conflict");
      server.advance(GRACE);
    }
  }

  @Test
  void anIntentFromBeforeAnUndoFitsNothingAfterIt() {
    HttpSeat ann = create("{'game':'connect4'}");
    JsonNode first = ann.awaitTurn();
    ann.move(3);
    JsonNode second = ann.awaitTurn();
    String undo = "{'seq':" + second.path("seq") + "}";
    ann.post("/undo", undo).expect(204);
    refused(ann.answer(first, "'choices':[0]"), 409, "stale");
    ann.move(3);
    ann.awaitTurn();
    refused(ann.post("/undo", undo), 409, "stale");
    refused(ann.answer(second, "'choices':[0]"), 409, "stale");
    refused(ann.answer(second, "'action':{'type':'move','move':0}"), 409, "stale");
    assertThat(ann.get("/events").json()).hasSize(2);
  }

  @Test
  void undoIsForUnratedGamesAgainstTheHouseAHundredTimes() {
    Pair people = pair("connect4");
    people.play(3, 3);
    refused(people.ann().post("/undo", null), 409, "conflict");
    Plan plan =
        Plan.of(
            "connect4",
            List.of(Player.guest("Ann").withToken("own"), Player.house("random")),
            TimeControl.NONE);
    for (Plan serious : List.of(plan.asRated(), plan.as(Plan.Kind.TOURNAMENT, "key", "Final"))) {
      HttpSeat seat =
          new HttpSeat(http, Ids.table(openTable(serious).join().id()), 1, 0, "own", null);
      seat.move(3);
      refused(seat.post("/undo", null), 409, "conflict");
    }

    HttpSeat ann = create("{'game':'connect4','bot_policy':'house/random'}");
    refused(ann.post("/undo", null), 409, "conflict");
    for (int undo = 0; undo < 100; undo++) {
      ann.move(3);
      ann.post("/undo", null).expect(204);
    }
    ann.move(3);
    assertThat(refused(ann.post("/undo", null), 409, "conflict")).contains("100");
    ann.post("/forfeit", null).expect(204);
    assertThat(http.get("/api/matches/" + ann.id(), ann.token()).json().path("undos").asInt())
        .isEqualTo(100);
  }

  @Test
  void aMoveIsAcknowledgedAndShownOnlyOnceItIsDurable() throws Exception {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table());
    sse.through("decision");
    try (AutoCloseable broken = server.breakStore()) {
      refused(pair.ann().answer(pair.ann().awaitTurn(), "'choices':[0]"), 503, "unavailable");
    }
    pair.ann().move(5);
    assertThat(sse.expect("event").body().at("/event/action/move").asInt()).isEqualTo(5);
    restart();
    assertThat(as(null, pair.ann()).get("/events").expect(200)).hasSize(1);
  }

  @Test
  void aBadBodyGetsItsFieldNamed() {
    HttpSeat ann = create("{'game':'connect4'}");
    String intent = ann.path() + "/intent";
    String session = open().session();
    String[][] cases = {
      {"/api/games", "{}", "game"},
      {"/api/games", "{'game':4}", "game"},
      {"/api/games", "{'game':'conect4'}", "Did you mean \"connect4\""},
      {"/api/games", "{'game':'connect4','name':7}", "name"},
      {"/api/games", "{'game':'connect4','name':''}", "name"},
      {"/api/games", "{'game':'connect4','private':'no'}", "private"},
      {"/api/games", "{'game':'connect4','best_of':100}", "best_of"},
      {"/api/games", "{'game':'connect4','best_of':1.5}", "best_of"},
      {"/api/games", "{'game':'connect4','turn_limit':0}", "turn_limit"},
      {"/api/games", "{'game':'connect4','bot_policy':true}", "bot_policy"},
      {"/api/games", "{'game':'connect4','bot_policy':'open'}", "bot_policy"},
      {"/api/games", "{'game':'connect4','bot_policy':'house/gready'}", "\"bot_policy\" has"},
      {"/api/games", "{'game':'connect4','seats':2}", "seats"},
      {"/api/games", "{'game':'connect4','seats':['open']}", "seats"},
      {"/api/games", "{'game':'connect4','seats':['open','Ben']}", "\"seats\" has"},
      {
        "/api/games",
        "{'game':'connect4','seats':['open','open'],'bot_policy':'random'}",
        "bot_policy"
      },
      {"/api/accounts", "{}", "name"},
      {"/api/invites/any", "[]", "object"},
      {"/api/subscribe", "{'table':'t1','mode':'focus'}", "session"},
      {"/api/subscribe", "{'session':'" + session + "','table':1,'mode':'focus'}", "table"},
      {"/api/subscribe", "{'session':'" + session + "','table':'t1'}", "mode"},
      {"/api/unsubscribe", "{'session':'" + session + "'}", "table"},
      {intent, "{'player':0,'choices':[0]}", "seq"},
      {intent, "{'seq':0,'choices':[0]}", "player"},
      {intent, "{'seq':0,'player':0}", "choices"},
      {intent, "{'seq':0,'player':0,'choices':0}", "choices"},
      {intent, "{'seq':0,'player':0,'choices':[]}", "choices"},
      {intent, "{'seq':0,'player':0,'choices':[0,1]}", "choices"},
      {intent, "{'seq':0,'player':0,'choices':[true]}", "choices"},
      {intent, "{'seq':0,'player':0,'choices':[0],'action':{}}", "action"},
      {intent, "{'seq':0,'player':0,'action':3}", "action"},
      {ann.path() + "/undo", "{'seq':'last'}", "seq"},
      {ann.path() + "/forfeit", "{'player':'me'}", "player"},
    };
    for (String[] bad : cases) {
      String token = bad[0].startsWith(ann.path()) ? ann.token() : null;
      assertThat(refused(http.post(bad[0], token, bad[1].replace('\'', '"')), 400, "bad_request"))
          .as(bad[1])
          .contains(bad[2]);
      assertThat(refused(http.post(bad[0], token, "game=chess"), 400, "bad_request"))
          .contains("not JSON");
    }
    refused(http.post("/api/games", null, " ".repeat(70_000)), 413, "too_large");
    refused(http.get("/api/subscribe"), 405, "method_not_allowed");
    refused(http.get("/api/nothing"), 404, "not_found");
    http.send("POST", "/api/games", null, "{\"game\": \"connect4\"}", "Content-Type", "image/png")
        .expect(200);
    assertThat(
            refused(
                http.send("GET", "/api/stream", null, null, "Origin", "https://other.example"),
                403,
                "forbidden"))
        .contains("http.allowed-origins");
  }
}
