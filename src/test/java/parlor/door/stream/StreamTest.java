package parlor.door.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.door.WithServer;
import parlor.games.program.Countdown;
import parlor.match.Series;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Sse;
import parlor.testing.Sse.Message;

/** What each frame says, and when it comes. */
class StreamTest extends WithServer {
  private static final String SEATS =
      "[{'name':'Ann','colour':'#d1343b','human':true},{'name':'Ben','colour':'#2f6fde','human':true}]";

  @Test
  void opensWithItsHeadersAndHello() {
    Pair pair = pair("connect4");
    Sse sse = open();
    assertThat(
            Stream.of(
                    "Content-Type",
                    "Cache-Control",
                    "Connection",
                    "X-Accel-Buffering",
                    "Set-Cookie")
                .map(sse.stream()::header))
        .containsExactly("text/event-stream", "no-cache, no-transform", "keep-alive", "no", null);
    assertThat(sse.hello().text())
        .startsWith(
            "event: hello\ndata: {\"v\":1,\"t\":\"hello\",\"seq\":0,\"body\":{\"session\":\"s");
    assertThat(sse.session()).matches("s[0-9a-f]{32}").isNotEqualTo(open().session());
    assertThat(sse.hello().body().path("total").asInt()).isEqualTo(1);
    assertThat(sse.hello().body().path("tables"))
        .isEqualTo(
            json(
                "[{'id':'t1','name':'Table 1','game':'connect4','seats':2,'seat_names':['Ann','Ben'],"
                    + "'spectator':'public','state':'live','match':1,'match_id':'m1',"
                    + "'perpetual':false,'bot_policy':null}]"));
    pair.play(3);
    assertThat(sentSoFar(sse)).as("with no subscription").isEmpty();
  }

  @Test
  void focusFollowsAMatchFromItsStartUntilItsTableCloses() {
    HttpSeat ann =
        create("{'game':'tic-tac-toe','name':'Ann','seats':['open','open'],'private':false}");
    Sse sse = open().focus(ann.table());
    new Pair(ann, ann.invite(1, "Ben")).play(0, 3, 1, 4, 2);
    Message start = sse.expect("match_start");
    assertThat(start.text())
        .startsWith(
            "id: "
                + sse.session()
                + ":1\nevent: match_start\ndata: {\"v\":1,\"t\":\"match_start\",\"id\":1,"
                + "\"table\":\"t1\",\"match\":1,\"seq\":0,\"body\":{");
    assertThat(start.body())
        .isEqualTo(
            json("{'id':'m1','game':'tic-tac-toe','seats':" + SEATS + ",'spectator':'public'}"));
    assertThat(sse.expect("snapshot").body().path("head").asInt()).isZero();
    for (int seq = 1; seq <= 5; seq++) {
      Message decision = sse.expect("decision");
      assertThat(decision.seq()).isEqualTo(seq - 1);
      assertThat(decision.body().path("player").asInt()).isEqualTo((seq - 1) % 2);
      Message event = sse.expect("event");
      assertThat(event.seq()).isEqualTo(seq);
      if (seq == 2) {
        assertThat(decision.body())
            .isEqualTo(
                json("{'player':1,'kind':'move','prompt':'Ben to put O on a cell','clocks':null}"));
        assertThat(event.body())
            .isEqualTo(
                json(
                    "{'event':{'seq':2,'kind':'action','player':1,'action':{'type':'move','move':3}},"
                        + "'line':'Ben puts O on cell 3'}"));
      }
    }
    String chain = http.get("/api/matches/m1").expect(200).path("chain").asText();
    assertThat(sse.expect("match_end").body())
        .isEqualTo(
            json(
                "{'result':'win','winner':0,'ranks':[1,2],'reason':'normal','head':'"
                    + chain.substring(0, 16)
                    + "'}"));

    server.advance(Duration.ofMillis(29_999));
    assertThat(ids(http.get("/api/tables").json())).containsExactly("t1");
    server.advance(Duration.ofMillis(1));
    assertThat(sse.expect("table_closed").body()).isEqualTo(json("{}"));
    assertThat(http.get("/api/tables").json()).isEmpty();
    sse.unsubscribe("t1").expect(404);
    sse.subscribe("t1", "focus", null).expect(404);
    assertThat(ann.get("/events").expect(200)).hasSize(5);
  }

