package parlor.door.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.door.WithServer;
import parlor.testing.HttpSeat;
import parlor.testing.Needs;
import parlor.testing.Sse;
import parlor.testing.Sse.Message;
import parlor.testing.TestTable;

/** Sessions that lose their connection, or do not read from it. */
class ResumeTest extends WithServer {
  @Test
  void cutAtEveryFrameAndInsideItTheFramesStillAddUp() throws IOException {
    HttpSeat ann = create("{'game':'tic-tac-toe','seats':['open','open'],'private':false}");
    Sse unbroken = open().focus(ann.table());
    Sse cut = open().focus(ann.table());
    List<HttpSeat> seats = List.of(ann, ann.invite(1, "Ben"));
    Random random = new Random(4);
    int[] cells = {0, 1, 2, 4, 3, 5, 7, 6, 8};
    int compared = 0;
    for (int turn = 0; turn <= cells.length; turn++) {
      for (Message due : unbroken.through(turn < cells.length ? "decision" : "match_end")) {
        for (int bytes = 1 + random.nextInt(due.text().length() - 1); bytes > 0; bytes--) {
          cut.stream().read();
        }
        cut.close();
        cut = resume(cut.lastEventId());
        assertThat(cut.next().text())
            .isEqualTo(due.text().replace(unbroken.session(), cut.session()));
        cut.close();
        cut = resume(cut.lastEventId());
        compared++;
      }
      if (turn < cells.length) {
        seats.get(turn % 2).move(cells[turn]);
      }
    }
    assertThat(compared).isEqualTo(21);
    assertThat(sentSoFar(cut)).isEmpty();
  }

  @Test
  void aSessionThatHopsBetweenConnectionsWhileMovesPourInMissesNothing() {
    TestTable table = longGame();
    Sse sse = open().focus("t1");
    int head = sse.expect("snapshot").seq();
    for (int round = 0; round < 40; round++) {
      CompletableFuture<Void> moves = CompletableFuture.runAsync(() -> bid(table, 25));
      for (int hop = 0; hop < 4; hop++) {
        sse = resume(sse.lastEventId());
      }
      moves.join();
      while (head < table.snapshot().match().head()) {
        assertThat(sse.await("event").seq()).isEqualTo(++head);
      }
    }
  }

  @Test
  void aSecondConnectionTakesOverAndZeroResumesFromTheStart() {
    Pair pair = pair("connect4");
    Sse first = open().focus(pair.table());
    List<Message> before = first.through("decision");
    Sse second = resume(first.session() + ":0");
    assertThat(second.through("decision")).isEqualTo(before);
    assertThat(first.next()).isNull();
    first.close();
    server.advance(GRACE.multipliedBy(2));
    pair.play(3);
    second.expect("event");
  }

  @Test
  void aSessionWaitsThirtySecondsAndNoLonger() throws IOException {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table());
    sse.through("decision");
    leave(sse);
    pair.play(3);
    server.advance(GRACE.minusMillis(1));
    sse = resume(sse.lastEventId());
    assertThat(types(sse.through("decision"))).containsExactly("event", "decision");

