package parlor.door.line.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.account.Accounts;
import parlor.door.line.SharedServerRig;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.net.limits.RequestBudget;
import parlor.testing.BotClient;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.Transport;

@ParameterizedClass
@EnumSource(Transport.class)
class SessionTest extends SharedServerRig {
  SessionTest(Transport transport) {
    super(transport);
  }

  @Test
  void helloAndLoginComeFirst() {
    LineClient client = connect();
    client.ok("session.ping");
    assertThat(client.ok("session.help").path("commands").findValuesAsText("example"))
        .contains("REQ 1 lobby.ready", "REQ 1 m42 game.forfeit");
    assertThat(client.refused("HELLO_REQUIRED", "session.login {'player': 'x'}"))
        .contains("REQ 1 session.hello");
    client.refused("HELLO_REQUIRED", "lobby.ready");
    client.refused("BAD_REQUEST", "session.hello");
    assertThat(client.refused("BAD_REQUEST", "session.hello {'version': 1, 'features': ['txet']}"))
        .contains("Did you mean \"text\"");
    client.send("REQ h session.hello {\"version\": 1}");
    assertThat(client.line()).isEqualTo("RES h OK");
    for (String command : List.of("lobby.list", "lobby.ready", "m1 game.forfeit")) {
      assertThat(client.refused("AUTH_FAILED", command)).contains("REQ 1 session.login");
    }
    client.login(unique("first"));
    assertThat(client.token()).hasSize(32);
    assertThat(client.refused("AUTH_FAILED", "session.login {'player': 'other'}"))
        .contains("already");
  }

  @Test
  void anotherVersionIsFatal() {
    LineClient client = connect();
    client.send("REQ 1 session.hello {\"version\": 2}", "REQ 2 session.ping");
    assertThat(client.answer().error()).isEqualTo("FATAL VERSION_MISMATCH");
    client.expectEnd();
  }

  @Test
  void namesWorkInAnyScript() {
    for (String name : List.of("Žofie Ø.", "张伟", "अर्जुन", "محمد", "𐐀𐐨")) {
      LineClient ada = connect().hello().login("  " + name + " ");
      LineClient bob = guest();
      start("tic-tac-toe", ada, bob);
      assertThat(bob.transcript()).anyMatch(line -> line.contains("\"opponent\": \"" + name + '"'));
      ada.ok(ada.match() + " game.forfeit");
      ada.ok("session.logout");
    }
    String number = unique("");
    assertThat(connect().hello().login("Rene\u0301" + number).name()).isEqualTo("René" + number);
  }

  @Test
  void aNameThatIsMalformedOrTakenIsRefusedWithItsCause() {
    LineClient holder = guest();
    LineClient client = connect().hello();
    Map.of(
            "''",
            "1 to 40",
            "'" + "x".repeat(41) + "'",
            "1 to 40",
            "'house/greedy'",
            "U+002F",
            "'a\\u001b[2J'",
            "U+001B",
            "'a\\nb'",
            "U+000A",
            "7",
            "text in quotes",
            "null",
            "is missing",
            "'" + holder.name().toUpperCase(Locale.ROOT) + "'",
            "in use",
            "'" + account().account().name() + "'",
            "account")
        .forEach(
            (name, cause) ->
                assertThat(client.refused("AUTH_FAILED", "session.login {'player': " + name + "}"))
                    .contains(cause));
  }

  @Test
  void aDroppedGuestKeepsItsNameOnlyInAMatch() {
    LineClient idle = guest();
    idle.hangUp();
    connect().hello().login(idle.name());
    connect()
        .hello()
        .refused("SESSION_EXPIRED", "session.reconnect {'session_token': '" + idle.token() + "'}");

    LineClient player = guest();
    start("tic-tac-toe", player, guest());
    player.hangUp();
    connect().hello().refused("AUTH_FAILED", "session.login {'player': '" + player.name() + "'}");
  }

  @Test
  void logoutClosesAndEndsTheSessionButNotInAMatch() {
    LineClient ada = guest();
    start("tic-tac-toe", ada, guest());
    assertThat(ada.refused("IN_MATCH", "session.logout")).contains(ada.match() + " game.forfeit");
    ada.ok(ada.match() + " game.forfeit");
    ada.ok("session.logout");
    ada.expectEnd();
    connect()
        .hello()
        .refused("AUTH_FAILED", "session.reconnect {'session_token': '" + ada.token() + "'}");
  }

