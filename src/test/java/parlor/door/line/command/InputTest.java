package parlor.door.line.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.door.line.SharedServerRig;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Metrics;
import parlor.testing.Play;
import parlor.testing.TestTable;
import parlor.testing.Transport;

/** Input as it really arrives, where it is the same on both transports. */
@ParameterizedClass
@EnumSource(Transport.class)
class InputTest extends SharedServerRig {
  InputTest(Transport transport) {
    super(transport);
  }

  @Test
  void whatPeopleTypeMeansTheCleanLine() throws IOException {
    LineClient client = connect();
    for (String typed :
        List.of(
            "REQ 7 session.ping\r\n",
            "REQ 7 session.ping\n",
            "REQ 7 session.ping\r\0",
            "REQ 7 session.ping\r",
            "\ufeffREQ 7 session.ping\n",
            "\n\r\n \t\n\ufeff\nREQ 7 session.ping\n",
            " \tREQ\t7  \t session.ping \t\n",
            "REQ 7 session.ping{}\n",
            "\b\bREQ 7 session.pinh\bg\n",
            "REQ 7 session.pié张😀\177\b\177ng\n",
            "nonsense\025REQ 7 session.ping\n",
            "REQ 7 wrong  \027session.ping\n",
            "REQ 7 wrong\033\177session.ping\n",
            "\033[A\033[BREQ 7\033OC\033OD session\033[H\033[F\033[3~.ping\033[1;5D\n",
            "\033OP\033[15~REQ\033[[A 7\033[23$ \033O2Qsession.ping\033\033[A\n",
            "REQ\033b 7 \033é\001\005\014session.ping\033\n",
            "\033REQ \0337 session.ping\n",
            "REQ \033[7 \033[session.ping\n",
            "\033[200~REQ 7 session.ping\033[201~\n",
            "#   REQ 7 session.ping\n")) {
      client.socket().send(typed.getBytes(UTF_8));
      assertThat(client.line()).as(typed).isEqualTo("RES 7 OK");
    }
    assertThat(client.drain()).isEmpty();
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrderAndBeforeTheirEvents() throws IOException {
    LineClient client = connect();
    List<String> requests =
        new ArrayList<>(
            List.of(
                "session.hello {\"version\": 1}",
                "session.login {\"player\": \"" + unique("piped") + "\"}",
                "lobby.play {\"game\": \"tic-tac-toe\"}"));
    while (requests.size() < 100) {
      requests.add(requests.size() % 2 == 0 ? "session.ping" : "m0 game.view");
    }
    String[] lines = new String[100];
    Arrays.setAll(lines, n -> "REQ " + n + " " + requests.get(n));
    client.send(lines);
    IntStream.range(0, 100).forEach(n -> assertThat(client.answer().id()).isEqualTo("" + n));
    assertThat(client.transcript().get(2)).isEqualTo("RES 2 OK");
    assertThat(client.transcript().get(3)).contains("game.match_started");

    client.socket().send((String.join("\n", lines) + "\n").getBytes(UTF_8));
    IntStream.range(0, 100).forEach(n -> assertThat(client.answer().id()).isEqualTo("" + n));
  }

  @Test
  void aWrongLineIsAnsweredWithItsCauseAndARightLine() {
    String[][] cases = {
      {"REQ 1 session.login {\"player\": ", "1 ERR BAD_REQUEST", "ends too early", "session.login"},
      {"REQ 1 session.login {player: ada}", "1 ERR BAD_REQUEST", "double quotes", "session.login"},
      {"REQ 1 session.login {“player”: “a”}", "1 ERR BAD_REQUEST", "curly", "session.login"},
      {"REQ 1 lobby.subscribe connect4", "1 ERR BAD_REQUEST", "JSON object", "lobby.subscribe"},
      {"REQ 1 m1 game.action [4]", "1 ERR BAD_REQUEST", "JSON object", "m42 game.action"},
      {"REQ lobby.ready", "- ERR BAD_REQUEST", "id is missing", "lobby.ready"},
      {"REQ session.hello {\"version\": 1}", "- ERR BAD_REQUEST", "id is missing", "session.hello"},
      {"REQ", "- ERR BAD_REQUEST", "id is missing", "session.help"},
      {"REQ 1", "1 ERR BAD_REQUEST", "command is missing", "session.help"},
      {"REQ 1 game.forfeit", "1 ERR BAD_REQUEST", "match id is missing", "m42 game.forfeit"},
      {"REQ m1 game.action {}", "m1 ERR BAD_REQUEST", "match id is missing", "m42 game.action"},
      {"req 1 session.ping", "1 ERR BAD_REQUEST", "capitals", "session.ping"},
      {"help", "- ERR BAD_REQUEST", "A request is REQ", "session.help"},
      {"lobby.ready", "- ERR BAD_REQUEST", "A request is REQ", "lobby.ready"},
      {"REQ " + "9".repeat(65) + " lobby.list", "- ERR BAD_REQUEST", "1 to 64", "lobby.list"},
      {"REQ \u009b2J lobby.list", "- ERR BAD_REQUEST", "control", "lobby.list"},
      {"REQ 1 Session.Hello", "1 ERR UNKNOWN_COMMAND", "Did you mean", "session.hello"},
      {"REQ 1 loby.subscibe", "1 ERR UNKNOWN_COMMAND", "Did you mean", "lobby.subscribe"},
      {"REQ 1 forfeit", "1 ERR UNKNOWN_COMMAND", "Did you mean", "m42 game.forfeit"},
      {"REQ 1 xyzzy", "1 ERR UNKNOWN_COMMAND", "no command", "session.help"},
    };
    LineClient client = guest();
    for (String[] wrong : cases) {
      client.send(wrong[0]);
      assertThat(client.line())
          .as(wrong[0])
          .startsWith("RES " + wrong[1] + " {")
          .contains(wrong[2], "Example: REQ 1 " + wrong[3]);
    }
    client.ok("session.ping");
  }

  @Test
  void bytesThatAreNotUtf8AreNamed() throws IOException {
    LineClient client = connect().hello();
    client.socket().send("REQ 5 session.login {\"player\": \"René\"}\n".getBytes(ISO_8859_1));
    assertThat(client.line())
        .startsWith("RES 5 ERR BAD_REQUEST")
        .contains("not UTF-8", "Example: REQ 1 session.login");
    client.ok("session.ping");
  }

  @ParameterizedTest
  @ValueSource(ints = {16 * 1024 + 1, 200_000})
  void aLineThatIsTooLongClosesTheConnection(int length) {
    LineClient client = connect();
    client.send("REQ 1 session.ping" + " ".repeat(16 * 1024 - 18), "x".repeat(length));
    assertThat(client.line()).isEqualTo("RES 1 OK");
    expectClose(client, "line_too_long");
  }

  @Test
  void anHttpRequestIsNotObeyed() {
    LineClient client = connect();
    client.send("POST / HTTP/1.1", "Host: example", "", "REQ 1 session.ping");
    assertThat(client.line()).isNull();
  }

  @Test
  void nothingThatAPlayerSendsActsOnAnothersTerminal() {
    String nasty = "\033[2J\r\n\177\u0085\u009b\u2028\u202e\udb40\udc01";
    String escaped = nasty.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
    HttpSeat other =
        HttpSeat.create(server().http(), "{'game': 'connect4', 'seats': ['open', 'open']}");
    LineClient ada = guest("text");
    ada.ok("lobby.join {'invite': " + other.reply().at("/invites/1") + "}");
    String action = "{'type': 'move', 'move': 1, '" + escaped + "': '" + escaped + "'}";
    other.act(action);
    assertThat(ada.until("game.action").text(nasty)).isEqualTo(nasty);
    ada.act(action);
    ada.refused("UNKNOWN_ACTION", ada.match() + " game.action {'type': '" + escaped + "'}");
    ada.drain();
    assertThat(ada.transcript()).allMatch(line -> line.matches("[ -~]*"));
  }

  @Test
  void aClientThatSendsAndDoesNotReadIsSlowedAndLosesNothing() {
    LineClient client = connect();
    String[] requests = new String[400];
    Arrays.setAll(requests, n -> "REQ " + n + " session.help");
    client.send(requests);
    guest().ok("session.ping");
    for (int n = 0; n < requests.length; n++) {
      assertThat(client.line()).startsWith("RES " + n + " OK");
    }
  }

  @Test
  void aSpectatorWhoStallsIsCutOffAndThePlayersGoOn() throws IOException {
    String admin = Files.readString(server().data().resolve("admin-token")).strip();
    DoubleSupplier cutOff =
        () -> Metrics.of(server().http(), admin).value("parlor_overflows_total");
    double before = cutOff.getAsDouble();
    LineClient stalled = guest("text");
    // It watches all of them first, since a stalled client's requests are not served.
    List<TestTable> tables = new ArrayList<>();
    while (tables.size() < 16) {
      TestTable table =
          Play.open(server(), Plan.of("battleship", Play.guests(2), TimeControl.NONE));
      stalled.ok(Ids.match(Play.match(table).id()) + " game.watch");
      tables.add(table);
    }
    // Each change is some twenty lines of text, so a few matches fill the socket and the outbox.
    for (TestTable table : tables) {
      while (!Play.match(table).isOver()) {
        Play.anyMove(table);
      }
      if (cutOff.getAsDouble() > before) {
        break;
      }
    }
    tables.forEach(TestTable::abort);
    expectCloseAfterAnswers(stalled);
  }

  private static void expectCloseAfterAnswers(LineClient client) {
    List<String> lines = Stream.generate(client::line).takeWhile(Objects::nonNull).toList();
    assertThat(lines).last().isEqualTo("EVT session.error {\"reason\": \"too_slow\"}");
  }
}
