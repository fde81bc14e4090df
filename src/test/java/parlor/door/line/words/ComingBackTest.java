package parlor.door.line.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import parlor.door.line.OwnServerRig;
import parlor.game.Reason;
import parlor.testing.Database;
import parlor.testing.Play;
import parlor.testing.TestTable;
import parlor.testing.Transport;
import parlor.testing.Typist;

/** Drops, restarts, codes and the time that a person is given. */
class ComingBackTest extends OwnServerRig {
  ComingBackTest() {
    super(Transport.TELNET);
  }

  @Test
  void aMatchAgainstTheHouseOutlastsADropAndARestartButNotADay() throws IOException {
    serve();
    Typist ada = typist().named("Ada");
    ada.type("play tic-tac-toe", "4").until("puts O");
    ada.hangUp();
    server().advance(Duration.ofMinutes(30));
    Typist again = typist();
    again.says("name Ada", "A match that was begun under this name still waits.");
    again.says("board", "You are in no match.");
    again.says(ada.returnLine().toLowerCase(Locale.ROOT).replace('-', ' '), "Welcome back, Ada.");
    assertThat(again.until("Your turn")).contains(" X ");

    server().restart(Duration.ofMinutes(5));
    assertThat(again.rest()).contains("The server stops", "Your match waits", ada.returnLine());
    server().advance(Duration.ofMinutes(30));
    Typist third = typist();
    assertThat(third.says(ada.returnLine(), "Your turn")).contains("Ada puts X on cell 4.");
    Typist fourth = typist();
    fourth.says(ada.returnLine(), "Your turn");
    assertThat(third.rest()).contains("You have come back on another connection");
    assertThat(fourth.type("quit").rest()).contains("Your match waits for you.");

    String code = ada.returnLine().substring("back ".length());
    assertThat(Database.contents(server().data()).contains(code)).isFalse();
    TestTable table = server().table(1);
    server().advance(Duration.ofHours(24));
    assertThat(Play.outcome(table).reason()).isEqualTo(Reason.ABORTED);
    server().advance(Duration.ofMinutes(2));
    typist().says(ada.returnLine(), "You were away too long");
    assertThat(server().services().play().liveCount()).isZero();
  }

  @Test
  void wrongCodesAreThrottledAcrossConnections() {
    serve();
    Typist ada = typist().named("Ada");
    for (int connection = 0; connection < 3; connection++) {
      Typist clumsy = typist();
      clumsy.type(Collections.nCopies(20, "back 0000-0000-0000").toArray(String[]::new));
      assertThat(clumsy.type("quit").rest()).doesNotContain("Too many");
    }
    Typist back = typist();
    back.says(ada.returnLine(), "Too many wrong codes.");
    connect()
        .hello()
        .refused("UNAVAILABLE", "session.reconnect {'session_token': '0000-0000-0001'}");
    server().advance(Duration.ofSeconds(1));
    back.says(ada.returnLine(), "Welcome back, Ada.");
  }

  @Test
  void aPersonHasAnHourToGiveANameAndThenAllTheTimeTheyLike() {
    serve();
    Typist slow = typist();
    Typist gone = typist();
    slow.says("help", "name Ada");
    gone.says("help", "name Ada");
    server().advance(Duration.ofMinutes(59));
    slow.named("Ada").says("play connect4", "such as");
    server().advance(Duration.ofHours(3));
    assertThat(gone.rest()).contains("no name in an hour");
    slow.says("3", "Ada drops a disc in column 3");
  }

  @Test
  void aServerForMembersTakesACodeAndShowsStrangersNothing() {
    serve("members.only=true");
    String token = server().member("Ada", "player", null).token();
    String code = signInCode(token);
    Typist ada = typist();
    for (String line : new String[] {"hi", "name Eve", "who", "watch", "games", "play connect4"}) {
      ada.says(line, "then type code and that code.");
    }
    ada.says("sign in " + code.toLowerCase(Locale.ROOT), "Hello, Ada.");
    ada.says("code " + signInCode(token), "You are signed in already.");
    ada.says("play connect4", "Your turn");
    typist().says("code " + code, "mistyped, used or expired");
  }

  private String signInCode(String token) {
    return server()
        .http()
        .post("/api/sign-in/links", token, null)
        .expect(201)
        .path("code")
        .asText();
  }
}
