package parlor.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.testing.Play.act;
import static parlor.testing.Play.guests;
import static parlor.testing.Play.match;
import static parlor.testing.Play.move;
import static parlor.testing.Play.moves;
import static parlor.testing.Play.outcome;
import static parlor.testing.Play.refusal;
import static parlor.testing.Play.until;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.game.Event;
import parlor.game.Reason;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.Question;
import parlor.match.Series;
import parlor.match.TimeControl;
import parlor.table.message.Receipt;
import parlor.table.message.TableSnapshot;
import parlor.testing.TableCase;
import parlor.testing.TestTable;

class TableTest extends TableCase {
  @Test
  void refusesInTheOrderOfUnknownActionTurnAndRules() {
    TestTable table = open(GAME);
    ObjectNode misspelt = move(9).put("type", "Move");
    assertThat(refusal(act(table, 1, misspelt)))
        .hasMessageContaining("Did you mean \"move\"?")
        .extracting("code")
        .isEqualTo(Code.UNKNOWN_ACTION);
    assertThat(refusal(act(table, 1, move(9))).code()).isEqualTo(Code.NOT_YOUR_TURN);
    assertThat(refusal(act(table, 0, move(9))).code()).isEqualTo(Code.INVALID_MOVE);
    assertThat(match(table).version()).isZero();
  }

  @Test
  void ofEightEqualAnswersOneCounts() {
    TestTable table = open(GAME);
    long asked = match(table).questions().get(0).id();
    List<CompletableFuture<Boolean>> answers =
        IntStream.range(0, 8)
            .mapToObj(n -> table.act(match(table).id(), 0, move(4), asked))
            .map(answer -> answer.handle((receipt, failure) -> failure == null))
            .toList();
    assertThat(answers.stream().filter(CompletableFuture::join)).hasSize(1);
    assertThat(match(table).head()).isEqualTo(1);
  }

  @Test
  void fieldsThatAnActionDoesNotDefineReachThePlayersOnly() {
    TestTable table = open(GAME);
    assertThat(refusal(act(table, 0, move(4).put("note", "x".repeat(250)))))
        .hasMessageContaining("256 bytes");
    MatchEvent played =
        act(table, 0, move(4).put("note", "hi")).join().match().eventsAfter(0).get(0);
    assertThat(played.json(Viewer.at(1)).at("/action/note").asText()).isEqualTo("hi");
    assertThat(played.json(Viewer.PUBLIC).toString()).doesNotContain("note");
  }

  @Test
  void eventsThatWaitForASlowReaderKeepOneDecodedStepAtMost() {
    TestTable table = open(GAME);
    moves(table, 4, 0, 8);
    List<MatchEvent> waiting = match(table).eventsAfter(0);
    ObjectNode first = waiting.get(0).json(Viewer.PUBLIC);
    WeakReference<Event> decoded = new WeakReference<>(waiting.get(0).event());
    waiting.get(1).event();
    await()
        .until(
            () -> {
              System.gc();
              return decoded.get() == null;
            });
    assertThat(waiting.get(0).json(Viewer.PUBLIC)).isEqualTo(first);
  }

  @Test
  void playGoesOnWhenOneOfThreeLeaves() {
    TestTable table = open(Plan.of("liars-dice", guests(3), TimeControl.NONE));
    long id = until(table, match -> !match.questions().isEmpty()).id();
    Match after = table.forfeit(id, 0).join().match();
    assertThat(after.out()).isEqualTo(Map.of(0, Reason.FORFEIT));
    assertThat(after.questions()).extracting(Question::seat).containsExactly(1);
    assertThat(refusal(table.forfeit(id, 0)).code()).isEqualTo(Code.MATCH_OVER);
    table.disconnect(id, 1);
    assertThat(outcome(table)).extracting("winner", "reason").containsExactly(2, Reason.DISCONNECT);
  }

  @Test
  void anUndoReturnsToTheLastAnswerUnderANewId() {
    TestTable table = open(seating(List.of(Player.guest("Ann"), Player.house("greedy"))));
    long id = match(table).id();
    assertThat(refusal(table.undo(id, 0, null))).hasMessageContaining("no move");
    act(table, 0, move(4)).join();
    long asked = until(table, match -> match.head() == 2).questions().get(0).id();
    Match undone = table.undo(id, 0, asked).join().match();
    assertThat(undone.head()).isZero();
    assertThat(undone.questions().get(0).id()).isGreaterThan(asked);
    assertThat(refusal(table.undo(id, 0, asked)).code()).isEqualTo(Code.STALE);
    assertThat(refusal(table.act(id, 0, move(4), 0L)).code()).isEqualTo(Code.STALE);
    for (int undos = 1; undos < CommandChecks.MAX_UNDOS; undos++) {
      act(table, 0, move(4)).join();
      table.undo(id, 0, null).join();
    }
    act(table, 0, move(4)).join();
    assertThat(refusal(table.undo(id, 0, null))).hasMessageContaining("100 undos");
  }

  @Test
  void thereIsNoUndoAgainstAPlayerOrForARating() {
    Plan againstHouse = seating(List.of(Player.guest("Ann"), Player.house("greedy")));
    for (Plan plan :
        List.of(GAME, againstHouse.asRated(), againstHouse.as(Plan.Kind.TOURNAMENT, "k", "K"))) {
      TestTable table = open(plan);
      act(table, 0, move(4)).join();
      assertThat(refusal(table.undo(match(table).id(), 0, null)).code()).isEqualTo(Code.CONFLICT);
    }
  }

  @Test
  void aSeriesRotatesItsSeatsUntilItIsDecided() {
    TestTable table = open(GAME.asSeries(5));
    for (int number = 1; number <= 3; number++) {
      int expected = number;
      Match match = until(table, now -> now.header().number() == expected);
      int second = match.seats().indexOf(GAME.seats().get(1));
      assertThat(second).isEqualTo(number % 2);
      table.forfeit(match.id(), second).join();
      assertThat(Series.score(match(table))).containsExactly(number, 0);
      assertThat(table.snapshot().state())
          .isEqualTo(number < 3 ? TableSnapshot.State.BETWEEN_GAMES : TableSnapshot.State.IDLE);
      server.advance(Series.PAUSE);
    }
    assertThat(play.find(table.id(), 2, Credentials.NOBODY).join().orElseThrow().match().isOver())
        .isTrue();
    assertThat(server.services().store().archive().ofTable(table.id()).join()).hasSize(3);
  }

  @Test
  void aTableThatWaitsForAnHourIsClosed() {
    TestTable table = open(seating(List.of(Player.guest("Ann"), Player.invited("unused"))));
    server.advance(DueSteps.INVITE_WAIT);
    await().until(() -> play.table(table.id()).isEmpty());
    assertThat(server.find(match(table).id())).isEmpty();
  }

  @Test
  void aSeatThatFloodsItsTableKeepsNoOtherFromMoving() {
    TestTable table = open(GAME);
    List<CompletableFuture<Receipt>> sent = new ArrayList<>();
    server.whileTablesWait(
        () -> {
          IntStream.rangeClosed(0, CommandQueue.MAX_WAITING)
              .forEach(count -> sent.add(act(table, 1, move(9))));
          sent.add(act(table, 0, move(4)));
        });
    assertThat(refusal(sent.get(CommandQueue.MAX_WAITING)).code()).isEqualTo(Code.RATE_LIMITED);
    assertThat(sent.get(CommandQueue.MAX_WAITING + 1).join().version()).isEqualTo(1);
  }
}
