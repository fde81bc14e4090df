package parlor.net.limits;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Limit;
import parlor.testing.LineClient;
import parlor.testing.Needs;
import parlor.testing.RawHttp;
import parlor.testing.TestServer;
import parlor.testing.Transport;

/** The limits on connections, each set low. The test's own address stands for a trusted proxy. */
class LimitsTest {
  private static final String ANN = "X-Forwarded-For: 203.0.113.1";
  private static final String BEN = "X-Forwarded-For: 203.0.113.2";
  private static final String CHUNKED =
      RawHttp.head("POST /api/accounts", "Transfer-Encoding: chunked") + "\r\n";

  @TempDir Path data;
  private final List<RawHttp> opened = new ArrayList<>();
  private TestServer server;

  private void start(String... settings) {
    server = new TestServer(data, settings);
  }

  @AfterEach
  void stop() throws IOException {
    for (RawHttp client : opened) {
      client.close();
    }
    server.close();
  }

  private RawHttp connect() throws IOException {
    opened.add(new RawHttp(server.httpPort()));
    return opened.get(opened.size() - 1);
  }

  private ConnectionLimits limits() {
    return server.services().network().limits();
  }

  private void awaitConnections(int count) {
    await().pollInterval(Duration.ofMillis(5)).until(limits()::connections, open -> open == count);
  }

  private static void assertLimited(RawHttp.Answer answer, String named) {
    assertThat(answer.status()).isEqualTo(429);
    assertThat(answer.headers())
        .containsKey("Retry-After")
        .containsEntry("Content-Type", "application/json");
    assertThat(answer.body()).contains(named);
  }

  @Test
  void aFullServerSaysSoAtEveryDoorAndStillAnswersItsOperator() throws IOException {
    start("limits.connections=3", "limits.connections-per-address=3", "admin.token=operator");
    RawHttp stream = connect();
    stream.get("/api/stream");
    LineClient telnet = Transport.TELNET.connect(server).hello();
    LineClient webSocket = Transport.WEBSOCKET.connect(server).hello();

    RawHttp late = connect();
    assertLimited(late.get("/api/games"), "limits.connections is 3");
    assertThat(late.rest()).isEmpty();
    assertLimited(connect().get("/ws"), "limits.connections");
    assertThat(connect().get("/bot/games").body()).startsWith("\"The server is full");
    LineClient refused = Transport.TELNET.connect(server);
    refused.expect("session.error", "{'reason': 'server_full'}");
    refused.expectEnd();
    RawHttp operator = connect();
    assertThat(operator.get("/metrics?token=operator").body())
        .contains("parlor_refusals_total{limit=\"connections\"} 4");
    assertThat(operator.rest()).isEmpty();

    stream.close();
    telnet.close();
    webSocket.close();
    awaitConnections(0);
    assertThat(connect().get("/api/games").status()).isEqualTo(200);
  }

  @Test
  void behindAProxyEachClientHasItsOwnShare() throws IOException {
    start("limits.connections-per-address=2", "http.trusted-proxies=127.0.0.1");
    connect().get("/api/stream", ANN);
    RawHttp pooled = connect();
    pooled.get("/version", ANN);
    assertLimited(connect().get("/version", ANN), "limits.connections-per-address is 2");
    assertThat(pooled.get("/version", BEN).status()).isEqualTo(200);
    assertThat(connect().get("/version", ANN).status()).isEqualTo(200);

    connect().get("/version", "X-Forwarded-For: 2001:db8::1");
    connect().get("/version", "X-Forwarded-For: 2001:db8::2");
    assertLimited(connect().get("/version", "X-Forwarded-For: 2001:db8::3"), "per-address");
    assertThat(connect().get("/version", "X-Forwarded-For: 2001:db8:0:1::1").status())
        .isEqualTo(200);
  }

  @Test
  void anyoneElsesForwardedAddressCountsForNothing() throws IOException {
    start("limits.connections-per-address=1");
    connect().get("/version", ANN);
    assertLimited(connect().get("/version", BEN), "limits.connections-per-address");
  }

  @Test
  void slowHeadersAndSlowBodiesAreCutOffButAStreamIsNot() throws IOException {
    start("http.request-timeout=300ms");
    RawHttp stream = connect();
    stream.get("/api/stream");
    for (RawHttp slow :
        List.of(
            connect().send(RawHttp.head("GET /version")),
            connect().send(RawHttp.head("POST /api/accounts", "Content-Length: 9") + "\r\n{"),
            connect().send(RawHttp.head("POST /nowhere", "Content-Length: 9") + "\r\n{"))) {
      assertThat(slow.rest()).doesNotContain(" 200 ");
    }
    awaitConnections(1);
    assertThat(limits().refusals(Limit.REQUEST_TIMEOUT)).isEqualTo(3);
  }

  @Test
  void halfARequestBehindAnotherIsCutOffButAnIdleConnectionIsNot() throws IOException {
    start("http.request-timeout=300ms");
    RawHttp idle = connect().send(RawHttp.request("POST /api/accounts", "{\"name\": \"Ida\"}"));
    assertThat(idle.answer().status()).isEqualTo(201);
    RawHttp slow = connect().send(RawHttp.request("GET /version", "") + "GET /ver");
    assertThat(slow.answer().status()).isEqualTo(200);
    assertThat(slow.rest()).isEmpty();
    assertThat(limits().refusals(Limit.REQUEST_TIMEOUT)).isEqualTo(1);
    assertThat(idle.get("/version").status()).isEqualTo(200);
  }

