package parlor.door.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.testing.Http;
import parlor.testing.LineClient;
import parlor.testing.Needs;
import parlor.testing.Transport;

/** What only a telnet connection meets. */
class TelnetTest extends SharedServerRig {
  TelnetTest() {
    super(Transport.TELNET);
  }

  private static byte[] hex(String bytes) {
    return HexFormat.ofDelimiter(" ").parseHex(bytes);
  }

  @Test
  void negotiationIsConsumedAndItsOptionsAreRefused() throws IOException {
    LineClient client = connect();
    client.socket().write(hex("ff fb 1f ff fb 18 ff fd 01 ff fe 03"));
    client.ok("session.ping");
    assertThat(client.socket().negotiation()).isEqualTo(hex("ff fe 1f ff fe 18 ff fc 01"));

    String typed = "REQ 2 sess\377\372\030\0xterm\r\n\377\377\003\377\360ion.pingx\377\367\r";
    for (byte next : typed.getBytes(ISO_8859_1)) {
      client.socket().write(new byte[] {next});
    }
    assertThat(client.line()).isEqualTo("RES 2 OK");
  }

  @ParameterizedTest
  @ValueSource(strings = {"03", "04", "ff f4 ff fd 06"})
  void controlCAndControlDHangUp(String keys) throws IOException {
    LineClient client = connect();
    client.socket().write("REQ 1 session.ping".getBytes(UTF_8));
    client.socket().write(hex(keys));
    assertThat(client.line()).isNull();
  }

  @Test
  void someoneWhoTypesNothingGetsOneHintThatWorks() throws IOException {
    LineClient typing = connect();
    LineClient waiting = connect();
    typing.ok("session.ping");
    waiting.socket().write(hex("ff fb 1f 0d 0a"));
    // The server has accepted both once a later connection is served on each of its threads.
    IntStream.range(0, 8).forEach(n -> connect().ok("session.ping"));
    server().advance(Duration.ofSeconds(2));
    String hint = waiting.line();
    assertThat(hint).startsWith("# ").hasSizeLessThan(80);
    server().advance(Duration.ofSeconds(10));
    waiting.send(hint.substring(hint.indexOf("name Ada")));
    assertThat(waiting.line()).isEqualTo("Hello, Ada.");
    typing.ok("session.ping");
    assertThat(typing.transcript()).hasSize(2);
  }

  @Test
  void theEndOfInputCompletesTheLastLineAndEveryRequestIsAnswered() throws IOException {
    LineClient client = connect();
    String script =
        """
        REQ 1 session.hello {"version": 1}
        REQ 2 session.login {"player": "netcat"}
        REQ 3 lobby.play {"game": "connect4"}""";
    client.socket().write(script.getBytes(UTF_8));
    client.socket().shutdownOutput();
    client.answer();
    String token = client.answer().data().path("session_token").asText();
    assertThat(client.answer().id()).isEqualTo("3");
    client.until("game.your_turn");
    client.expectEnd();

    LineClient again = connect().hello();
    again.ok("session.reconnect {'session_token': '" + token + "'}");
    again.until("game.your_turn");
  }

  @Test
  void areYouThereIsAnsweredInTheMiddleOfALine() throws IOException {
    LineClient client = connect();
    client.socket().write("REQ 1 session.\377\366".getBytes(ISO_8859_1));
    assertThat(client.line()).isEqualTo("# Parlor is here.");
    client.socket().write("ping\r\n".getBytes(UTF_8));
    assertThat(client.line()).isEqualTo("RES 1 OK");
  }

  @Test
  void aKeyThatIsSplitAcrossPacketsSpoilsNoLine() throws IOException {
    LineClient client = connect();
    for (byte next : "ru\033[1;5Dles\033\377\361[A cö\177onnect4\r".getBytes(ISO_8859_1)) {
      client.socket().write(new byte[] {next});
    }
    assertThat(client.line()).isEqualTo("Connect-4");
  }

  /** {@code script} gives the client a terminal, whose line editing comes before the server's. */
  @Test
  void aFirstGameWorksInTheRealClient() throws IOException {
    String telnet = Needs.program("telnet") + " 127.0.0.1 " + server().telnetPort();
    Process client =
        new ProcessBuilder(Needs.program("script").toString(), "-qfc", telnet, "/dev/null").start();
    // A read of its output cannot time out, so a test that fails ends it.
    CompletableFuture.delayedExecutor(Http.PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .execute(client::destroyForcibly);
    try (BufferedReader screen = client.inputReader(UTF_8);
        BufferedWriter keys = client.outputWriter(UTF_8)) {
      String[][] steps = {
        {"", "Escape character"},
        {"name Zoë\033[A\033OP\r", "Hello, Zoë."},
        {"play chess\025play tic tac tox\177e\r", "Type the number of a cell"},
        {"\033[D4\033[3~\r", "Zoë puts X on cell 4."},
        {"quit\r", "Connection closed"}
      };
      for (String[] step : steps) {
        keys.write(step[0]);
        keys.flush();
        assertThat(screen.lines().anyMatch(line -> line.contains(step[1]))).as(step[1]).isTrue();
      }
    } finally {
      client.destroyForcibly();
    }
  }
}
