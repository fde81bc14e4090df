package parlor.door.line.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.account.Accounts;
import parlor.door.line.SharedServerRig;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.Series;
import parlor.match.TimeControl;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.LineClient.Evt;
import parlor.testing.Play;
import parlor.testing.TestTable;
import parlor.testing.Transport;

@ParameterizedClass
@EnumSource(Transport.class)
class ReconnectTest extends SharedServerRig {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  ReconnectTest(Transport transport) {
    super(transport);
  }

  private static String player(LineClient client) {
    return "{'player': '" + client.name() + "'}";
  }

  private static long seq(Evt event) {
    return event.data().path("seq").asLong();
  }

  private String tryToReturn(LineClient old) {
    return connect()
        .hello()
        .request("session.reconnect {'session_token': '" + old.token() + "'}")
        .error();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void afterACleanCloseOnlyWhatWasMissedComes(boolean bareFin) throws IOException {
    LineClient ada = guest();
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    play(ada, bob, 4, 0);
    if (bareFin) {
      bob.socket().shutdownOutput();
    } else {
      bob.hangUp();
    }
    ada.expect("game.your_turn");
    ada.expect("game.opponent_disconnected", "{'player': '" + bob.name() + "', 'timeout': 60}");
    ada.act(move(8));
    server().advance(TIMEOUT.minusSeconds(1));

    LineClient again = back(bob);
    assertThat(again.expect("game.action").text("move")).isEqualTo("8");
    assertThat(names(again.drain())).containsExactly("game.your_turn");
    ada.expect("game.action");
    ada.expect("game.opponent_reconnected", player(bob));
    server().advance(TIMEOUT);
    again.act(move(1));
  }

  @Test
  void afterAResetTheMatchIsResentAsThisPlayerSawIt() {
    LineClient ada = guest();
    LineClient bob = guest();
    start("battleship", ada, bob);
    ada.act("{'type': 'place_fleet', 'random': true}");
    bob.act("{'type': 'place_fleet', 'random': true}");
    ada.act(move("'A1'"));
    List<Evt> seen = bob.drain();
    bob.close();
    ada.until("game.opponent_disconnected");

    LineClient again = back(bob);
    assertThat(again.expect("game.match_started").text("resumed")).isEqualTo("true");
    assertThat(seen.get(0).text("type")).isEqualTo("place_ships");
    assertThat(again.drain()).isEqualTo(seen.subList(1, seen.size()));
  }

  @Test
  void aTakeoverReplacesTheOldConnectionAndTheOpponentNoticesNothing() {
    LineClient ada = guest();
    LineClient bob = guest();
    start("connect4", ada, bob);
    play(ada, bob, 3, 3);
    server().advance(Duration.ofSeconds(5));
    LineClient again = back(ada);
    expectClose(ada, "replaced");
    List<Evt> resent = again.drain();
    assertThat(names(resent))
        .containsExactly("game.match_started", "game.action", "game.action", "game.your_turn");
    assertThat(resent.get(3).text("time_limit")).isEqualTo("15");
    assertThat(bob.drain()).isEmpty();
  }

  @Test
  void afterNamesTheLastEventThatArrived() {
    LineClient ada = guest("seq");
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    ada.act(move(4));
    long after = seq(ada.until("game.action"));
    bob.act(move(0));
    long turn = seq(ada.until("game.your_turn"));
    ada.close();

    LineClient again = connect().hello("seq").reconnect(ada, after);
    List<Evt> missed = again.drain();
    assertThat(names(missed)).containsExactly("game.action", "game.your_turn");
    assertThat(missed).allMatch(event -> seq(event) > after);
    LineClient third = connect().hello("seq").reconnect(ada, turn);
    assertThat(seq(third.expect("game.your_turn"))).isGreaterThan(turn);
    third.act("{'type': 'move', 'move': 8, 'seq': " + turn + "}");

    assertThat(
            connect().hello("seq").reconnect(ada, 0L).expect("game.match_started").text("resumed"))
        .isNull();
    LineClient ahead = connect().hello("seq").reconnect(ada, turn + 50_000);
    assertThat(ahead.expect("game.match_started").text("resumed")).isEqualTo("true");
  }

  @Test
  void aSeqOfTheLastMatchHidesNothingOfTheNext() {
    LineClient ada = guest("seq");
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    ada.ok(ada.match() + " game.forfeit");
    long after = seq(ada.until("game.result"));
    bob.ok("lobby.ready");
    ada.ok("lobby.ready");
    bob.until("game.match_started");
    bob.act(move(4));
    assertThat(names(connect().hello("seq").reconnect(ada, after).drain()))
        .containsExactly("game.match_started", "game.action", "game.your_turn");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whenBothDropAndReturnEachKnowsThatTheOtherIsThere(boolean cleanly) {
    LineClient ada = guest();
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    ada.hangUp();
    bob.until("game.opponent_disconnected");
    if (cleanly) {
      bob.hangUp();
    } else {
      bob.close();
    }
    LineClient adaAgain = back(ada);
    assertThat(adaAgain.until("game.opponent_disconnected").text("player")).isEqualTo(bob.name());

    LineClient bobAgain = back(bob);
    assertThat(bobAgain.until("game.opponent_reconnected").text("player")).isEqualTo(ada.name());
    assertThat(adaAgain.until("game.opponent_reconnected").text("player")).isEqualTo(bob.name());
    assertThat(names(bobAgain.drain())).isEmpty();
    server().advance(TIMEOUT);
    adaAgain.act(move(4));
  }

  @Test
  void aResultThatCameMeanwhileIsToldOnce() {
    LineClient ada = guest();
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    bob.hangUp();
    ada.ok(ada.match() + " game.forfeit");
    LineClient again = back(bob);
    again.expect("game.result", "{'result': 'WIN', 'reason': 'forfeit'}");
    again.hangUp();
    assertThat(back(bob).drain()).isEmpty();

    LineClient unsure = back(bob);
    assertThat(names(unsure.drain())).containsExactly("game.match_started", "game.result");
    unsure.ok("lobby.leave");
    assertThat(back(bob).drain()).isEmpty();
  }

  @Test
  void whoeverStaysAwayLosesAndTheSessionExpires() {
    LineClient ada = guest();
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    bob.hangUp();
    server().advance(TIMEOUT);
    expectResult(ada, "WIN", "disconnect");
    assertThat(tryToReturn(bob)).isEqualTo("SESSION_EXPIRED");
    server().time().freeze(Duration.ofHours(23));
    assertThat(tryToReturn(bob)).isEqualTo("SESSION_EXPIRED");
    server().time().freeze(Duration.ofHours(1));
    assertThat(tryToReturn(bob)).isEqualTo("AUTH_FAILED");
    server().advance(Duration.ofSeconds(1));
  }

  @Test
  void theTurnLimitRunsWhileTheMoverIsAway() {
    LineClient ada = guest();
    LineClient bob = guest();
    start("connect4", ada, bob);
    ada.hangUp();
    server().advance(Duration.ofSeconds(20));
    expectResult(bob, "WIN", "timeout");
    back(ada).expect("game.result", "{'result': 'LOSS', 'reason': 'timeout'}");
  }

  @Test
  void atAnEventTableOnlyTheClockRuns() {
    List<Accounts.Issued> members = List.of(account(), account());
    LineClient ada = connect().hello().loginToAccount(members.get(0).token());
    LineClient bob = connect().hello().loginToAccount(members.get(1).token());
    List<Player> seats = members.stream().map(member -> member.account().player()).toList();
    Play.open(
        server(),
        Plan.of("tic-tac-toe", seats, TimeControl.perMove(Duration.ofSeconds(90)))
            .as(Plan.Kind.TOURNAMENT, unique("cup") + "/1/0/0", "Final"));
    ada.until("game.your_turn");
    ada.hangUp();
    assertThat(bob.until("game.opponent_disconnected").text("timeout")).isEqualTo("90");
    server().advance(Duration.ofSeconds(89));
    assertThat(bob.drain()).isEmpty();
    server().advance(Duration.ofSeconds(1));
    expectResult(bob, "WIN", "timeout");
    expectResult(back(ada), "LOSS", "timeout");
  }

  @Test
  void beingAwayCostsOneMatchOfASeriesAtATime() {
    HttpSeat seat = HttpSeat.create(server().http(), "{'game': 'tic-tac-toe', 'best_of': 3}");
    LineClient ada = guest("seq");
    ada.ok("lobby.join {'token': '" + seat.token() + "'}");
    TestTable table = server().table(Ids.parseTable(seat.table()));
    ada.hangUp();
    server().advance(TIMEOUT);
    Play.outcome(table);
    server().advance(Series.PAUSE);
    Play.until(table, match -> match.isLive() && match.questionOf(1).isPresent());

    LineClient again = back(ada, "seq");
    expectResult(again, "LOSS", "disconnect");
    long after = seq(again.expect("game.match_started"));
    assertThat(names(connect().hello("seq").reconnect(ada, after).drain()))
        .containsExactly("game.action", "game.your_turn");
  }

  @Test
  void aPlayerWhoWasPutOutWhileAwayHearsNothingOfWhatFollowed() {
    LineClient ada = guest();
    LineClient bob = guest();
    LineClient cy = guest();
    start("liars-dice", ada, bob, cy);
    ada.ok(ada.match() + " game.forfeit");
    bob.act("{'type': 'bid', 'count': 1, 'face': 1}");
    assertThat(names(back(ada).drain()))
        .containsExactly("game.match_started", "game.update", "game.result");
  }
}
