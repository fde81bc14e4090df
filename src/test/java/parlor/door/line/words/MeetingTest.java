package parlor.door.line.words;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.door.line.SharedServerRig;
import parlor.match.Series;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Transport;
import parlor.testing.Typist;

/** People find each other in plain words. */
class MeetingTest extends SharedServerRig {
  private final String adaName = unique("Ada L");
  private final String bobName = unique("Bob");
  private Typist ada;
  private Typist bob;

  MeetingTest() {
    super(Transport.TELNET);
  }

  @BeforeEach
  void arrive() {
    ada = typist().named(adaName);
    bob = typist().named(bobName);
  }

  private void meet(String game) {
    String room = unique("room");
    ada.says("wait " + game + " in " + room.toUpperCase(Locale.ROOT), "Waiting for 1 more player.");
    bob.says("wait " + game + " in " + room, "Waiting for " + adaName);
    ada.until("such as");
  }

  @Test
  void twoWaitPlayAreWatchedAndPlayAgain() {
    ada.says("wait tictactoe", "Waiting for 1 more player.");
    assertThat(bob.says("who", "Someone waits"))
        .containsPattern(adaName + " +waiting for tic-tac-toe");
    ada.says("leave", "You have stopped waiting.");
    ada.says("wait tictactoe", "Waiting for 1 more player.");
    bob.says("wait tic tac toe", "Waiting for " + adaName);
    bob.says("4", "It is not your turn");
    Typist eve = typist();
    eve.says("watch", adaName + ", " + bobName);
    eve.says("watch " + bobName.toUpperCase(Locale.ROOT), " 3 | 4 | 5");
    ada.says("4", "Waiting for " + bobName);
    eve.until(" 3 | X | 5");
    eve.says("leave", "You have stopped watching.");
    String link =
        bob.client().transcript().stream()
            .filter(line -> line.contains("/tables/"))
            .findFirst()
            .orElseThrow();
    eve.says("watch " + link.substring(link.indexOf("http")), " 3 | X | 5");
    ada.says("undo", "only against house bots");
    bob.says("resign", "type: rematch");
    ada.until("You win by forfeit.");
    bob.says("rematch", "Waiting for " + adaName + " to accept.");
    ada.until(bobName + " offers a rematch of Tic-tac-toe.");
    ada.says("rematch", "Waiting for " + bobName + " to put X");
    bob.until("Your turn");
  }

  @Test
  void aChallengeIsAcceptedDeclinedWithdrawnOrLapses() {
    String challenge = "play connect 4 " + bobName;
    ada.says("play connect4 " + adaName, "You cannot challenge yourself.");
    ada.says("play liars dice " + bobName, "needs more than two");
    ada.says(challenge, "Waiting for " + bobName + " to accept.");
    bob.until(adaName + " challenges you to Connect-4, with 20 s a turn.");
    ada.says("leave", "Your challenge to " + bobName + " is withdrawn.");
    bob.until(adaName + "'s challenge is withdrawn.");
    bob.says("accept", "No challenge or rematch waits");
    ada.says(challenge, "to accept.");
    server().advance(Duration.ofSeconds(610));
    ada.until("has lapsed.");
    bob.until("has lapsed.");
    ada.says(challenge, "to accept.");
    String eveName = unique("Eve");
    Typist eve = typist().named(eveName);
    eve.says("play chess " + bobName, "to accept.");
    bob.says("accept", "one of these names: " + adaName + ", " + eveName);
    bob.says("decline " + eveName, "declined.");
    eve.until("Your challenge to " + bobName + " is declined.");
    bob.says("accept", "Others can watch");
    ada.until("Others can watch");
  }

  @Test
  void nobodyIsSeatedByAChallengeOnceTheyPlayOrHaveGone() {
    ada.says("play connect4 " + bobName, "to accept.");
    ada.says("play tictactoe", "such as");
    bob.until("challenge is withdrawn.");
    ada.says("resign", "You lose");
    ada.says("play connect4 " + bobName, "to accept.");
    ada.hangUp();
    bob.until("challenge is withdrawn.");
    bob.says("play connect4 " + adaName, "Nobody called");
  }

