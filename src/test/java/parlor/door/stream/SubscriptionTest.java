package parlor.door.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.door.WithServer;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Sse;
import parlor.testing.Sse.Message;
import parlor.testing.TestTable;

/** Modes, {@code *} and widgets. */
class SubscriptionTest extends WithServer {
  @Test
  void subscribingAgainReplacesTheMode() {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table()).overview(pair.table());
    sse.through("decision");
    pair.ann().move(3);
    server.advance(FLUSH);
    assertThat(sse.expect("widget").seq()).isEqualTo(1);
    sse.focus(pair.table());
    assertThat(sse.expect("snapshot").seq()).isEqualTo(1);
    pair.ben().move(3);
    server.advance(FLUSH);
    pair.ann().move(3);
    assertThat(Stream.generate(sse::next).limit(5).map(Message::type))
        .containsExactly("decision", "event", "decision", "event", "decision");
    sse.unsubscribe(pair.table()).expect(204);
    pair.ben().post("/forfeit", null).expect(204);
    assertThat(sentSoFar(sse)).isEmpty();
  }

  @Test
  void refusesWhatCannotBeSubscribed() {
    Pair pair = pair("connect4");
    Sse sse = open();
    assertThat(refused(sse.subscribe("*", "focus", null), 400, "bad_request")).contains("mode");
    assertThat(refused(sse.subscribe("t1", "all", null), 400, "bad_request")).contains("mode");
    refused(sse.subscribe("t99", "focus", null), 404, "not_found");
    refused(sse.subscribe("focus:t1", "overview", null), 404, "not_found");
    refused(sse.unsubscribe(pair.table()), 404, "not_found");
    refused(sse.unsubscribe("*"), 404, "not_found");
    String stranger = "{\"session\": \"s1\", \"table\": \"t1\", \"mode\": \"focus\"}";
    assertThat(refused(http.post("/api/subscribe", null, stranger), 404, "not_found"))
        .contains("session");
    refused(http.post("/api/unsubscribe", null, stranger), 404, "not_found");
  }

  @Test
  void starCoversPresentAndFutureTablesAndEachFrameComesOnce() {
    Pair present = pair("connect4");
    Pair other = pair("connect4");
    Sse sse = open().overview("*").focus(present.table()).overview(other.table());
    Pair future = pair("connect4");
    for (Pair pair : List.of(present, other, future)) {
      pair.ann().move(3);
      pair.ben().post("/forfeit", null).expect(204);
      server.advance(Duration.ZERO);
    }
    assertThat(sentSoFar(sse).stream().map(frame -> frame.table() + " " + frame.type()))
        .containsExactly(
            "t1 snapshot",
            "t1 decision",
            "t3 match_start",
            "t1 event",
            "t1 decision",
            "t1 match_end",
            "t2 match_end",
            "t3 match_end");
  }

  @Test
  void starAndExplicitSubscriptionsLeaveEachOtherAlone() {
    Pair kept = pair("connect4");
    Pair dropped = pair("connect4");
    Sse withoutStar = open().overview("*").overview(kept.table());
    withoutStar.unsubscribe("*").expect(204);
    Sse withStar = open().overview("*").overview(kept.table());
    withStar.unsubscribe(kept.table()).expect(204);
    kept.ann().post("/forfeit", null).expect(204);
    dropped.ann().post("/forfeit", null).expect(204);
    assertThat(sentSoFar(withoutStar)).extracting(Message::table).containsExactly("t1");
    assertThat(sentSoFar(withStar))
        .extracting(Message::table)
        .containsExactlyInAnyOrder("t1", "t2");
  }

  @Test
  void aWidgetComesAtTheNextFlushAndThenOnlyForATableThatChanged() {
    Pair quiet = pair("connect4");
    Pair busy = pair("tic-tac-toe");
    Sse sse = open().overview("*").overview(busy.table());
    server.advance(FLUSH);
    assertThat(List.of(sse.expect("widget").table(), sse.expect("widget").table()))
        .containsExactlyInAnyOrder(quiet.table(), busy.table());

    busy.play(4, 0, 8);
    server.advance(FLUSH);
    Message widget = sse.expect("widget");
    assertThat(widget.text())
        .startsWith(
            "event: widget\ndata: {\"v\":1,\"t\":\"widget\",\"table\":\"t2\",\"match\":1,\"seq\":3,");
    assertThat(widget.body())
        .isEqualTo(
            json(
                "{'game':'tic-tac-toe','turn':4,'phase':'playing','active':1,'lost':[false,false],"
                    + "'last':'Ann puts X on cell 8','state':'live','seat_names':['Ann','Ben'],"
                    + "'board':{'board':[1,null,null,null,0,null,null,null,0],'last_move':8,"
                    + "'winning_line':[],'viewer':255,'board_data':[{'kind':'grid','numbered':0,'pieces':{"
                    + "'X':{'shape':'cross','color':'red','name':'X','seat':0},"
                    + "'O':{'shape':'ring','color':'blue','name':'O','seat':1}},"
                    + "'cells':['O..','.X.','..X'],'last':['8']}]}}"));

    server.advance(FLUSH.multipliedBy(4));
    quiet.ann().post("/forfeit", null).expect(204);
    sse.expect("match_end");
    server.advance(FLUSH);
    Message last = sse.expect("widget");
    assertThat(last.table()).isEqualTo(quiet.table());
    assertThat(last.body().path("lost")).isEqualTo(json("[true,false]"));
    assertThat(last.body().path("state").asText()).isEqualTo("idle");
  }

  @Test
  void aNewTableTakesAClosedOnesPlaceOnTheWall() {
    Sse sse = open().overview("*");
    pair("connect4").ann().post("/forfeit", null).expect(204);
    server.advance(FLUSH);
    sse.await("widget");
    server.advance(GRACE);
    sse.await("table_closed");
    Pair next = pair("tic-tac-toe");
    sse.expect("match_start");
    server.advance(FLUSH);
    assertThat(sse.expect("widget").table()).isEqualTo(next.table());
  }

  @Test
  void aThousandTablesFillNoRingAndTakeTheirTurns() {
    restart("stream.ring=4");
    List<Player> seats = List.of(Player.guest("Ann"), Player.guest("Ben"));
    List<TestTable> tables =
        Stream.generate(() -> openTable(Plan.of("tic-tac-toe", seats, TimeControl.NONE)))
            .limit(1_010)
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    server.advance(Duration.ZERO);
    Sse sse = open().overview("*");
    Sse stalled = open().overview("*");
    assertThat(sse.hello().body().path("total").asInt()).isEqualTo(1_010);
    assertThat(ids(sse.hello().body().path("tables")))
        .hasSize(200)
        .startsWith("t1010")
        .endsWith("t811");

    server.advance(FLUSH);
    Set<String> seen = new HashSet<>();
    IntStream.range(0, 1_000).forEach(count -> seen.add(sse.expect("widget").table()));
    TestTable shown = tables.get(1_009);
    shown.forfeit(shown.snapshot().match().id(), 0).join();
    sse.expect("match_end");
    server.advance(FLUSH);
    IntStream.range(0, 10).forEach(count -> seen.add(sse.expect("widget").table()));
    assertThat(seen).as("those that waited come first").hasSize(1_010);
    assertThat(sse.expect("widget").table()).isEqualTo("t1010");

    server.advance(FLUSH.multipliedBy(4));
    while (!seen.isEmpty()) {
      seen.remove(stalled.await("widget").table());
    }

    Sse greedy = open();
    IntStream.rangeClosed(1, Subscriptions.MAX_SUBSCRIPTIONS)
        .forEach(id -> greedy.overview("t" + id));
    assertThat(refused(greedy.subscribe("t1001", "overview", null), 429, "rate_limited"))
        .contains("1000");
    greedy.focus("t1");
  }

  @Test
  void theFirstEventAlwaysFollowsTheSnapshotWhileMovesPourIn() {
    TestTable table = longGame();
    for (int round = 0; round < 100; round++) {
      try (Sse sse = Sse.open(server.httpPort(), null)) {
        AtomicBoolean subscribed = new AtomicBoolean();
        CompletableFuture<Void> moves =
            CompletableFuture.runAsync(
                () -> {
                  for (int made = 0; made < 40 && !subscribed.get(); made++) {
                    bid(table, 1);
                  }
                });
        sse.focus("t1");
        subscribed.set(true);
        moves.join();
        bid(table, 1);
        int head = sse.expect("snapshot").body().path("head").asInt();
        sse.expect("decision");
        assertThat(sse.expect("event").seq()).isEqualTo(head + 1);
      }
    }
  }
}