  @Test
  void aLateSubscriberGetsTheSnapshotThenTheDecisionWithTheClocksAsTheyStand() {
    Pair pair = pair("tic-tac-toe", "'private':false,'turn_limit':20");
    pair.play(4, 0);
    open().focus(pair.table());
    server.advance(Duration.ofSeconds(3));
    Sse sse = open().focus(pair.table());
    Message snapshot = sse.expect("snapshot");
    assertThat(snapshot.seq()).isEqualTo(2);
    assertThat(snapshot.body())
        .isEqualTo(
            json(
                "{'id':'m1','game':'tic-tac-toe','head':2,'turn_starts':[1,2],'clocks':[17000,20000],"
                    + ("'seats':" + SEATS + ",'view':" + pair.ann().get("/view").json() + "}")));
    assertThat(sse.expect("decision").body().path("clocks")).isEqualTo(json("[17000,20000]"));
    server.advance(Duration.ofSeconds(17));
    Message end = sse.expect("match_end");
    assertThat(end.body().path("reason").asText()).isEqualTo("timeout");
    assertThat(end.body().path("winner").asInt()).isEqualTo(1);
    assertThat(sentSoFar(open().focus(pair.table()))).as("with no live match").isEmpty();
  }

  @Test
  void aDrawHasNoWinner() {
    Pair pair = pair("tic-tac-toe");
    Sse sse = open().overview(pair.table());
    pair.play(0, 1, 2, 4, 3, 5, 7, 6, 8);
    JsonNode end = sse.expect("match_end").body();
    assertThat(end.path("result").asText()).isEqualTo("draw");
    assertThat(end.path("winner").isNull()).isTrue();
  }

  @Test
  void eachSeatThatIsAskedHasItsDecisionAndASecretEventKeepsOnlyItsPlace() {
    Pair pair = pair("battleship");
    Sse sse = open().focus(pair.table());
    sse.expect("snapshot");
    assertThat(sse.expect("decision").body().path("player").asInt()).isZero();
    assertThat(sse.expect("decision").body().path("player").asInt()).isEqualTo(1);
    pair.ann().act("{'type':'place_fleet','random':true}");
    assertThat(sse.expect("event").body().path("event"))
        .isEqualTo(json("{'seq':1,'kind':'action','player':0,'secret':true}"));
    assertThat(sse.expect("decision").body().path("player").asInt()).isEqualTo(1);
  }

  @Test
  void anUndoRewindsAndItsSeqsAreUsedAgain() {
    HttpSeat ann = create("{'game':'connect4','private':false}");
    ann.move(3);
    ann.move(3);
    ann.awaitTurn();
    Sse sse = open().focus(ann.table());
    assertThat(sse.expect("snapshot").seq()).isEqualTo(4);
    sse.expect("decision");
    JsonNode before = ann.get("/view?seq=2").expect(200);
    ann.post("/undo", null).expect(204);
    Message rewind = sse.expect("rewind");
    assertThat(rewind.seq()).isEqualTo(2);
    assertThat(rewind.body().path("head").asInt()).isEqualTo(2);
    assertThat(rewind.body().path("view")).isEqualTo(before);
    assertThat(sse.expect("decision").seq()).isEqualTo(2);
    ann.move(0);
    Message event = sse.expect("event");
    assertThat(event.seq()).isEqualTo(3);
    assertThat(event.body().at("/event/action/move").asInt()).isZero();
  }

