package parlor.door.line.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.door.line.OwnServerRig;
import parlor.match.Player;
import parlor.testing.LineClient;
import parlor.testing.Transport;

class SessionShareTest extends OwnServerRig {
  SessionShareTest() {
    super(Transport.TELNET);
  }

  private LineClient from(String address) {
    return keep(LineClient.webSocket(server().httpPort(), "/ws", "X-Forwarded-For: " + address))
        .hello();
  }

  @Test
  void anAddressHasHalfOfTheSessionsAlsoAfterARestart() {
    serve("http.trusted-proxies=127.0.0.1");
    LineClient first = from("203.0.113.1").login("First");
    int share = LineSessions.MAX_SESSIONS / 2;
    Map<String, Login> rest = new HashMap<>();
    for (int made = 1; made < share; made++) {
      Player player = new Player("user:" + made, "p", Player.Kind.ACCOUNT, null, false);
      rest.put("hash" + made, new Login(player, null, null, 0, "203.0.113.1", List.of(), false));
    }
    server()
        .services()
        .store()
        .documents("line-sessions", Login.class)
        .write(rest, List.of())
        .join();
    server().restart(Duration.ZERO);

    String login = "session.login {'player': 'More'}";
    assertThat(from("203.0.113.1").refused("UNAVAILABLE", login))
        .contains("Your address has " + share);
    from("203.0.113.2").login("Other");
    from("203.0.113.1").reconnect(first, null).ok("session.logout");
    from("203.0.113.1").ok(login);
  }

  @Test
  void aSessionStoredWithNoAddressCountsAgainstNone() throws Exception {
    String row = "{\"player\":" + Json.tree(Player.guest("Ada")) + ",\"since\":5}";
    Login login = Json.MAPPER.readValue(row, Login.class);
    assertThat(login.address()).isEmpty();
    assertThat(login.results()).isEmpty();
  }
}