  @Test
  void aChallengeFromThePageIsToldOnArrivalAndThePageSeesOneFromHere() {
    Accounts.Issued eve = account();
    Accounts.Issued max = account();
    String body = "{\"game\": \"connect4\", \"opponent\": \"%s\"}".formatted(max.account().name());
    server().http().post("/api/challenges", eve.token(), body).expect(200);
    Typist late =
        new Typist(keep(LineClient.webSocket(server().httpPort(), "/ws?token=" + max.token())));
    late.says("board", eve.account().name() + " challenges you to Connect-4");
    late.says("accept", "Others can watch");
    assertThat(ada.says("who", "To challenge")).containsPattern(eve.account().name() + " +playing");
    ada.says("play chess " + eve.account().name(), "to accept.");
    assertThat(server().http().get("/api/activity", eve.token()).text()).contains(adaName);
  }

  @Test
  void aProgramIsToldOfNoOfferButCanAskForThem() {
    LineClient program = guest("text");
    program.drain();
    ada.says("play tictactoe " + program.name(), "may not see it");
    int lines = program.transcript().size();
    program.drain();
    assertThat(program.transcript()).hasSize(lines + 2);
    JsonNode offer = program.ok("lobby.offers").at("/offers/0");
    assertThat(offer.path("from").asText()).isEqualTo(adaName);
    program.ok("lobby.accept {'id': " + offer.path("id") + "}");
    assertThat(program.until("game.match_started").text("opponent")).isEqualTo(adaName);
  }

  @Test
  void aSeatIsTakenByLinkOrTokenAndAWaitingTableIsLeft() {
    String two = "{'game': 'tic-tac-toe', 'seats': ['open', 'open']}";
    HttpSeat host = HttpSeat.create(server().http(), two);
    bob.says("join " + host.token(), "To call it off, type: leave");
    ada.says(
        "join <" + server().url() + "/join/" + host.reply().at("/invites/1").asText() + "/>",
        "Waiting for");
    bob.until("Your turn");
    Typist eve = typist();
    eve.says("join " + HttpSeat.create(server().http(), two).token(), "To call it off");
    eve.says("leave", "The table of Tic-tac-toe has closed before it began.");
  }

  @Test
  void aTournamentIsEnteredByItsCodeAndToldInSentences() {
    Cup cup = Cup.create(server(), "'games_per_pairing': 1, 'invite_only': true");
    ada.says("join " + cup.code().toLowerCase(Locale.ROOT), "You are entered.");
    bob.says("join " + server().url() + "/tournaments?code=" + cup.code(), "You are entered.");
    bob.says("play connect4", "type: leave tournament");
    bob.says("leave", "type: leave tournament");
    bob.says("leave tournament", "You have left");
    bob.says("join " + cup.code(), "You are entered.");
    cup.order("start");
    ada.until("Round 1 of 1: you play " + bobName);
    bob.until("Others can watch");
    bob.says("resign", adaName + " wins.");
    ada.until("Cup is finished.");
    bob.says("standings", adaName + " wins.");
  }

  @Test
  void aMoveThatWasBegunForALostMatchIsNotPlayedInTheNext() {
    HttpSeat host =
        HttpSeat.create(
            server().http(), "{'game': 'connect4', 'seats': ['open', 'open'], 'best_of': 3}");
    ada.says("join " + host.reply().at("/invites/1").asText(), "Waiting for");
    host.move(0);
    ada.until("Your turn (20 s)");
    server().advance(Duration.ofSeconds(20));
    ada.until("You lose on time.");
    assertThat(ada.until("in a moment")).containsPattern("series stands: .* 1, " + adaName + " 0");
    server().advance(Series.PAUSE);
    ada.until("such as");
    ada.says("6", "was not played");
    ada.says("3", adaName + " drops a disc in column 3");
    assertThat(ada.client().transcript()).noneMatch(line -> line.contains("column 6"));
  }

