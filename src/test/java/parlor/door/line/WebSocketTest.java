package parlor.door.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static parlor.testing.LineSocket.frame;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.account.Accounts;
import parlor.testing.Http;
import parlor.testing.LineClient;
import parlor.testing.LineSocket;
import parlor.testing.RawHttp;
import parlor.testing.Transport;

/** What only a WebSocket meets. */
class WebSocketTest extends SharedServerRig {
  WebSocketTest() {
    super(Transport.WEBSOCKET);
  }

  private LineClient open(String path, String... headers) {
    return keep(LineClient.webSocket(server().httpPort(), path, headers));
  }

  @Test
  void anAccountsTokenOnTheUpgradeMakesHelloLogIn() {
    Accounts.Issued member = account();
    LineClient first = open("/ws", "Authorization: Bearer " + member.token()).hello();
    assertThat(first.name()).isEqualTo(member.account().name());
    first.ok("lobby.play {'game': 'connect4'}");

    LineClient second = open("/ws?token=" + member.token()).hello();
    expectClose(first, "replaced");
    assertThat(second.token()).isNotEqualTo(first.token());
    second.reconnect(first, null);
    assertThat(names(second.drain())).containsExactly("game.match_started", "game.your_turn");
  }

  @Test
  void theUpgradeIsRefusedWithItsCause() {
    assertThatThrownBy(() -> open("/ws?token=wrong")).hasMessageContaining("401");
    assertThatThrownBy(() -> open("/ws", "Origin: https://elsewhere.example"))
        .hasMessageContaining("403");
    assertThat(server().http().get("/ws").expect(426).path("message").asText())
        .contains("WebSocket");
  }

  @Test
  void aFragmentedMessageIsOneLineWhereverItIsCut() throws IOException {
    LineClient client = connect();
    byte[] line = "REQ 张 session.ping".getBytes(UTF_8);
    for (int cut = 0; cut <= line.length; cut++) {
      ByteArrayOutputStream frames = new ByteArrayOutputStream();
      frames.writeBytes(frame(LineSocket.TEXT, false, Arrays.copyOf(line, cut)));
      frames.writeBytes(frame(cut == 3 ? LineSocket.PING : LineSocket.PONG, true, new byte[1]));
      frames.writeBytes(
          frame(LineSocket.CONTINUATION, true, Arrays.copyOfRange(line, cut, line.length)));
      frames.writeBytes(frame(LineSocket.TEXT, true, "REQ 2 session.ping".getBytes(UTF_8)));
      if (cut % 2 == 0) {
        client.socket().write(frames.toByteArray());
      } else {
        for (byte next : frames.toByteArray()) {
          client.socket().write(new byte[] {next});
        }
      }
      assertThat(List.of(client.line(), client.line())).containsExactly("RES 张 OK", "RES 2 OK");
    }
  }

  @Test
  void aMessageIsBoundedHoweverItIsFragmented() throws IOException {
    LineClient client = connect();
    byte[] blankLines = "\n".repeat(1024).getBytes(UTF_8);
    for (int fragment = 0; fragment <= 64; fragment++) {
      client
          .socket()
          .write(
              frame(fragment == 0 ? LineSocket.TEXT : LineSocket.CONTINUATION, false, blankLines));
    }
    expectClose(client, "line_too_long");
  }

