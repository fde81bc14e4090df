package parlor.door.line;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import parlor.account.Accounts;
import parlor.base.Json;
import parlor.testing.LineClient;
import parlor.testing.TestServer;
import parlor.testing.Transport;
import parlor.testing.Typist;

/** A server for a test class, and clients on the transport that the class is run with. */
public abstract class LineRig {
  private static final AtomicInteger NAMES = new AtomicInteger();

  final Transport transport;
  private final List<LineClient> clients = new ArrayList<>();

  LineRig(Transport transport) {
    this.transport = transport;
  }

  abstract TestServer server();

  @AfterEach
  void closeClients() {
    clients.forEach(LineClient::close);
  }

  /** A name that no other test uses. */
  public static String unique(String stem) {
    return stem + NAMES.incrementAndGet();
  }

  public static String move(Object move) {
    return "{'type': 'move', 'move': " + move + "}";
  }

  public static List<String> names(List<LineClient.Evt> events) {
    return events.stream().map(LineClient.Evt::name).toList();
  }

  public LineClient keep(LineClient client) {
    clients.add(client);
    return client;
  }

  public LineClient connect() {
    return keep(transport.connect(server()));
  }

  public Typist typist() {
    return new Typist(connect());
  }

  public LineClient guest(String... features) {
    return connect().hello(features).login(unique("guest"));
  }

  /** A new connection that has taken up this client's session. */
  public LineClient back(LineClient old, String... features) {
    return connect().hello(features).reconnect(old, null);
  }

  public Accounts.Issued account() {
    return server().signUp(unique("member"));
  }

  /** Makes these clients ready, in this order, in a room of their own or in the public lobby. */
  public static void meet(String game, String room, LineClient... players) {
    for (LineClient player : players) {
      player.ok("lobby.subscribe " + Json.object().put("game", game).put("room", room));
      player.ok("lobby.ready");
    }
  }

  /** Starts a private match, and reads each client up to its {@code game.match_started}. */
  public void start(String game, LineClient... players) {
    meet(game, unique("room"), players);
    if (players.length > 2) {
      server().advance(Duration.ofSeconds(10));
    }
    for (LineClient player : players) {
      player.until("game.match_started");
    }
  }

  /** Plays moves in turn, and reads both clients up to the last of them. */
  public static void play(LineClient first, LineClient second, Object... moves) {
    for (int turn = 0; turn < moves.length; turn++) {
      (turn % 2 == 0 ? first : second).act(move(moves[turn]));
      first.until("game.action");
      second.until("game.action");
    }
  }

  public static void expectResult(LineClient client, String result, String reason) {
    LineClient.Evt ended = client.until("game.result");
    assertThat(List.of(ended.text("result"), ended.text("reason"))).containsExactly(result, reason);
  }

  public static void expectClose(LineClient client, String reason) {
    assertThat((JsonNode) client.until("session.error").data())
        .isEqualTo(Json.object().put("reason", reason));
    client.expectEnd();
  }
}