  @Test
  void aSeriesTellsItsStateRotatesItsSeatsAndEndsOnceDecided() {
    Sse wall = open().overview("*");
    Pair pair = pair("tic-tac-toe", "'private':false,'best_of':3");
    Sse focus = open().focus(pair.table());
    pair.ben().post("/forfeit", null).expect(204);
    server.advance(Duration.ofMillis(2_999));
    assertThat(http.get("/api/tables").json().at("/0/state").asText()).isEqualTo("between_games");
    pair.ann().in(2, 1).get("/view").expect(404);
    server.advance(Duration.ofMillis(1));
    assertThat(types(focus.through("match_start")))
        .containsExactly(
            "snapshot", "decision", "match_end", "table_state", "table_state", "match_start");
    Message snapshot = focus.expect("snapshot");
    assertThat(snapshot.data().path("match").asInt()).isEqualTo(2);
    assertThat(snapshot.body().path("seats").findValuesAsText("name"))
        .containsExactly("Ben", "Ann");

    refused(pair.ann().in(2, 0).get("/pending?seat=0"), 403, "forbidden");
    pair.ann().get("/view?seat=0").expect(200);
    new Pair(pair.ben().in(2, 0), pair.ann().in(2, 1)).play(0, 3, 1, 4, 8, 5);
    List<Message> frames = sentSoFar(wall);
    assertThat(types(frames))
        .containsExactly(
            "table_state",
            "match_start",
            "match_end",
            "table_state",
            "table_state",
            "match_start",
            "match_end",
            "table_state");
    assertThat(
            frames.stream().filter(frame -> frame.type().equals("table_state")).map(Message::body))
        .containsExactly(
            json("{'state':'live','score':[0,0]}"),
            json("{'state':'between_games','score':[1,0]}"),
            json("{'state':'live','score':[1,0]}"),
            json("{'state':'idle','score':[2,0]}"));
    assertThat(http.get("/api/tables/t1/matches").expect(200).findValuesAsText("reason"))
        .containsExactly("forfeit", "normal");
  }

  @Test
  void aPerpetualTableShowsEverythingAndPlaysOn() {
    restart("tables.perpetual=[battleship]");
    Sse sse = open().focus("t1");
    JsonNode info = sse.hello().body().at("/tables/0");
    assertThat(info.path("perpetual").asBoolean()).isTrue();
    assertThat(info.path("spectator").asText()).isEqualTo("omniscient");
    assertThat(info.path("bot_policy").asText()).isEqualTo("house/greedy");
    assertThat(info.path("seat_names")).isEqualTo(json("['house/greedy','house/greedy#2']"));
    assertThat(sse.expect("snapshot").body().at("/seats/0/human").asBoolean()).isFalse();
    server.advance(Duration.ofMillis(600));
    assertThat(sse.await("event").body().at("/event/action/ships")).hasSize(5);
    table("t1").forfeit(1, 0).join();
    sse.await("match_end");
    server.advance(Series.PAUSE);
    assertThat(sse.expect("match_start").data().path("match").asInt()).isEqualTo(2);
  }

  @Test
  void aGameThatFailsRewindsAndAtLastHaltsItsTable() {
    restart(
        "games.countdown.command=" + Json.tree(new Countdown(folder).command("none")),
        "games.countdown.on-failure=restart");
    Pair pair = pair("countdown");
    Sse focus = open().focus(pair.table());
    Sse wall = open().overview("*");
    for (int failure = 0; failure < 4; failure++) {
      advanceUntil(() -> pair.ann().get("/pending?seat=0").status() == 200);
      Http.Answer answer =
          pair.ann()
              .answer(pair.ann().awaitTurn(), "'action':{'type':'take','take':1,'trick':'exit'}");
      refused(answer, 503, "unavailable");
      assertThat(answer.header("Retry-After")).isNotNull();
      focus.await(failure < 3 ? "rewind" : "match_end");
    }
    assertThat(focus.expect("table_halted").body().path("reason").asText())
        .isEqualTo("Countdown failed again after 3 restarts.");
    assertThat(wall.await("match_end").body().path("reason").asText()).isEqualTo("aborted");
    wall.await("table_halted");
    assertThat(http.get("/api/tables").json().at("/0/state").asText()).isEqualTo("halted");
  }

  /** A program that has failed starts again after a pause. */
  private void advanceUntil(Callable<Boolean> condition) {
    soon(
        () -> {
          server.advance(Duration.ofMillis(20));
          return condition.call();
        });
  }

  @Test
  void pingsEveryFifteenSeconds() {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table());
    sse.through("decision");
    for (HttpSeat mover : List.of(pair.ann(), pair.ben())) {
      server.advance(Duration.ofMillis(14_999));
      mover.move(3);
      assertThat(types(List.of(sse.next(), sse.next()))).containsExactly("event", "decision");
      server.advance(Duration.ofMillis(1));
      assertThat(sse.next().text()).isEqualTo(": ping\n\n");
    }
  }

  @Test
  void theStreamEndsProperlyWhenTheServerStops() {
    Sse sse = open();
    restart();
    assertThat(sse.next()).isNull();
    resume(sse.lastEventId()).expect("hello");
  }
}