  /** Frames in hex, each with a mask of zeros, and the code of the Close frame that answers. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          no mask,                        8101 41,                                  1002
          a reserved bit,                 c180 00000000,                            1002
          a reserved opcode,              8380 00000000,                            1002
          a reserved control opcode,      8b80 00000000,                            1002
          a continuation of nothing,      8080 00000000,                            1002
          a message inside a message,     0180 00000000 8180 00000000,              1002
          a ping in fragments,            0980 00000000,                            1002
          a ping of 126 bytes,            89fe 007e 00000000,                       1002
          a length with its top bit set,  81ff fffffffffffffff2 00000000,           1002
          the same in a continuation,     0180 00000000 80ff 8000000000000005,      1002
          Latin-1,                        8183 00000000 20e920,                     1007
          a surrogate,                    8183 00000000 eda080,                     1007
          a character that is too long,   8182 00000000 c0af,                       1007
          half a character at the end,    0181 00000000 e5 8081 00000000 bc,        1007
          a Close with half a code,       8881 00000000 03,                         1002
          a Close with a code not sent,   8882 00000000 03ed,                       1002
          a Close that is not UTF-8,      8883 00000000 03e8e5,                     1007
          a Close with no code,           8880 00000000,                            1000
          a Close with a code of its own, 8884 00000000 0fa0c3a9,                   4000
          """)
  void aCloseFrameAndEachBreachOfTheStandardAreAnswered(String what, String hex, int code)
      throws IOException {
    LineSocket socket = connect().socket();
    socket.write(HexFormat.of().parseHex(hex.replace(" ", "")));
    assertClosedWith(socket, code);
    assertThat(socket.nextFrame()).as(what).isNull();
  }

  private static void assertClosedWith(LineSocket socket, int code) throws IOException {
    LineSocket.Frame close = socket.nextFrame();
    assertThat(close.opcode()).isEqualTo(LineSocket.CLOSE);
    assertThat(ByteBuffer.wrap(close.payload()).getShort()).isEqualTo((short) code);
  }

  @Test
  void theServerWaitsForTheAnswerToItsCloseFrameButNotForLong() throws IOException {
    for (boolean answers : new boolean[] {true, false}) {
      LineClient client = connect();
      client.send("REQ 1 session.hello {\"version\": 0}");
      assertThat(client.line()).contains("VERSION_MISMATCH");
      assertClosedWith(client.socket(), 1000);
      if (answers) {
        client.socket().write(frame(LineSocket.CLOSE, true, new byte[0]));
      } else {
        server().advance(Duration.ofSeconds(2));
      }
      assertThat(client.socket().nextFrame()).isNull();
    }
  }

  @Test
  void aClientThatEndsItsInputStillGetsItsAnswers() throws IOException {
    LineClient client = connect();
    client.send(
        "REQ 1 session.hello {\"version\": 1}", "REQ 2 session.login {\"player\": \"Fin\"}");
    client.socket().shutdownOutput();
    assertThat(client.line()).startsWith("RES 1 OK");
    assertThat(client.line()).startsWith("RES 2 OK");
    assertClosedWith(client.socket(), 1000);
  }

  @Test
  void aCloseFrameThatMeetsAFullSocketIsAnswered() throws IOException {
    LineSocket socket = connect().socket();
    ByteArrayOutputStream oneRead = new ByteArrayOutputStream();
    for (int request = 0; request < 300; request++) {
      oneRead.writeBytes(frame(LineSocket.TEXT, true, "REQ 1 session.help".getBytes(UTF_8)));
    }
    oneRead.writeBytes(frame(LineSocket.CLOSE, true, new byte[0]));
    socket.write(oneRead.toByteArray());
    // Meanwhile the answers fill the socket.
    guest();
    LineSocket.Frame last = socket.nextFrame();
    while (last.opcode() == LineSocket.TEXT) {
      last = socket.nextFrame();
    }
    assertThat(last.opcode()).isEqualTo(LineSocket.CLOSE);
    assertThat(socket.nextFrame()).isNull();
  }

  @Test
  void aMessageThatBreaksOffIsNotObeyed() throws IOException {
    LineSocket socket = connect().socket();
    byte[] whole = frame(LineSocket.TEXT, true, "REQ 1 session.ping {}".getBytes(UTF_8));
    socket.write(Arrays.copyOf(whole, whole.length - 3));
    socket.shutdownOutput();
    assertClosedWith(socket, 1000);
  }

  @Test
  void threeHundredPingsAMinuteAreAnswered() throws IOException {
    LineSocket socket = connect().socket();
    for (int ping = 0; ping < 300; ping++) {
      socket.write(frame(LineSocket.PING, true, new byte[] {(byte) ping}));
      assertThat(socket.nextFrame().payload()).containsExactly((byte) ping);
    }
    socket.write(frame(LineSocket.PING, true, new byte[0]));
    assertClosedWith(socket, 1008);
  }

  /** The key and its answer are the standard's own example. */
  @Test
  void aFrameThatComesWithTheHandshakeIsServed() throws IOException {
    String handshake =
        RawHttp.request(
            "GET /ws",
            "",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
            "Sec-WebSocket-Version: 13");
    byte[] ping = frame(LineSocket.TEXT, true, "REQ 1 session.ping".getBytes(UTF_8));
    try (RawHttp client = new RawHttp(server().httpPort())) {
      assertThat(client.send(handshake + new String(ping, ISO_8859_1)).answer().headers())
          .containsEntry("Sec-WebSocket-Accept", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
      client.socket().shutdownOutput();
      assertThat(client.rest()).startsWith("\u0081\bRES 1 OK");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GET /ws HTTP/1.1, 'keep-alive, Upgrade', AAAAAAAAAAAAAAAAAAAAAA==, 101",
    "HEAD /ws HTTP/1.1, Upgrade, AAAAAAAAAAAAAAAAAAAAAA==, 426",
    "GET /ws HTTP/1.0, Upgrade, AAAAAAAAAAAAAAAAAAAAAA==, 426",
    "GET /ws HTTP/1.1, close, AAAAAAAAAAAAAAAAAAAAAA==, 426",
    "GET /ws HTTP/1.1, Upgrade, short, 426"
  })
  void onlyAWholeHandshakeIsUpgraded(String start, String connection, String key, String status)
      throws IOException {
    String request =
        String.join(
            "\r\n",
            start,
            "Host: localhost",
            "Upgrade: websocket",
            "Connection: " + connection,
            "Sec-WebSocket-Key: " + key,
            "Sec-WebSocket-Version: 13",
            "\r\n");
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server().httpPort())) {
      socket.setSoTimeout(10_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).endsWith(status);
    }
  }

  @Test
  void pingsAreAnsweredAndAPeerThatAnswersNoneIsDropped() throws IOException {
    LineClient ada = guest();
    LineClient silent = guest();
    start("tic-tac-toe", ada, silent);
    silent.socket().write(frame(LineSocket.PING, true, new byte[] {42}));
    assertThat(silent.socket().nextFrame().payload()).containsExactly(42);
    for (int pings = 0; pings < 4; pings++) {
      server().advance(Duration.ofSeconds(30));
      assertThat(silent.socket().nextFrame().opcode()).isEqualTo(LineSocket.PING);
      assertThat(names(ada.drain())).doesNotContain("game.opponent_disconnected");
    }
    server().advance(Duration.ofSeconds(30));
    ada.expect("game.opponent_disconnected");
  }

  @Test
  void aSocketThatAcceptsNothingIsClosed() {
    LineClient ada = guest();
    LineClient stalled = guest();
    start("tic-tac-toe", ada, stalled);
    stalled.send(Collections.nCopies(400, "REQ 1 session.help").toArray(String[]::new));
    await()
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              // No ping is sent to a socket that is backed up, so only the write timeout closes it.
              server().advance(Duration.ofSeconds(30));
              return names(ada.drain()).contains("game.opponent_disconnected");
            });
  }

  @Test
  void theJdksOwnClientIsServedAndClosesCleanly() {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    java.net.http.WebSocket socket =
        Http.CLIENT
            .newWebSocketBuilder()
            .buildAsync(
                URI.create("ws://127.0.0.1:" + server().httpPort() + "/ws"),
                new java.net.http.WebSocket.Listener() {
                  @Override
                  public CompletionStage<?> onText(
                      java.net.http.WebSocket from, CharSequence text, boolean last) {
                    heard.add(text.toString());
                    from.request(1);
                    return null;
                  }

                  @Override
                  public CompletionStage<?> onClose(
                      java.net.http.WebSocket from, int code, String reason) {
                    heard.add("closed " + code);
                    return null;
                  }
                })
            .join();
    socket.sendText("REQ 1 session.ping\nREQ 2 session.hello {\"version\": 0}", true);
    await().until(() -> heard.size() == 3);
    assertThat(heard).startsWith("RES 1 OK").endsWith("closed 1000");
  }
}