    leave(sse);
    server.advance(GRACE.minusMillis(1));
    sse.subscribe("*", "overview", null).expect(204);
    server.advance(Duration.ofMillis(1));
    sse.subscribe("*", "overview", null).expect(404);
    Sse fresh = resume(sse.lastEventId());
    fresh.expect("hello");
    assertThat(fresh.session()).isNotEqualTo(sse.session());
    pair.ben().move(3);
    assertThat(sentSoFar(fresh)).isEmpty();
  }

  @Test
  void anIdThatCannotBeUsedGetsANewSessionAndHarmsNoOther() {
    Pair pair = pair("connect4");
    Sse sse = open().focus(pair.table());
    sse.through("decision");
    String own = sse.session();
    for (String id :
        List.of(
            "",
            "junk",
            own,
            own + ":",
            own + ":-1",
            own + ":x",
            own + ":1:1",
            own + ":" + "9".repeat(30),
            "s" + "0".repeat(32) + ":1")) {
      assertThat(resume(id).expect("hello").body().path("session").asText())
          .as(id)
          .isNotEqualTo(own);
    }
    pair.play(3);
    sse.expect("event");
  }

  @Test
  void anIdAheadOfItsSessionClosesThatSession() {
    Pair pair = pair("connect4");
    Sse old = open().focus(pair.table());
    old.through("decision");
    resume(old.session() + ":3").expect("hello");
    assertThat(old.next()).isNull();
    refused(old.subscribe("*", "overview", null), 404, "not_found");
  }

  @Test
  void theRingKeepsTheLast256FramesOfASessionThatIsAway() throws IOException {
    TestTable table = longGame();
    Sse inTime = open().focus("t1");
    Sse late = open().focus("t1");
    leave(inTime);
    leave(late);
    bid(table, 128);
    server.advance(Duration.ZERO);
    Sse back = resume(inTime.session() + ":2");
    assertThat(sentSoFar(back)).hasSize(256);
    resume(late.session() + ":1").expect("hello");
    refused(late.subscribe("t1", "focus", null), 404, "not_found");
  }

  @Test
  void widgetsAreNotKeptButTheCurrentOneFollowsAResume() throws IOException {
    Pair pair = pair("connect4");
    Sse sse = open().overview("*");
    leave(sse);
    pair.ann().move(3);
    server.advance(FLUSH);
    pair.ben().move(3);
    server.advance(FLUSH);
    Sse back = resume(sse.lastEventId());
    server.advance(FLUSH);
    assertThat(back.expect("widget").seq()).isEqualTo(2);
    pair.ann().post("/forfeit", null).expect(204);
    // A flush from before the resume may still be under way, and bring the same widget again.
    assertThat(back.through("match_end"))
        .filteredOn(frame -> !frame.type().equals("match_end"))
        .allMatch(frame -> frame.type().equals("widget") && frame.seq() == 2);
  }

  @Test
  void droppedStreamsLeaveNoSessionAndNoSocket() throws IOException {
    Needs.require(
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean,
        "this system does not count open files");
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    Pair pair = pair("connect4");
    leave(open().focus(pair.table()));
    long before = system.getOpenFileDescriptorCount();
    List<Sse> streams = Stream.generate(() -> open().focus(pair.table())).limit(200).toList();
    assertThat(system.getOpenFileDescriptorCount()).isGreaterThan(before + 300);
    streams.forEach(Sse::close);
    // The clock stands still, so nothing is written that could show that they have gone.
    soon(() -> system.getOpenFileDescriptorCount() <= before);
    streams.forEach(sse -> sse.subscribe("*", "overview", null).expect(204));
    server.advance(GRACE);
    streams.forEach(sse -> sse.subscribe("*", "overview", null).expect(404));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void aReaderThatStallsOverflowsAloneAndIsToldTheTrueCount(int movesAfterwards) {
    TestTable table = longGame();
    Sse stalled = open().focus("t1");
    Sse healthy = open().focus("t1");
    List<Message> all = new ArrayList<>();
    for (int moves = 1; isOpen(stalled); moves++) {
      assertThat(moves).as("moves of 500 bytes before the overflow").isLessThan(2_000);
      bid(table, 1);
      if (moves % 50 == 0) {
        all.addAll(sentSoFar(healthy));
      }
    }
    all.addAll(sentSoFar(healthy));
    int atOverflow = all.size();
    bid(table, movesAfterwards);
    all.addAll(sentSoFar(healthy));

    List<Message> got = stalled.through("overflow");
    Message overflow = got.remove(got.size() - 1);
    assertThat(overflow.id()).isNull();
    assertThat(got)
        .extracting(Message::body)
        .isEqualTo(all.stream().limit(got.size()).map(Message::body).toList());
    // It counts on until the socket takes the frame, and the kernel decides when that is.
    assertThat(overflow.body().path("dropped").asInt())
        .isGreaterThan(256)
        .isBetween(atOverflow - got.size(), all.size() - got.size());
    assertThat(stalled.next()).isNull();
    resume(stalled.lastEventId()).expect("hello");
  }

  private boolean isOpen(Sse stream) {
    server.settle();
    return !refused(stream.unsubscribe("t0"), 404, "not_found").contains("no such session");
  }

  @Test
  void aBurstLargerThanTheRingDoesNotOverflowAReaderThatKeepsUp() {
    restart("stream.ring=1");
    TestTable table = longGame();
    Sse sse = open().focus("t1");
    bid(table, 10);
    assertThat(sentSoFar(sse)).hasSize(22);
  }

  @Test
  void aSocketThatTakesNothingIsClosedAfterTheWriteTimeout() {
    restart("stream.ring=10000", "stream.write-timeout=5s");
    TestTable table = longGame();
    Sse stalled = open().focus("t1");
    bid(table, 700);
    server.advance(Duration.ZERO);
    stalled.unsubscribe("t0").expect(404);
    server.advance(Duration.ofSeconds(5));
    stalled.unsubscribe("t0").expect(404);
    assertThatThrownBy(() -> stalled.through("match_end"))
        .hasRootCauseMessage("The connection was cut");
    assertThat(resume(stalled.lastEventId()).next().type()).isIn("event", "decision");
  }
}
