package parlor.door.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import parlor.door.WithServer;
import parlor.match.Ids;
import parlor.table.message.TableSignal;
import parlor.testing.Sse;

/** Frames say which clocks stand, and when that changes. */
class HeldClocksTest extends WithServer {
  private Pair timedPair() {
    Pair pair = pair("connect4", "'private':false,'turn_limit':60");
    server.advance(Duration.ofSeconds(10));
    return pair;
  }

  private void hold(Pair pair, boolean hold) {
    server.services().play().signal(new TableSignal.HoldClocks(Ids.parseTable(pair.table()), hold));
  }

  @Test
  void aHoldIsToldInFocusAndLastsThroughMoves() {
    Pair pair = timedPair();
    Sse wall = open().overview("*");
    Sse sse = open().focus(pair.table());
    assertThat(sse.await("decision").body().has("held")).isFalse();
    hold(pair, true);
    assertThat(sse.expect("clocks").body()).isEqualTo(json("{'clocks':[50000,60000],'held':[0]}"));
    pair.play(3);
    sse.expect("event");
    assertThat(sse.expect("decision").body().path("held")).isEqualTo(json("[1]"));
    hold(pair, false);
    assertThat(sse.expect("clocks").body()).isEqualTo(json("{'clocks':[60000,60000]}"));
    pair.ben().move(3);
    assertThat(sentSoFar(sse)).map(Sse.Message::type).containsExactly("event", "decision");
    assertThat(sentSoFar(wall)).map(Sse.Message::type).doesNotContain("clocks");
  }

  @Test
  void aMatchWithNoClocksIsToldNothing() {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table());
    sse.await("decision");
    hold(pair, true);
    pair.play(3);
    sse.expect("event");
    assertThat(sse.expect("decision").body().has("held")).isFalse();
  }

  @Test
  void afterARestartAClockIsHeldUntilTheWaitForItsPlayerEnds() {
    String table = timedPair().table();
    restart();
    Sse sse = open().focus(table);
    assertThat(sse.expect("snapshot").body().path("held")).isEqualTo(json("[0]"));
    sse.expect("decision");
    server.advance(Duration.ofSeconds(30));
    assertThat(sse.expect("clocks").body()).isEqualTo(json("{'clocks':[60000,60000]}"));
  }

  @Test
  void clocksAreHeldWhileTheStoreFailsAndUntilTheirPlayerIsHeardFrom() throws Exception {
    Pair pair = timedPair();
    Sse sse = open().focus(pair.table());
    sse.await("decision");
    String held = "{'clocks':[50000,60000],'held':[0]}";
    AutoCloseable outage = server.breakStore();
    try (outage) {
      pair.ann().post("/forfeit", null).expect(503);
      assertThat(sse.expect("clocks").body()).isEqualTo(json(held));
      assertThat(open().focus(pair.table()).expect("snapshot").body().has("held")).isTrue();
    }
    assertThat(sse.expect("clocks").body()).isEqualTo(json(held));
    pair.ann().awaitTurn();
    assertThat(sse.expect("clocks").body()).isEqualTo(json("{'clocks':[50000,60000]}"));
  }
}