  @Test
  void aDropAgainstAPersonStillLosesAndQuitSaysSo() {
    meet("tic-tac-toe");
    assertThat(ada.type("quit").rest()).contains("you may lose it if you are away for 60 s");
    bob.until(adaName + " has dropped");
    typist().says("name " + adaName, "type back and the code");
    server().advance(Duration.ofSeconds(60));
    bob.until("You win: a player did not come back.");
    typist().says(ada.returnLine(), "You were away too long");
  }

  @Test
  void aWaitWithAClockOnThePageIsListedAndTaken() {
    for (String[] clock :
        new String[][] {
          {"'clock': {'bank': 180, 'increment': 2}", "3+2", "180 s"},
          {"'clock': {'bank': 90}", "90s+0", "90 s"},
          {"'turn_limit': 45", "45s", "45 s"}
        }) {
      String body = ("{'game': 'connect4', " + clock[0] + "}").replace('\'', '"');
      String token = account().token();
      server().http().post("/api/lobby/wait", token, body).expect(200);
      ada.says("who", "type: wait connect4 " + clock[1]);
      ada.says("wait connect4 " + clock[1], "to drop");
      String table =
          server().http().get("/api/activity", token).json().at("/matches/0/table").asText();
      new HttpSeat(server().http(), table, 1, 0, token, null).move(0);
      ada.until("Your turn (" + clock[2] + ")");
      ada.says("resign", "type: rematch");
    }
  }

  @Test
  void aClockOrABoardThatCannotBeHadIsRefusedInWords() {
    for (String clock : List.of("0+0", "0s", "43201+0", "3+9999999")) {
      ada.says("wait connect4 " + clock, "A clock has from 1 second to 30 days");
    }
    ada.says("wait connect4 in attic 3+2", "Choose a room or a clock.");
    ada.says("leave", "You are not waiting");
    ada.says("play connect4", "Your turn");
    ada.says("board m999999", "You do not play in m999999.");
  }

  @Test
  void noRematchWaitsForAGuestWhoHasLeftAndARefusedOneEndsNoWait() {
    meet("tic-tac-toe");
    bob.says("resign", "type: rematch");
    ada.says("rematch", "to accept.");
    ada.says("rematch", "to accept.");
    bob.type("quit").rest();
    server().advance(Duration.ofSeconds(5));
    ada.until("has lapsed.");
    ada.says("wait chess in " + unique("room"), "Waiting for 1 more player.");
    ada.says("rematch", bobName + " has left.");
    ada.says("leave", "You have stopped waiting.");
  }

  @Test
  void ofSeveralMatchesTheBoardShownLastIsMeantAndTheOthersTurnIsTold() {
    String open = "{'game': '%s', 'seats': ['open', 'open'], 'turn_limit': 600}";
    HttpSeat first = HttpSeat.create(server().http(), open.formatted("connect4"));
    HttpSeat second = HttpSeat.create(server().http(), open.formatted("tic-tac-toe"));
    ada.says("join " + first.token(), "To call it off");
    ada.says("board", "Your table of Connect-4 waits for players.");
    ada.says("join " + second.reply().at("/invites/1").asText(), "Waiting for");
    bob.says("join " + first.reply().at("/invites/1").asText(), "Waiting for");
    ada.until("Type the number of a column");
    second.move(0);
    ada.until("It is your turn in your other match, of Connect-4.");
    server().advance(Duration.ofSeconds(3));
    ada.says("4", "It is your turn in your other match, of Connect-4.");
    ada.says("3", "It is not your turn in Tic-tac-toe, so nothing was played. It is your turn in");
    assertThat(ada.says("resign", "You lose by forfeit.")).contains("X | 1 | 2");
    ada.says("board", "Type the number of a column");
    ada.says("3", "drops a disc in column 3");
  }
}