  @Test
  void whatIsTooLargeIsRefusedAndLittleMoreOfItIsRead() throws IOException {
    start();
    String chunk = "4000\r\n" + "x".repeat(0x4000) + "\r\n";
    for (RawHttp client :
        List.of(
            connect().send(CHUNKED + "ffffffff\r\n" + chunk.repeat(5)),
            connect()
                .send(
                    RawHttp.head("POST /api/accounts", "Content-Length: 1000000000")
                        + "\r\n"
                        + chunk),
            connect()
                .send(
                    RawHttp.head("POST /api/accounts", "Transfer-Encoding: chunked")
                        + "\r\n"
                        + chunk.repeat(20)))) {
      assertThat(client.answer().status()).isEqualTo(413);
      assertThat(client.rest()).isEmpty();
      assertThat(client.isCutOffWithin(16 << 20, chunk)).isTrue();
    }
    assertThat(
            connect()
                .send(RawHttp.head("POST /nowhere", "Transfer-Encoding: chunked") + "\r\n")
                .isCutOffWithin(16 << 20, chunk))
        .isTrue();
    assertThat(
            connect()
                .send(RawHttp.request("GET /version", "", "Padding: " + "x".repeat(17_000)))
                .rest())
        .doesNotContain(" 200 ");
    assertThat(
            connect()
                .send(RawHttp.request("POST /api/accounts", "[".repeat(60_000)))
                .answer()
                .body())
        .contains("32 levels");
  }

  @Test
  void chunkExtensionsAndTrailersAreBoundedButTheSmallestChunksPass() throws IOException {
    start();
    for (String begun : List.of("2;", "2\r\n{}\r\n0\r\nPadding: ")) {
      RawHttp client = connect().send(CHUNKED + begun);
      client.isCutOffWithin(1 << 20, "x".repeat(1_024));
      assertThat(client.rest()).isEmpty();
    }
    assertThat(limits().refusals(Limit.BODY)).isEqualTo(2);

    String account = "{\"name\": \"Ann\"}";
    String body = " ".repeat(64 * 1024 - account.length()) + account;
    RawHttp thrifty = connect().send(CHUNKED + body.replaceAll("(.)", "1\r\n$1\r\n") + "0\r\n\r\n");
    assertThat(thrifty.answer().status()).isEqualTo(201);
  }

  @Test
  void unfinishedTrailersCountAsTheMemoryThatTheyTake() throws IOException {
    start();
    String trailers =
        IntStream.range(0, 40_000).mapToObj(line -> line + ":\r\n").collect(joining());
    // Each line takes over 100 bytes once parsed, and an address may hold a sixteenth of the heap.
    for (long taken = 0; taken <= Runtime.getRuntime().maxMemory() / 16; taken += 4_000_000) {
      connect().isCutOffWithin(1, CHUNKED + "0\r\n" + trailers);
    }
    await().until(() -> limits().refusals(Limit.BUFFERS) > 0);
  }

  @Test
  void aClientThatPipelinesAndNeverReadsIsClosed() throws IOException {
    start("stream.write-timeout=200ms");
    connect().send(RawHttp.request("GET /openapi.json", "").repeat(200));
    await().until(() -> limits().refusals(Limit.WRITE_TIMEOUT) == 1);
    awaitConnections(0);
  }

  @Test
  void guessingTokensIsRefusedForTheRestOfTheMinute() throws IOException {
    start("http.trusted-proxies=127.0.0.1");
    RawHttp client = connect();
    for (int guess = 0; guess <= 600; guess++) {
      assertThat(client.get("/admin?token=" + guess, ANN).status()).isEqualTo(401);
    }
    RawHttp.Answer refused = client.get("/admin?token=next", ANN);
    assertLimited(refused, "600 failed logins");
    assertThat(refused.headers()).containsEntry("Retry-After", "60");
    assertThat(client.get("/version", BEN).status()).as("the proxy's next client").isEqualTo(200);
  }

  @Test
  void anUrgentByteStaysInItsTelnetCommand() throws IOException {
    start();
    try (RawHttp telnet = new RawHttp(server.telnetPort())) {
      telnet.send("REQ 1 session.\u00ff").socket().sendUrgentData(242);
      assertThat(telnet.send("ping\r\n").line()).isEqualTo("RES 1 OK");
    }
  }

  @Test
  void theSystemProbesASilentTelnetPeerWithinAMinute() throws IOException {
    start();
    Needs.require(Files.exists(Path.of("/proc/net/tcp6")), "only Linux shows a socket's timer");
    try (LineClient client = Transport.TELNET.connect(server).hello()) {
      client.ok("session.ping");
      Pattern keepAlive =
          Pattern.compile(":%04X \\S+ 01 \\S+ 02:(\\S+)".formatted(server.telnetPort()));
      Optional<String> hundredths =
          await()
              .until(
                  () ->
                      keepAlive
                          .matcher(
                              Files.readString(Path.of("/proc/net/tcp6"))
                                  + Files.readString(Path.of("/proc/net/tcp")))
                          .results()
                          .map(found -> found.group(1))
                          .findFirst(),
                  Optional::isPresent);
      assertThat(Long.parseLong(hundredths.orElseThrow(), 16)).isLessThanOrEqualTo(6_000);
    }
  }

  @Test
  void theManualNamesEveryLimit() throws IOException {
    start();
    assertThat(Files.readString(Path.of("docs", "operating.md")))
        .contains(
            Arrays.stream(Limit.values()).map(limit -> "| `" + limit.word() + "` |").toList());
  }
}
