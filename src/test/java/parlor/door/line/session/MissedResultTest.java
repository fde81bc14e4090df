package parlor.door.line.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.DocumentStore;
import parlor.door.line.OwnServerRig;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.testing.Cup;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.TestTable;
import parlor.testing.Transport;

/** A player drops, their match ends, and the server goes down before they return. */
class MissedResultTest extends OwnServerRig {
  MissedResultTest() {
    super(Transport.TELNET);
  }

  private DocumentStore<Login> logins() {
    return server().services().store().documents("line-sessions", Login.class);
  }

  private LineClient absentWinner() {
    serve();
    LineClient ada = guest();
    LineClient bob = guest();
    start("battleship", ada, bob);
    bob.hangUp();
    ada.ok(ada.match() + " game.forfeit");
    ada.ok("session.logout");
    server().settle();
    return bob;
  }

  @Test
  void afterACrashTheArchiveHasItBehindManyLongMatches() {
    LineClient bob = absentWinner();
    Plan plan = Plan.of("battleship", Play.guests(2), TimeControl.NONE);
    List<TestTable> others = Stream.generate(() -> Play.open(server(), plan)).limit(140).toList();
    CompletableFuture.allOf(
            others.stream().map(MissedResultTest::playOut).toArray(CompletableFuture[]::new))
        .join();
    assertThat(others.stream().mapToInt(table -> Play.match(table).logLength()).sum())
        .isGreaterThan(20_000);
    crash();
    expectResult(back(bob), "WIN", "forfeit");
  }

  private void crash() {
    Map<String, Login> atCrash = logins().load();
    assertThat(atCrash.values()).allMatch(login -> login.results().isEmpty());
    server().restart(Duration.ZERO);
    // An orderly stop notes the result, which a crash does not.
    logins().write(atCrash, List.of()).join();
    server().restart(Duration.ZERO);
  }

  @Test
  void aTournamentsNextMatchDoesNotShowThatTheLastResultArrived() {
    serve();
    Cup cup = Cup.create(server(), "'games_per_pairing': 3");
    LineClient ada = guest();
    ada.ok("tournament.join {'id': '" + cup.id() + "'}");
    ada.hangUp();
    cup.guest("Bob");
    Cup.firstWins(cup.order("start").live(1).get(0));
    Cup.firstWins(cup.live(1).get(0));
    cup.live(1);
    crash();
    LineClient again = back(ada);
    expectResult(again, "WIN", "normal");
    expectResult(again, "LOSS", "normal");
    again.expect("game.match_started");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMatchBesideItDoesNotShowThatAResultArrived(boolean restarts) {
    serve();
    Cup cup = Cup.create(server(), "");
    cup.guest("Bob");
    LineClient ada = guest("seq");
    ada.ok("tournament.join {'id': '" + cup.id() + "'}");
    TestTable first = cup.order("start").live(1).get(0);
    cup.order("pause");
    Cup.firstWins(first);
    ada.until("game.result");
    server().advance(Duration.ofSeconds(1));
    ada.ok("lobby.play {'game': 'connect4'}");
    TestTable beside = server().tableOf(ada.until("game.your_turn").match());
    cup.order("start");
    long seen = ada.until("game.your_turn").data().path("seq").asLong();
    // The result goes to a connection that is lost, while her move is on its way.
    beside.forfeit(Play.match(beside).id(), 1).join();
    ada.act(move(0));
    if (restarts) {
      server().restart(Duration.ZERO);
    }
    expectResult(connect().hello("seq").reconnect(ada, seen), "WIN", "forfeit");
  }

  private static CompletableFuture<?> playOut(TestTable table) {
    var match = Play.match(table);
    if (match.isOver()) {
      return CompletableFuture.completedFuture(true);
    }
    int seat = match.questions().get(0).seat();
    return Play.act(table, seat, match.position().options(seat).findFirst().orElseThrow())
        .thenComposeAsync(receipt -> playOut(table));
  }

  @Test
  void itIsSoonStoredWithTheSessionAndThenNeedsNoSearchOfTheArchive() {
    LineClient bob = absentWinner();
    server().advance(UnheardResults.NOTE_INTERVAL);
    await()
        .until(
            () ->
                logins().load().values().stream()
                    .anyMatch(
                        login -> login.results().equals(List.of(Ids.parseMatch(bob.match())))));
    // As if more matches had ended since than a start looks through.
    long later = server().time().date() + 1;
    logins()
        .load()
        .forEach(
            (hash, login) ->
                logins().put(hash, login.toldUntil(later).withResults(login.results())).join());
    server().restart(Duration.ZERO);
    server().restart(Duration.ZERO);
    expectResult(back(bob), "WIN", "forfeit");
  }
}
