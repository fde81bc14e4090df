package parlor.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static parlor.testing.Play.act;
import static parlor.testing.Play.guests;
import static parlor.testing.Play.match;
import static parlor.testing.Play.move;
import static parlor.testing.Play.moves;
import static parlor.testing.Play.outcome;
import static parlor.testing.Play.refusal;
import static parlor.testing.Play.until;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Code;
import parlor.game.Event;
import parlor.game.Reason;
import parlor.game.Viewer;
import parlor.testing.Play;
import parlor.testing.TestServer;

class TableTest {
  private static final Plan GAME = Plan.of("tic-tac-toe", guests(2), TimeControl.NONE);
  private static TestServer server;
  private static Tables tables;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data, "limits.live-matches-per-address=2");
    tables = server.core().tables();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Table open(Plan plan) {
    return Play.open(server, plan);
  }

  @Test
  void refusesInTheOrderOfUnknownActionTurnAndRules() {
    Table table = open(GAME);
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
    Table table = open(GAME);
    long asked = match(table).asks().get(0).id();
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
    Table table = open(GAME);
    assertThat(refusal(act(table, 0, move(4).put("note", "x".repeat(250)))))
        .hasMessageContaining("256 bytes");
    Happened played = act(table, 0, move(4).put("note", "hi")).join().match().eventsAfter(0).get(0);
    assertThat(played.json(Viewer.at(1)).at("/action/note").asText()).isEqualTo("hi");
    assertThat(played.json(Viewer.PUBLIC).toString()).doesNotContain("note");
  }

  @Test
  void eventsThatWaitForASlowReaderKeepNoDecodedCopy() {
    Table table = open(GAME);
    moves(table, 4, 0, 8);
    List<Happened> waiting = match(table).eventsAfter(0);
    ObjectNode first = waiting.get(0).json(Viewer.PUBLIC);
    WeakReference<Event> decoded = new WeakReference<>(waiting.get(0).event());
    await()
        .until(
            () -> {
              System.gc();
              return decoded.get() == null;
            });
    assertThat(waiting.get(0).json(Viewer.PUBLIC)).isEqualTo(first);
  }

  @Test
  void aFinishedMatchLeavesMemoryAndStaysReadable() {
    Table table = open(GAME);
    moves(table, 0, 3, 1, 4, 2);
    Match played = match(table);
    assertThat(refusal(act(table, 1, move(5))).code()).isEqualTo(Code.MATCH_OVER);
    server.advance(Lingering.TIME);
    assertThat(tables.directory().table(table.id())).isEmpty();
    Match stored = tables.find(played.id()).join().orElseThrow().match();
    assertThat(stored.logFrom(0))
        .map(Logged::entry)
        .isEqualTo(played.logFrom(0).stream().map(Logged::entry).toList());
    assertThat(stored.outcome().orElseThrow().winner()).isZero();
    assertThat(stored.outcome().orElseThrow().chain())
        .isEqualTo(Views.chain(Views.allEvents(stored)));
  }

  @Test
  void theOldestFinishedTablesCloseEarlyWhenTooManyLinger() {
    List<Table> done = new ArrayList<>();
    for (int entries = 0; entries <= Lingering.MAX_ENTRIES; ) {
      Table table = open(GAME);
      moves(table, 0, 3, 1, 4, 2);
      entries += match(table).logLength();
      done.add(table);
    }
    await().until(() -> tables.directory().table(done.get(0).id()).isEmpty());
    assertThat(tables.directory().table(done.get(1).id())).isPresent();
    assertThat(tables.find(match(done.get(0)).id()).join()).isPresent();
  }

  @Test
  void playGoesOnWhenOneOfThreeLeaves() {
    Table table = open(Plan.of("liars-dice", guests(3), TimeControl.NONE));
    long id = until(table, match -> !match.asks().isEmpty()).id();
    Match after = table.forfeit(id, 0).join().match();
    assertThat(after.out()).isEqualTo(Map.of(0, Reason.FORFEIT));
    assertThat(after.asks()).extracting(Pending::seat).containsExactly(1);
    assertThat(refusal(table.forfeit(id, 0)).code()).isEqualTo(Code.MATCH_OVER);
    table.disconnect(id, 1);
    assertThat(outcome(table)).extracting("winner", "reason").containsExactly(2, Reason.DISCONNECT);
  }

  @Test
  void anUndoReturnsToTheLastAnswerUnderANewId() {
    Table table = open(GAME.withSeats(List.of(Player.guest("Ann"), Player.house("greedy"))));
    long id = match(table).id();
    assertThat(refusal(table.undo(id, 0, null))).hasMessageContaining("no move");
    act(table, 0, move(4)).join();
    long asked = until(table, match -> match.head() == 2).asks().get(0).id();
    Match undone = table.undo(id, 0, asked).join().match();
    assertThat(undone.head()).isZero();
    assertThat(undone.asks().get(0).id()).isGreaterThan(asked);
    assertThat(refusal(table.undo(id, 0, asked)).code()).isEqualTo(Code.STALE);
    assertThat(refusal(table.act(id, 0, move(4), 0L)).code()).isEqualTo(Code.STALE);
    for (int undos = 1; undos < Checks.MAX_UNDOS; undos++) {
      act(table, 0, move(4)).join();
      table.undo(id, 0, null).join();
    }
    act(table, 0, move(4)).join();
    assertThat(refusal(table.undo(id, 0, null))).hasMessageContaining("100 undos");
  }

  @Test
  void thereIsNoUndoAgainstAPlayerOrForARating() {
    Plan againstHouse = GAME.withSeats(List.of(Player.guest("Ann"), Player.house("greedy")));
    for (Plan plan :
        List.of(GAME, againstHouse.asRated(), againstHouse.as(Plan.Kind.EVENT, "k", "K"))) {
      Table table = open(plan);
      act(table, 0, move(4)).join();
      assertThat(refusal(table.undo(match(table).id(), 0, null)).code()).isEqualTo(Code.CONFLICT);
    }
  }

  @Test
  void aSeriesRotatesItsSeatsUntilItIsDecided() {
    Table table = open(GAME.asSeries(5));
    for (int number = 1; number <= 3; number++) {
      int expected = number;
      Match match = until(table, now -> now.header().number() == expected);
      int second = match.seats().indexOf(GAME.seats().get(1));
      assertThat(second).isEqualTo(number % 2);
      table.forfeit(match.id(), second).join();
      assertThat(Series.score(match(table))).containsExactly(number, 0);
      assertThat(table.standing().state())
          .isEqualTo(number < 3 ? Standing.State.BETWEEN_GAMES : Standing.State.IDLE);
      server.advance(Series.PAUSE);
    }
    assertThat(tables.find(table.id(), 2).join().orElseThrow().match().isOver()).isTrue();
    assertThat(server.core().store().archive().ofTable(table.id()).join()).hasSize(3);
  }

  @Test
  void anInviteSeatsOnePlayerAndStartsTheMatch() {
    Table table = open(GAME.withSeats(List.of(Player.guest("Ann"), Player.invited("code"))));
    assertThat(refusal(act(table, 0, move(4)))).hasMessageContaining("has not started");
    assertThat(tables.invitedTo("code")).isSameAs(table);
    List<Player> friends = guests(20);
    List<CompletableFuture<Integer>> races =
        friends.stream()
            .map(friend -> tables.accept(table, "code", friend).exceptionally(lost -> -1))
            .toList();
    assertThat(races.stream().map(CompletableFuture::join)).containsOnlyOnce(1);
    assertThat(friends).filteredOn(friend -> tables.load(friend.id()) == 1).hasSize(1);
    assertThat(match(table).isLive()).isTrue();
    assertThatThrownBy(() -> tables.invitedTo("code")).hasMessageContaining("no such invite");
  }

  @Test
  void aTableThatWaitsForAnHourIsClosed() {
    Table table = open(GAME.withSeats(List.of(Player.guest("Ann"), Player.invited("unused"))));
    server.advance(Director.INVITE_WAIT);
    await().until(() -> tables.directory().table(table.id()).isEmpty());
    assertThat(tables.find(match(table).id()).join()).isEmpty();
  }

  @Test
  void aPrivateTableAdmitsItsSeatsAndItsWatchToken() {
    Plan plan =
        GAME.withSeats(List.of(Player.guest("Ann").withToken("seat"), Player.invited("invite")))
            .asPrivate();
    Claim watcher = Claim.ofToken(plan.watchToken().orElseThrow());
    assertThat(List.of(Claim.ofToken("seat"), watcher)).allMatch(plan::admits);
    assertThat(List.of(Claim.NOBODY, Claim.ofToken("invite"), Claim.ofPlayer("open")))
        .noneMatch(plan::admits);
    assertThat(plan.seatOf(watcher)).isEmpty();
  }

  @Test
  void aKeyOpensOneTable() {
    Plan plan = GAME.as(Plan.Kind.EVENT, "round 1", "Round 1");
    CompletableFuture<Table> first = tables.open(plan, Tables.NO_ADDRESS);
    assertThat(open(plan)).isSameAs(first.join());
  }

  @Test
  void anAddressGetsItsPlacesBackWhenAMatchEnds() {
    Table first = tables.open(GAME, "192.0.2.1").join();
    tables.open(GAME, "192.0.2.1").join();
    assertThat(refusal(tables.open(GAME, "192.0.2.1")))
        .hasMessageContaining("limits.live-matches-per-address");
    first.abort().join();
    assertThat(match(tables.open(GAME, "192.0.2.1").join()).isLive()).isTrue();
  }

  @Test
  void aMirrorPairKeepsStepAndWithholdsItsSeed() {
    List<Table> pair =
        tables.openMirrorPair(Plan.of("dicechess", guests(2), TimeControl.NONE), "").join();
    for (int turn = 0; turn < 6; turn++) {
      await().until(() -> pair.stream().anyMatch(table -> !match(table).asks().isEmpty()));
      pair.stream()
          .filter(table -> !match(table).asks().isEmpty())
          .findFirst()
          .ifPresent(Play::anyMove);
      assertThat(rolls(pair.get(0)).size() - rolls(pair.get(1)).size()).isBetween(-1, 1);
    }
    int common = Math.min(rolls(pair.get(0)).size(), rolls(pair.get(1)).size());
    assertThat(rolls(pair.get(0)).subList(0, common))
        .hasSizeGreaterThan(2)
        .isEqualTo(rolls(pair.get(1)).subList(0, common));
    Match first = pair.get(0).abort().join().match();
    assertThat(tables.reveal(first)).isEmpty();
    Match second = pair.get(1).abort().join().match();
    assertThat(tables.reveal(first)).isPresent().isEqualTo(tables.reveal(second));
  }

  private static List<JsonNode> rolls(Table table) {
    return match(table).eventsAfter(0).stream()
        .map(happened -> happened.event().field("dice"))
        .filter(JsonNode::isArray)
        .toList();
  }

  @Test
  void aSeatThatFloodsItsTableKeepsNoOtherFromMoving() {
    Table table = open(GAME);
    CompletableFuture<Void> busy = new CompletableFuture<>();
    table.inOrder(standing -> busy.join());
    IntStream.range(0, Commands.MAX_WAITING).forEach(count -> act(table, 1, move(9)));
    CompletableFuture<Receipt> surplus = act(table, 1, move(9));
    CompletableFuture<Receipt> played = act(table, 0, move(4));
    busy.complete(null);
    assertThat(refusal(surplus).code()).isEqualTo(Code.RATE_LIMITED);
    assertThat(played.join().version()).isEqualTo(1);
  }
}
