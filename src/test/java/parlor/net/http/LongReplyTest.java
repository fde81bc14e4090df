package parlor.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.base.concurrent.BoundedPool;
import parlor.net.WithNetwork;
import parlor.net.json.JsonPieces;
import parlor.net.limits.ConnectionLimits;
import parlor.net.socket.Outbox;
import parlor.testing.Http;
import parlor.testing.HttpStream;
import parlor.testing.RawHttp;

/** A reply arrives whole, or is refused before its first byte. An address may hold 4 MB here. */
class LongReplyTest extends WithNetwork {
  private static final int MB = 1_000_000;
  private static final int ROWS = 100_000;
  private static final byte[] SHARED = new byte[3 * MB];

  private final BoundedPool pool = new BoundedPool("test", 1);

  private static Stream<ObjectNode> rows() {
    return IntStream.range(0, ROWS)
        .mapToObj(row -> Json.object().put("row", row).put("é", "x".repeat(80)));
  }

  @BeforeEach
  void addRoutes() {
    listen(new ConnectionLimits.Settings(100, 50, 8 * MB))
        .get(
            "/own/{mb}",
            request ->
                Reply.of(200, "text/plain", new byte[Integer.parseInt(request.path("mb")) * MB])
                    .now())
        .get("/shared", request -> Reply.of(200, "text/plain", SHARED).now())
        .get(
            "/stream",
            request ->
                Reply.stream(
                        "text/plain",
                        "close",
                        connection -> new Outbox(connection, 1, null, () -> {}))
                    .now())
        .get(
            "/rows",
            request ->
                pool.supply(
                    () -> {
                      ObjectNode tree =
                          Json.object()
                              .put("first", 1)
                              .set("none", JsonPieces.list(Stream.empty()));
                      tree.putArray("deep").add(0).addObject().set("rows", JsonPieces.list(rows()));
                      return Reply.jsonInPieces(tree, pool, tree, MB);
                    }));
  }

  @AfterEach
  void closePool() {
    pool.close();
  }

  private HttpStream stalled(String path, String client) throws IOException {
    return new HttpStream(network.httpPort(), path, client);
  }

  @Test
  void oneThatFindsNoRoomIsRefusedAndThoseUnderWayArriveWhole() throws IOException {
    RawHttp slow = connect().send(RawHttp.request("GET /own/3", "", ANN));
    await().until(() -> slow.socket().getInputStream().available() > 0);
    RawHttp next = connect();
    RawHttp.Answer refused = next.get("/own/3", ANN);
    assertThat(refused.status()).isEqualTo(503);
    assertThat(refused.headers()).containsKey("Retry-After");
    assertThat(refused.body()).contains("buffers");
    assertThat(connect().get("/own/2", BEN).body().length()).isEqualTo(2 * MB);
    assertThat(slow.answer().body().length()).isEqualTo(3 * MB);
    slow.get("/short", ANN);
    assertThat(next.get("/own/3", ANN).body().length()).isEqualTo(3 * MB);
  }

  @Test
  void oneThatCanNeverFitNamesTheCause() throws IOException {
    RawHttp.Answer refused = connect().get("/own/5", ANN);
    assertThat(refused.status()).isEqualTo(503);
    assertThat(refused.body()).contains("5000000 bytes", "-Xmx");
  }

  @Test
  void aBodyThatRepliesShareCountsOnce() throws IOException {
    List<RawHttp> crowd = new ArrayList<>();
    for (int reader = 0; reader < 8; reader++) {
      crowd.add(connect().send(RawHttp.request("GET /shared", "", ANN)));
    }
    for (RawHttp reader : crowd) {
      assertThat(reader.answer().body().length()).isEqualTo(SHARED.length);
    }
  }

  @Test
  void oneInPiecesMayBeLargerThanAllBuffers() {
    Http http = new Http("http://127.0.0.1:" + network.httpPort());
    ObjectNode whole = Json.object().put("first", 1).set("none", Json.array());
    whole.putArray("deep").add(0).addObject().putArray("rows").addAll(rows().toList());
    String expected = new String(Json.bytes(whole), UTF_8);
    assertThat(expected.length()).isGreaterThan(8 * MB);
    assertThat(http.get("/rows").text().equals(expected)).isTrue();
  }

  @Test
  void whatPiecesAreMadeFromCountsUntilItsReaderLeaves() throws IOException {
    List<HttpStream> readers =
        List.of(stalled("/rows", ANN), stalled("/rows", ANN), stalled("/rows", ANN));
    assertThat(readers).allMatch(reader -> reader.status() == 200);
    assertThat(connect().get("/rows", ANN).status()).isEqualTo(503);
    for (HttpStream reader : readers) {
      reader.close();
    }
    RawHttp next = connect();
    await().until(() -> next.get("/own/3", ANN).status() == 200);
  }

  @Test
  void aFullPoolDelaysOneThatHasBegun() throws IOException {
    try (HttpStream body = stalled("/rows", ANN)) {
      CompletableFuture<Boolean> release = new CompletableFuture<>();
      CompletableFuture<Boolean> held = new CompletableFuture<>();
      pool.supply(() -> held.complete(true) && release.join());
      held.join();
      while (!pool.supply(() -> true).isDone()) {
        // It fills up.
      }
      release.completeOnTimeout(true, 300, TimeUnit.MILLISECONDS);
      ByteArrayOutputStream whole = new ByteArrayOutputStream();
      for (int next = body.read(); next >= 0; next = body.read()) {
        whole.write(next);
      }
      JsonNode read = Json.MAPPER.readTree(whole.toByteArray());
      assertThat(read.at("/deep/1/rows").size()).isEqualTo(ROWS);
    }
  }

  @Test
  void headClaimsNoLengthThatItDoesNotKnow() throws IOException {
    for (String path : List.of("/stream", "/rows")) {
      String head = connect().send(RawHttp.request("HEAD " + path, "", ANN)).rest();
      assertThat(head)
          .startsWith("HTTP/1.1 200")
          .contains("Content-Type", "Date: ")
          .doesNotContain("Content-Length")
          .endsWith("\r\n\r\n");
    }
    String head =
        connect().send(RawHttp.request("HEAD /own/5", "", ANN, "Connection: close")).rest();
    assertThat(head).contains("Content-Length: 5000000\r\n").endsWith("\r\n\r\n");
  }

  @Test
  void whatIsWrittenPastUndertowHasADate() throws IOException {
    RawHttp tooLarge =
        connect().send(RawHttp.head("GET /short", "Content-Length: 1000000") + "\r\n");
    for (RawHttp.Answer answer : List.of(connect().get("/stream", ANN), tooLarge.answer())) {
      assertThat(
              ZonedDateTime.parse(
                      answer.headers().get("Date"), DateTimeFormatter.RFC_1123_DATE_TIME)
                  .getYear())
          .isGreaterThan(2000);
    }
  }
}