  @Test
  void loggingInToAnAccountAgainTakesOverItsSession() {
    String name = unique("member");
    String token =
        server()
            .http()
            .post("/api/accounts", null, "{\"name\": \"" + name + "\"}")
            .expect(201)
            .path("token")
            .asText();
    LineClient first = connect().hello();
    first.refused("AUTH_FAILED", "session.login {'account_token': 'wrong'}");
    assertThat(first.loginToAccount(token).name()).isEqualTo(name);
    LineClient bob = guest();
    start("tic-tac-toe", first, bob);

    LineClient second = connect().hello().loginToAccount(token);
    expectClose(first, "replaced");
    assertThat(second.expect("game.match_started").text("resumed")).isEqualTo("true");
    second.act(move(4));
    bob.expect("game.action");
    connect()
        .hello()
        .refused("AUTH_FAILED", "session.reconnect {'session_token': '" + first.token() + "'}");
  }

  @Test
  void anAccountFindsTheMatchesThatBeganWithoutIt() {
    Accounts.Issued member = account();
    Play.open(
        server(),
        Plan.of(
            "connect4",
            List.of(member.account().player(), Player.house("random")),
            TimeControl.NONE));
    assertThat(names(connect().hello().loginToAccount(member.token()).drain()))
        .containsExactly("game.match_started", "game.your_turn");
  }

  @Test
  void aBotsSeatAtTheBotApiIsNotItsSessions() {
    BotClient bot = BotClient.anonymous(server().http(), "connect4");
    LineClient client = connect().hello().loginToAccount(bot.token());
    assertThat(client.name()).isEqualTo(bot.player());
    String game = bot.start("house/random", "'game':'connect4'");
    client.refused("UNKNOWN_SUBJECT", game + " game.forfeit");
    assertThat(client.drain()).isEmpty();
  }

  @Test
  void aNewAccountTokenEndsTheOldOnesSession() {
    Accounts.Issued member = account();
    LineClient client = connect().hello().loginToAccount(member.token());
    client.hangUp();
    server().services().accounts().reissue(member.account().id()).join();
    connect()
        .hello()
        .refused("AUTH_FAILED", "session.reconnect {'session_token': '" + client.token() + "'}");
  }

  @Test
  void aConnectionThatNeverLogsInIsClosed() {
    LineClient silent = connect().hello();
    LineClient member = guest();
    for (int minutes = 0; minutes < 5; minutes++) {
      silent.ok("session.ping");
      member.ok("session.ping");
      server().advance(Duration.ofMinutes(1));
    }
    expectClose(silent, "login_timeout");
    member.ok("session.ping");
  }

  @Test
  void guessingTokensIsCutOff() {
    LineClient client = connect().hello();
    for (int guess = 0; guess <= 30; guess++) {
      client.refused("AUTH_FAILED", "session.reconnect {'session_token': '" + guess + "'}");
    }
    expectClose(client, "rate_limited");
  }

  @Test
  void aFloodOfRefusedMovesIsCutOff() {
    LineClient client = guest();
    String[] batch = new String[100];
    Arrays.fill(batch, "REQ 1 m0 game.action");
    for (int sent = 0; sent < RequestBudget.REFUSED_MOVES; sent += batch.length) {
      client.send(batch);
      for (int answers = 0; answers < batch.length; answers++) {
        assertThat(client.answer().error()).isEqualTo("UNKNOWN_SUBJECT");
      }
    }
    client.refused("UNKNOWN_SUBJECT", "m0 game.action");
    expectClose(client, "rate_limited");
  }

  @Test
  void logoutNeedsNoLogin() {
    LineClient client = connect().hello();
    client.ok("session.logout");
    client.expectEnd();
  }

  @Test
  void aGuestCannotLookLikeOneWhoIsConnected() {
    String number = unique("");
    connect().hello().login("Ada" + number);
    assertThat(
            connect()
                .hello()
                .refused("AUTH_FAILED", "session.login {'player': '\u0410da" + number + "'}"))
        .contains("looks like one");
  }
}
